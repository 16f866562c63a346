"""Digests of the package's own files, by which two copies of it are known to be the same."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from mermaid_rules.core.files import shipped

PACKAGE: Final = Path(__file__).resolve().parent.parent


def digest(*groups: tuple[Path, Iterable[str]]) -> str:
    """Of the names and texts of the files that match some patterns, each under its root folder.

    It is the same wherever the roots are, and whichever line ends a checkout has.
    """
    whole = sha256()
    for root, patterns in groups:
        files = {path.relative_to(root).as_posix() for p in patterns for path in root.glob(p)}
        for name in sorted(files):
            text = (root / name).read_bytes().replace(b"\r\n", b"\n")
            whole.update(sha256(name.encode()).digest() + sha256(text).digest())
    return whole.hexdigest()


@cache
def package_digest() -> str:
    """Of all the code and data that a result can depend on, as they were when first asked for."""
    data = ("specs/**/*.toml", "proofs/**/*.toml", "proofs/**/*.jsonl")
    return digest((PACKAGE, ["**/*.py"]), (shipped(), data))
