"""Finds the files that ship with the package."""

import time
import tomllib
from pathlib import Path
from typing import Any, Final

PACKAGE: Final = Path(__file__).resolve().parent.parent
IMPORTED_AT: Final = time.time()
"""When this process began to load the package."""


def shipped(*parts: str) -> Path:
    """A path under `specs/` or `proofs/`: the checkout's if we run from one, else the wheel's."""
    packaged = PACKAGE / "_data"
    return (packaged if packaged.is_dir() else PACKAGE.parent).joinpath(*parts)


def shipped_toml(*parts: str) -> dict[str, Any]:
    """The content of a shipped TOML file."""
    return tomllib.loads(shipped(*parts).read_text(encoding="utf-8"))
