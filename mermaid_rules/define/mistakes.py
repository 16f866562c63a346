"""Finds the place in an author's files that is to blame for an error."""

import ast
import inspect
import os
import textwrap
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NoReturn, TypeVar

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import COLON, Text

T = TypeVar("T")

AUTHORED: Final[dict[Path, str]] = {}
"""Each folder that holds an author's code, with its path as the user gave it."""

_MOST_MOVES_SHOWN: Final = 60
_AFTER: Final = Text(
    "{error}\n  The moves that lead there: {moves}", "{error}\n  导致出错的走法：{moves}"
)
_RAISED: Final = Text("in {function}: {what}", "在 {function} 中：{what}")


def is_authored(thing: Any) -> bool:
    """Whether a class or a function is an author's, and neither ours nor Python's."""
    return thing.__module__.partition(".")[0] not in ("mermaid_rules", "builtins", "typing")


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


def place_in(kind: type, name: str) -> str:
    """`file:line` of the statement that sets a name in a class or a base; or else of the class."""
    for base in kind.__mro__:
        with suppress(OSError, TypeError, SyntaxError):
            if file := shown_path(inspect.getfile(base)):
                lines, first = inspect.getsourcelines(base)
                for node in ast.parse(textwrap.dedent("".join(lines))).body[0].body:  # type: ignore[attr-defined]
                    if name in _names_set_by(node):
                        return f"{file}:{first + node.lineno - 1}"
    return place_of(kind)


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Store)}


def refuse(at: Any, cause: Text) -> NoReturn:
    """Refuse a definition. `at` is the class or function at fault, or a place in words."""
    raise BadInput(COLON.join([at if isinstance(at, str) else place_of(at), cause])) from None


def blame(error: BaseException, called: object = None) -> Text | None:
    """The last line of an author's code that an error passed through, with the error.

    If it passed through none, as when a rule has the wrong parameters, it is laid at the function
    that was `called`, if that is given.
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
    return None if called is None else COLON.join([place_of(called), what])


def call_blaming(function: Callable[..., T], *args: object) -> T:
    """Call a function. An error in an author's code is raised as `BadInput`, with its place."""
    try:
        return function(*args)
    except BadInput:
        raise
    except Exception as error:
        if mistake := blame(error):
            raise BadInput(mistake) from error
        raise


def raise_after(error: Exception, moves: Sequence[object]) -> NoReturn:
    """Raise an error again. One in an author's code gets its place, and the moves before it."""
    mistake = error.message if isinstance(error, BadInput) else blame(error)
    if mistake is None:
        raise error
    shown = ["..."] * (len(moves) > _MOST_MOVES_SHOWN) + [*map(str, moves[-_MOST_MOVES_SHOWN:])]
    message = _AFTER.format(error=mistake, moves=", ".join(shown)) if shown else mistake
    raise BadInput(message) from error
