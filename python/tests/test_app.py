"""Finding the app, starting it, and what only a page that runs can show."""

import fcntl
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from socketserver import TCPServer
from threading import Thread

import pytest

import artifacts


def until(probe):
    deadline = time.monotonic() + 60
    while not (answer := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return answer


@pytest.fixture
def bystander():
    """The port of a server that nothing may connect to."""
    callers = []
    with TCPServer(("127.0.0.1", 0), lambda _, caller, __: callers.append(caller)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server.server_address[1]
        server.shutdown()
    assert callers == []


def test_calls_that_start_at_once_share_one_app(fresh):
    with ThreadPoolExecutor() as pool:
        made = list(pool.map(lambda n: artifacts.create(f"Page {n}", f"<p>{n}</p>"), range(4)))
    assert {item["id"] for item in fresh.run("list")["items"]} == {item["id"] for item in made}


def test_a_running_app_is_found_by_its_home_alone(fresh, monkeypatch):
    made = artifacts.create("Found", "<p>Found</p>")
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("VITRINE_HOME")
    assert artifacts.list() == [made]


def test_with_no_app_and_no_command_the_error_says_so(fresh, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(artifacts.ArtifactError, match="`vitrine` is not on PATH"):
        artifacts.list()


def test_an_app_that_cannot_start_says_why(fresh):
    (fresh.home / "vitrine.sqlite").write_text("These are notes, and no database. " * 100)
    with pytest.raises(artifacts.ArtifactError, match=r"vitrine\.sqlite"):
        artifacts.list()


def test_a_call_straight_after_the_app_is_killed_starts_another(fresh):
    made = artifacts.create("Survivor", "<p>Survivor</p>")
    os.kill(fresh.app["pid"], signal.SIGKILL)
    assert artifacts.update(made["id"], "<p>Still here</p>")["version"] == 2


def test_a_dead_apps_port_is_never_called(fresh, bystander):
    made = artifacts.create("Survivor", "<p>Survivor</p>")
    address = fresh.app
    os.kill(address["pid"], signal.SIGKILL)
    with (fresh.home / "app.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
    (fresh.home / "app.json").write_text(json.dumps({**address, "port": bystander}))
    assert artifacts.list() == [made]


def test_no_proxy_is_used(fresh, bystander, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{bystander}")
    assert artifacts.create("Direct", "<p>Direct</p>")["version"] == 1


def test_url_gives_the_addresses_that_the_command_does(fresh):
    id = artifacts.create("Addressed", "<p>Addressed</p>")["id"]
    assert artifacts.url(id) == fresh.run("url", id)["url"]
    assert artifacts.url(id, 1) == fresh.run("url", id, "--version", "1")["url"]
    assert artifacts.url(id) != artifacts.url(id, 1)


def test_a_display_brings_the_runtime_check_and_a_window(display, fresh, monkeypatch):
    artifacts.list()
    assert not fresh.app["windows"]
    monkeypatch.setenv("DISPLAY", display)
    with pytest.raises(artifacts.CheckFailed, match=r"index\.html:2:\d+: runtime: .*at once"):
        artifacts.create("Throws", "<p>Hi</p>\n<script>throw new Error('at once')</script>")

    # It throws only in a window, so it passes the check.
    script = "localStorage.mood = 'calm'; if (__vitrine.isInteractive) throw new Error('later')"
    id = artifacts.create("Shown", f"<p>Hi</p><script>{script}</script>")["id"]
    assert until(lambda: artifacts.state(id)) == {"mood": "calm"}
    [fault] = until(lambda: artifacts.errors(id))
    assert (fault["kind"], fault["version"]) == ("runtime", 1)
    assert "later" in fault["message"]
