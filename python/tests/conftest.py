"""Each test talks to the real app, in a home of its own or one that its file shares."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
COMMAND = PROJECT / os.environ.get("VITRINE_BIN", "target/debug/vitrine")
XVFB = shutil.which("Xvfb")


class Vitrine:
    def __init__(self, home):
        self.home = home

    def run(self, *arguments):
        ran = subprocess.run([COMMAND, *arguments, "--json"], capture_output=True, check=True)
        return json.loads(ran.stdout)

    @property
    def app(self):
        return json.loads((self.home / "app.json").read_text())


@contextmanager
def empty_home(root):
    """An environment with no display, in which `vitrine` is all of PATH."""
    home = root / ".local/share/vitrine"
    home.mkdir(parents=True)
    # With no hosts, nothing here can reach a CDN.
    (home / "config.toml").write_text("[libraries]\nhosts = []\n")
    environment = {
        "HOME": str(root),
        "PATH": str(COMMAND.parent),
        "VITRINE_HOME": str(home),
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
        "GSETTINGS_BACKEND": "memory",
    }
    with pytest.MonkeyPatch.context() as patch:
        for name in set(os.environ) - {"PYTEST_CURRENT_TEST"}:
            patch.delenv(name)
        for name, value in environment.items():
            patch.setenv(name, value)
        patch.chdir(root)
        try:
            yield Vitrine(home)
        finally:
            subprocess.run([COMMAND, "quit"], env=environment, check=True)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with empty_home(tmp_path_factory.mktemp("user")) as vitrine:
        yield vitrine


@pytest.fixture
def fresh(tmp_path):
    with empty_home(tmp_path) as vitrine:
        yield vitrine


@pytest.fixture(scope="session")
def display():
    assert XVFB, "Xvfb is missing; ./dev test installs what tests need"
    arguments = [XVFB, "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()
