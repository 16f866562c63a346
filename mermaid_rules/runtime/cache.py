"""Keeps costly values between runs of the command line, in the user's cache folder.

A key holds all that a value depends on, with a digest of our files for the code. A host program
may have replaced a function with no file changed, so the cache is off unless `use` turns it on,
and off for good once the process has run an author's game, whose code may do the same.
Whatever goes wrong with the folder or a file, the value is simply made again.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final, TypeVar, cast

import attrs

from mermaid_rules.core.files import PACKAGE
from mermaid_rules.define.loading import TRIED
from mermaid_rules.formats.files import replace_file
from mermaid_rules.runtime.digests import is_unchanged, package_digest

T = TypeVar("T")

MOST_BYTES: Final = 200_000_000
"""Beyond this, the files that were used longest ago are deleted."""
_OURS: Final = (".bin", ".tmp")
_FOLDER: Final = "_MERMAID_RULES_CACHE"
"""The environment variable by which worker processes learn the folder."""


def use(wanted: bool) -> None:
    """Turn the cache on or off, for this process and the workers that it starts."""
    os.environ.pop(_FOLDER, None)
    if wanted:
        with suppress(RuntimeError):  # There is no home folder.
            os.environ[_FOLDER] = str(_users_caches() / "mermaid-rules")


def kept(key: object, make: Callable[[], T]) -> T:
    """What `make` gives, or gave for an equal key in an earlier run. Both must be picklable."""
    if not (os.environ.get(_FOLDER) and _runs_our_files()):
        return make()
    whole = repr((key, package_digest(), str(PACKAGE), sys.version, attrs.__version__)).encode()
    path = Path(os.environ[_FOLDER], f"{sha256(whole).hexdigest()}.bin")
    with suppress(Exception):
        known, value = cast(tuple[object, T], _read(path))
        if known == key:  # A `repr` may leave something out.
            return value
    value = make()
    with suppress(Exception):
        if _runs_our_files():  # Another thread may have loaded a game meanwhile.
            _write(path, (key, value))
    return value


def _runs_our_files() -> bool:
    """Whether the digest of our files stands for all the rules that this process runs."""
    return not TRIED and is_unchanged()


def _users_caches() -> Path:
    chosen = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", "")
    usual = "Library/Caches" if sys.platform == "darwin" else ".cache"
    return Path(chosen) if Path(chosen).is_absolute() else Path.home() / usual


def _checksum(path: Path, body: bytes) -> bytes:
    """It covers the name too, so that one file cannot pass for another."""
    return sha256(path.name.encode() + body).digest()


def _check_private(found: os.stat_result) -> None:
    """To load a pickle is to trust its writer."""
    if sys.platform != "win32" and (found.st_uid != os.getuid() or found.st_mode & 0o022):
        raise PermissionError("others may write there")


def _read(path: Path) -> object:
    _check_private(path.parent.stat())
    data = path.read_bytes()
    if data[:32] != _checksum(path, data[32:]):
        raise ValueError("the file is damaged")
    with suppress(OSError):
        path.touch()
    return pickle.loads(zlib.decompress(data[32:]))


def _write(path: Path, value: object) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    _check_private(path.parent.stat())
    body = zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)
    replace_file(path, _checksum(path, body) + body)
    files = [(file.stat(), file) for file in path.parent.iterdir() if file.suffix in _OURS]
    room = MOST_BYTES
    for found, file in sorted(files, key=lambda each: -each[0].st_mtime_ns):
        if (room := room - found.st_size) < 0:
            file.unlink(missing_ok=True)
