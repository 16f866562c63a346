"""What commands print. Users' text is only ever text here: never markup, never control codes."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from mermaid_rules.cli.layout import panels, wrapped
from mermaid_rules.core.text import Language, Text, as_text

if TYPE_CHECKING:
    from rich.console import Console

FINDING: Final = 1
UNREADABLE: Final = 2

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUIET_SECONDS = 3


def printable(text: str) -> str:
    """Text with the codes that a terminal would obey written out."""
    return _CONTROL.sub(lambda code: ascii(code[0])[1:-1], text)


def complain(message: Text, language: str) -> None:
    """Print an error."""
    remark(Text("error: {message}", "错误：{message}").format(message=message), language)


def remark(text: Text, language: str) -> None:
    """Tell a person something on standard error, which leaves `--json` alone."""
    print(printable(text["zh" if language == "zh" else "en"]), file=sys.stderr)


def emit(line: Mapping[str, object]) -> None:
    """Print one line of JSON."""
    print(json.dumps(line), flush=True)


def _console(stderr: bool = False) -> "Console":
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not console.is_terminal:
        console.width = max(console.width, 100)
    return console


class Printer:
    """Prints for a person, in one language. Anything that is not a `Text` is shown by `str`."""

    def __init__(self, language: str) -> None:
        self.language: Language = "zh" if language == "zh" else "en"
        self._console = _console()

    def words(self, text: object) -> str:
        """Text in this printer's language, safe to print."""
        return printable(as_text(text)[self.language])

    def say(
        self, text: object = "", style: str | None = None, indent: int = 0, wrap: bool = False
    ) -> None:
        """Print a paragraph. A terminal gets it wrapped; a pipe does only if told to `wrap`."""
        if not wrap and not self._console.is_terminal:
            self.verbatim(text, style, indent)
            return
        self.verbatim(wrapped(self.words(text), self.room(indent)), style, indent)

    def verbatim(self, text: object, style: str | None = None, indent: int = 0) -> None:
        """Print lines as they are, such as a board or a record."""
        lines = (" " * indent + line for line in self.words(text).split("\n"))
        self._console.print("\n".join(line.rstrip() for line in lines), style=style, soft_wrap=True)

    def table(
        self, headers: Iterable[object], rows: Iterable[Iterable[object]], indent: int = 0
    ) -> None:
        """Print a table, in several parts if it is too wide for one."""
        from rich import box
        from rich.table import Table

        titles = [self.words(header) for header in headers]
        entries = [[self.words(entry) for entry in row] for row in rows]
        grid = [row + [""] * (len(titles) - len(row)) for row in (titles, *entries)]
        unbounded = self._console.options.update_width(sys.maxsize)
        for number, (top, *rest) in enumerate(panels(grid, self.room(indent))):
            table = Table(*top, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
            for row in rest:
                table.add_row(*row)
            lines = self._console.render_lines(table, unbounded, pad=False)
            head, *body = ("".join(segment.text for segment in line) for line in lines)
            if number:
                self.say()
            self.verbatim(head, "bold", indent)
            self.verbatim("\n".join(body), indent=indent)

    def room(self, indent: int) -> int:
        """The cells that are left for a line after an indent."""
        return max(20, self._console.width - indent)


@contextmanager
def progress(label: Text, language: str) -> Iterator[Callable[[int, int], None]]:
    """Show progress on standard error. Yields a function that takes the work done, and in all."""
    words = label["zh" if language == "zh" else "en"]
    if sys.stderr.isatty():
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = (words, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        with Progress(*columns, console=_console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    shown = float("-inf")

    def report(done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() - shown >= _QUIET_SECONDS:
            shown = time.monotonic()
            print(f"{words} {done}/{total}", file=sys.stderr, flush=True)

    yield report
