"""Keeps a command from writing over a user's file."""

import os
from typing import Annotated

import typer

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text

ForceOption = Annotated[bool, typer.Option("--force", help="Write over a file that exists.")]


def refuse_to_overwrite(path: str, force: bool) -> None:
    """Raise `BadInput` if a file at `path` may not be replaced, or there is no folder for it."""
    if os.path.isfile(path) and not force:  # noqa: PTH113 - `Path` raises on an odd name.
        exists = Text("{path} exists; --force writes over it", "{path} 已存在；加 --force 可覆盖")
        raise BadInput(exists.format(path=path))
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):  # noqa: PTH112, PTH120
        nowhere = Text(
            "{path}: name a file in a folder that exists", "{path}：应为现有文件夹中的文件名"
        )
        raise BadInput(nowhere.format(path=path))
