"""Calls to the app's loopback service, which is started when it is not running."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, TypedDict

from ._records import ArtifactError, Refused

PATIENCE_SECONDS = 60
RETRY_SECONDS = 0.02


class Address(TypedDict):
    """`app.json`."""

    port: int
    token: str
    windows: bool
    display: str | None


def call(name: str, request: Mapping[str, object], uploads: Sequence[bytes] = ()) -> Any:
    """Makes a call whose answer is JSON."""
    return json.loads(fetch(name, request, uploads))


def fetch(name: str, request: Mapping[str, object], uploads: Sequence[bytes] = ()) -> bytes:
    """Makes a call. Its body is `request` on one line, and then the bytes of `uploads`."""
    body = [json.dumps(request).encode() + b"\n", *uploads]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        address = _connect()
        answer = _post(address, name, body) if address else None
        if answer is not None:
            return answer
        time.sleep(RETRY_SECONDS)
    raise ArtifactError(f"the app does not answer; see {_home() / 'vitrine.log'}")


def _post(address: Address, name: str, body: Sequence[bytes]) -> bytes | None:
    """None when the call got no answer, and is safe to make again."""
    headers = {
        "Authorization": f"Bearer {address['token']}",
        "Content-Length": str(sum(map(len, body))),
    }
    # Unlike urllib, http.client heeds no proxy, which would be handed the token.
    with closing(HTTPConnection("127.0.0.1", address["port"], timeout=None)) as connection:
        try:
            connection.request("POST", f"/v1/{name}", body, headers)
            response = connection.getresponse()
            answer = response.read()
        except ConnectionRefusedError:
            return None
        except (OSError, HTTPException) as error:
            # Only a publish writes, and it may have been stored before the app went.
            if isinstance(error, ConnectionError) and name != "publish":
                return None
            raise ArtifactError(f"the app stopped before it answered: {error}") from error
    if response.status == HTTPStatus.OK:
        return answer
    if response.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.SERVICE_UNAVAILABLE):
        return None
    raise _failure(
        answer,
        f"the app answered {response.status}; if it is from another release, run `vitrine quit`",
    )


def _failure(answer: bytes, otherwise: str) -> ArtifactError:
    try:
        problem = json.loads(answer)["errors"][0]
        return (Refused if problem["kind"] == "refused" else ArtifactError)(problem["message"])
    except (ValueError, LookupError, TypeError):
        return ArtifactError(otherwise)


def _connect() -> Address | None:
    address = _running()
    if address and (address["windows"] or _display() in (None, address["display"])):
        return address
    command = shutil.which("vitrine")
    if command is None:
        if address or _is_owned():
            return address
        raise ArtifactError(f"Vitrine is not running in {_home()}, and `vitrine` is not on PATH")
    # Any command starts the app, and has one with no display make way for one that has.
    ran = subprocess.run(
        [command, "list", "--limit", "1", "--json"], stdin=subprocess.DEVNULL, capture_output=True
    )
    if ran.returncode != 0:
        raise _failure(ran.stdout, f"{command} ended with status {ran.returncode}")
    return _running()


def _running() -> Address | None:
    try:
        address: Address = json.loads((_home() / "app.json").read_bytes())
    except (OSError, ValueError):
        return None
    # A dead app's port may be another program's by now, and that must not get the token or a page.
    return address if _is_owned() else None


def _is_owned() -> bool:
    """Whether some process holds the home's lock."""
    try:
        lock = (_home() / "app.lock").open("rb")
    except OSError:
        return False
    with lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                msvcrt.locking(lock.fileno(), msvcrt.LK_UNLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError:
            return True
    return False


def _home() -> Path:
    if named := os.environ.get("VITRINE_HOME"):
        return Path(named).absolute()
    if sys.platform == "win32":
        data = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
    elif sys.platform == "darwin":
        data = Path.home() / "Library/Application Support"
    else:
        chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
        data = chosen if chosen.is_absolute() else Path.home() / ".local/share"
    return data / "vitrine"


def _display() -> str | None:
    if sys.platform != "linux":
        return "native"
    return os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY") or None
