"""Digests of the package's own files, by which two copies of it are known to be the same."""

import time
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from mermaid_rules.core.files import IMPORTED_AT, PACKAGE, shipped

Files = tuple[Path, Iterable[str]]
"""A root folder, and patterns for the files under it."""
_UNKNOWN = f"as it was at {IMPORTED_AT}"


def digest(*groups: Files) -> str:
    """Of some files' names and texts: the same under any root, and with either kind of line end."""
    whole = sha256()
    for name, path in _each(groups):
        text = path.read_bytes().replace(b"\r\n", b"\n")
        whole.update(sha256(name.encode()).digest() + sha256(text).digest())
    return whole.hexdigest()


@cache
def package_digest() -> str:
    """Of all the code and data that this process runs on.

    If a file was rewritten after the import, the disk no longer shows what is running. The digest
    then matches no other process's, but for a fork's.
    """
    data = ("specs/**/*.toml", "proofs/**/*.toml", "proofs/**/*.jsonl", "proofs/**/*.json")
    groups = (PACKAGE, ["**/*.py"]), (shipped(), data)
    if any(IMPORTED_AT < path.stat().st_mtime <= time.time() for _, path in _each(groups)):
        return _UNKNOWN
    return digest(*groups)


def is_unchanged() -> bool:
    """Whether `package_digest` is that of the files."""
    return package_digest() != _UNKNOWN


def _each(groups: Iterable[Files]) -> Iterator[tuple[str, Path]]:
    for root, patterns in groups:
        names = {path.relative_to(root).as_posix() for p in patterns for path in root.glob(p)}
        yield from ((name, root / name) for name in sorted(names))
