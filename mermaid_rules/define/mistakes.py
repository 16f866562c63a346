"""Finds the place in an author's files that is to blame for an error."""

import inspect
import os
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NoReturn

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import COLON, Text

AUTHORED: Final[dict[Path, str]] = {}
"""Each folder that holds an author's code, with its path as the user gave it."""

_RAISED: Final = Text("in {function}: {what}", "在 {function} 中：{what}")
_NO_OUTCOME: Final = Text(
    "{task}, or a task that follows it, went wrong ({what}). Each rule must return the state and "
    "a tuple of tasks, as in `return state, (Turn(0),)` or `return state, ()`",
    "{task} 或其后的某项处理出错（{what}）。每条规则都须返回状态和一个任务元组，"
    "如 `return state, (Turn(0),)` 或 `return state, ()`",
)


def shown_path(file: str) -> str | None:
    """A file's path as its author would write it; `None` if it is in no author's folder."""
    path = Path(file)
    for folder, given in sorted(AUTHORED.items(), reverse=True):  # The innermost folder first.
        if path.is_relative_to(folder) and not _is_library(path.relative_to(folder)):
            return os.path.normpath(Path(given) / path.relative_to(folder))
    return None


def _is_library(path: Path) -> bool:
    """A folder may hold a virtual environment, or a checkout of this package."""
    return not {"site-packages", "mermaid_rules"}.isdisjoint(path.parts)


def place_of(thing: Any) -> str:
    """`file:line` of a class or a function; or its name, if it has no source."""
    with suppress(OSError, TypeError):
        file, line = inspect.getfile(thing), inspect.getsourcelines(thing)[1]
        return f"{shown_path(file) or file}:{line}"
    return str(getattr(thing, "__qualname__", thing))


def refuse(at: Any, cause: Text) -> NoReturn:
    """Refuse a definition. `at` is the class or function at fault, or a place in words."""
    raise BadInput(COLON.join([at if isinstance(at, str) else place_of(at), cause])) from None


def blame(error: BaseException, task: object = None) -> Text | None:
    """The last line of an author's code that an error passed through, with the error.

    If it passed through none, it is laid at the `task` that was being done, if there was one.
    """
    if isinstance(error, MemoryError):
        return None
    what = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:300]
    if isinstance(error, SyntaxError) and (file := shown_path(error.filename or "")):
        return COLON.join([f"{file}:{error.lineno}", type(error).__name__, error.msg])
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if file := shown_path(frame.f_code.co_filename):
            function = frame.f_code.co_qualname
            raised = (
                what if function == "<module>" else _RAISED.format(function=function, what=what)
            )
            return COLON.join([f"{file}:{line}", raised])
    if task is None:
        return None
    return COLON.join(
        [place_of(type(task)), _NO_OUTCOME.format(task=type(task).__name__, what=what)]
    )
