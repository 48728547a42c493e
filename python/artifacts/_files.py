"""A page's files, from memory or from a folder, by the rules that `vitrine publish` follows."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ._records import Refused

MIB = 1024 * 1024
FILE_BYTES = 16 * MIB
VERSION_BYTES = 64 * MIB
VERSION_FILES = 2000

_PRIVATE = {".git", ".env", ".envrc", "node_modules", ".vitrine", ".ds_store", ".ssh"}
_LEGACY_CHARSET = re.compile(
    r"""(<meta[^>]+charset\s*=\s*|^@charset\s+|^<\?xml[^>]+encoding\s*=\s*)["']?(?!utf-?8)\w""",
    re.IGNORECASE,
)
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def from_mapping(files: Mapping[str, str | bytes | None]) -> dict[str, bytes | None]:
    encoded = {path: _encode(path, content) for path, content in files.items()}
    sizes = {path: len(content) for path, content in encoded.items() if content is not None}
    _check_limits(sizes)
    return encoded


def from_folder(folder: str | os.PathLike[str]) -> tuple[dict[str, bytes | None], list[str]]:
    """The folder's files, and what was left out, each with its reason."""
    left_out: list[str] = []
    try:
        root = Path(folder).expanduser().resolve()
        if not root.is_dir():
            raise Refused(f"there is no folder {folder}")
        # Sizes are added up before anything is read, so that a folder past a limit costs little.
        sizes: dict[str, int] = {}
        for path in _walk(root, root, (root,), left_out):
            sizes[path.relative_to(root).as_posix()] = path.stat().st_size
            if len(sizes) > 10 * VERSION_FILES:
                raise Refused("the folder has over 20,000 files; a version may have 2,000")
        _check_limits(sizes)
        return {name: (root / name).read_bytes() for name in sizes}, left_out
    except OSError as error:
        raise Refused(f"{error.filename or folder} cannot be read: {error.strerror}") from error


def decode(content: bytes) -> str | bytes:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content
    return content if _CONTROL_CODE.search(text) else text


def _encode(path: object, content: object) -> bytes | None:
    if not isinstance(path, str):
        raise Refused(f"files: the path {path!r} is not a str")
    if content is None:
        return None
    if isinstance(content, bytes | bytearray | memoryview):
        return bytes(content)
    if not isinstance(content, str):
        raise Refused(f"{path} is given as {type(content).__name__}; give str or bytes")
    # A byte order mark overrules a legacy charset that the text declares.
    marked = (
        not content.isascii()
        and path.lower().endswith((".html", ".htm", ".svg", ".css"))
        and _LEGACY_CHARSET.search(content[:1024])
    )
    try:
        return content.encode("utf-8-sig" if marked else "utf-8")
    except UnicodeEncodeError as error:
        raise Refused(f"{path} holds half of a surrogate pair, at index {error.start}") from None


def _walk(root: Path, folder: Path, above: tuple[Path, ...], left_out: list[str]) -> Iterator[Path]:
    """`above` holds the real places of `folder` and of the folders that lead to it."""
    for path in sorted(folder.iterdir()):
        real = Path(os.path.realpath(path)) if path.is_symlink() else above[-1] / path.name
        if _is_private(path.name):
            reason = "never published"
        elif not path.exists() or real in above:
            reason = "a link that leads nowhere, or in a circle"
        elif not real.is_relative_to(root):
            reason = "a link out of the folder"
        elif any(map(_is_private, real.relative_to(root).parts)):
            reason = "a link to something that is never published"
        else:
            if path.is_dir():
                yield from _walk(root, path, (*above, real), left_out)
            elif path.is_file():
                yield path
            continue
        left_out.append(f"{path.relative_to(root).as_posix()} ({reason})")


def _is_private(name: str) -> bool:
    return name.lower() in _PRIVATE or name.lower().startswith(".env.")


def _check_limits(sizes: Mapping[str, int]) -> None:
    for path, size in sizes.items():
        _check_size(path, size, "a file", FILE_BYTES)
    if len(sizes) > VERSION_FILES:
        raise Refused(f"the page has {len(sizes)} files; a version may have 2,000")
    _check_size("the page", sum(sizes.values()), "a version", VERSION_BYTES)


def _check_size(name: str, size: int, subject: str, limit: int) -> None:
    if size > limit:
        # Rounded up, a size just past a limit never reads as the limit itself.
        figure = math.ceil(size * 10 / MIB) / 10
        raise Refused(f"{name} is {figure:g} MiB; {subject} may be {limit // MIB} MiB")
