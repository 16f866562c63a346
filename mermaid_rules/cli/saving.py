"""Keeps a command from writing over a user's file, or from working for a file that it cannot write.

A command checks its targets before its work, and calls `save` after it.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

from mermaid_rules.cli.help import Option
from mermaid_rules.cli.output import complain
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.formats.files import probe, probe_folder, probe_new_folder, write_text
from mermaid_rules.game import Game

ForceOption = Annotated[
    bool, Option("--force", Text("Write over a file that exists.", "覆盖已有的文件。"))
]

_EXISTS = Text("{path} exists; --force writes over it", "{path} 已存在；加 --force 可覆盖")
_BESIDE = Text(
    "{path} exists and differs, so the new file is {other}; --force writes over it",
    "{path} 已存在且内容不同，新文件已另存为 {other}；加 --force 可覆盖",
)


def check_file(path: str | Path, force: bool, opening: str | None = None) -> None:
    """Raise `BadInput` if a file cannot be written, or may not be.

    `opening` is how the new text will begin. A file that begins so too may be what the same command
    wrote before, and is left for `save` to compare.
    """
    if not force and _is_file(path) and not (opening and _may_begin(path, opening.encode())):
        raise BadInput(_EXISTS.format(path=path))
    probe(path)


def check_folder(path: str, force: bool, names: Iterable[str], opening: str) -> None:
    """Make a folder, and `check_file` those of its files whose names match a pattern in `names`."""
    probe_folder(path)
    ours = re.compile("|".join(names))
    for file in sorted(Path(path).glob("*")):
        if ours.fullmatch(file.name):
            check_file(file, force, opening)


def check_names(folder: str, force: bool, is_ours: Callable[[str], bool]) -> None:
    """Raise `BadInput` if a folder cannot take files of some names, or may not. It is not made."""
    probe_new_folder(folder)
    for path in sorted(Path(folder).glob("*")):
        if is_ours(path.name):
            if not force and not path.is_dir():
                raise BadInput(_EXISTS.format(path=path))
            probe(path)


def save(files: Mapping[Path, str], force: bool, language: str) -> bool:
    """Write each text to its path, and tell whether all are there now.

    If another file is in the way, both are kept: the text goes beside it, and the user is told.
    """
    in_place = True
    for path, text in files.items():
        target = path if force else _free_for(text, path)
        if not holds(target, text):
            write_text(target, text)
        if target != path:
            in_place = False
            complain(_BESIDE.format(path=path, other=target), language)
    return in_place


def in_language(records: Mapping[Path, str], language: str) -> dict[Path, str]:
    """Records as they are stored, each rewritten in Chinese if that is the language."""
    if language != "zh":
        return dict(records)
    return {path: Game.loads(text).dumps("zh") for path, text in records.items()}


def holds(path: str | Path, text: str) -> bool:
    """Whether a file is this text already, byte for byte."""
    data = text.encode()
    return _is_file(path) and _head(path, len(data) + 1) == data


def _free_for(text: str, path: Path) -> Path:
    """`path`, or else the first of `x.new.toml`, `x.new2.toml` and so on where nothing is lost."""
    target, numbers = path, count(1)
    while _is_file(target) and _head(target, 1) and not holds(target, text):
        number = next(numbers)
        target = path.with_stem(f"{path.stem}.new{number if number > 1 else ''}")
    return target


def _may_begin(path: str | Path, opening: bytes) -> bool:
    return _head(path, len(opening)) in (opening, b"")


def _is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - `Path` raises on an odd name.


def _head(path: str | Path, size: int) -> bytes:
    """A file's first bytes. One that cannot be read is like no text of ours."""
    with suppress(OSError), Path(path).open("rb") as file:
        return file.read(size)
    return b"\xff"
