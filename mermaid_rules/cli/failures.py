"""Ends a command that cannot go on: with one line, and never with the status of a finding."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import IO, Any, Final, cast

import typer

from mermaid_rules.cli.output import UNREADABLE, complain
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define.mistakes import blame
from mermaid_rules.formats.files import cause

FAILED: Final = 3
PIPE_CLOSED: Final = 141
"""What a shell reports of a program that SIGPIPE ended."""

_NO_OUTPUT = Text("the output cannot be written: {why}", "无法写出结果：{why}")
_NO_MEMORY = Text("out of memory", "内存不足")
_INTERNAL = Text(
    "internal error at {place}: {what}; PYTHONDEVMODE=1 shows the traceback",
    "内部错误，位于 {place}：{what}；设置 PYTHONDEVMODE=1 可查看调用栈",
)


class Unfinished(Exception):
    """The work stopped, through no fault of its input."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class _OutputLost(BaseException):
    """Not an `OSError`, for which Click and Rich would exit with status 1."""

    def __init__(self, error: OSError) -> None:
        self.error = error


def run(work: Callable[[], object], language: Language) -> None:
    """Do the work. If it fails, say why and exit."""
    status = FAILED
    try:
        try:
            work()
        except (SystemExit, typer.Exit):
            sys.stdout.flush()
            raise
        sys.stdout.flush()
        return
    except typer.Exit:
        raise
    except BadInput as error:
        status, message = UNREADABLE, error.message
    except Unfinished as error:
        message = error.message
    except MemoryError:
        message = _NO_MEMORY
    except _OutputLost as lost:
        if isinstance(lost.error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        message = _NO_OUTPUT.format(why=cause(lost.error))
    except Exception as error:
        mistake = blame(error)
        status, message = (UNREADABLE, mistake) if mistake else (FAILED, _internal(error))
    complain(message, language)  # Out here, the failed work's memory is free again.
    with suppress(_OutputLost):
        sys.stdout.flush()
    sys.exit(status)


def _internal(error: Exception) -> Text:
    if sys.flags.dev_mode:
        traceback.print_exception(error)
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    what = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return _INTERNAL.format(place=f"{Path(frame.f_code.co_filename).name}:{line}", what=what)


@contextmanager
def watched_streams() -> Iterator[None]:
    """Inside, a failure of standard output stops the work, and one of standard error does not."""
    with (
        Path(os.devnull).open(encoding="utf-8") as closed,  # What a closed stream is: unwritable.
        redirect_stdout(cast(IO[str], _Watched(sys.stdout or closed, vital=True))),
        redirect_stderr(cast(IO[str], _Watched(sys.stderr or closed, vital=False))),
    ):
        yield


class _Watched:
    """A stream that goes quiet after its first failure, so that exiting does not fail again."""

    def __init__(self, stream: IO[str], vital: bool) -> None:
        self._stream, self._vital = stream, vital

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # Click would write to it, past the watch.
            raise AttributeError(name)
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._watching():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._watching():
            self._stream.flush()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._vital:
                raise _OutputLost(error) from None
