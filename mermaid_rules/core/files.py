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
    try:
        data = text.encode()
        if Path(path).exists() and not Path(path).is_file():  # A pipe or device stays what it is.
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        message = Text("{path}: cannot be written: {why}", "{path}：无法写入：{why}")
        why = getattr(error, "strerror", None) or error
        raise BadInput(message.format(path=os.fspath(path), why=why)) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
