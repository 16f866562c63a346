"""Finds the files that ship with the package, and writes users' files safely."""

import os
import tomllib
from pathlib import Path
from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(*parts: str) -> Path:
    """A path under `specs/` or `proofs/`: the checkout's if we run from one, else the wheel's."""
    packaged = _PACKAGE / "_data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)


def shipped_toml(*parts: str) -> dict[str, Any]:
    """The content of a shipped TOML file."""
    return tomllib.loads(shipped(*parts).read_text(encoding="utf-8"))


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write a whole file or nothing: what was there stays until its replacement is complete."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if target.exists() and not target.is_file():  # A pipe or device must not be replaced.
            Path(path).write_text(text, encoding="utf-8", newline="\n")
            return
        try:
            draft.write_text(text, encoding="utf-8", newline="\n")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = Text("{path}: cannot be written: {why}", "{path}：无法写入：{why}")
        raise BadInput(message.format(path=os.fspath(path), why=error.strerror)) from None
