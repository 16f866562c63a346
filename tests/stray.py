"""Finds the English that is left in what should be Chinese.

Any Latin letter is stray unless it is part of something that has no Chinese form: a seat, a line
of the rulebook, what is typed to run a command, a file's name, or one of `NAMES`.
"""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

from mermaid_rules.cli.commands import NAMES as COMMANDS

NAMES = (
    *(
        "TOML",
        "JSON Lines",
        "JSON",
        "HTML",
        "Markdown",
        "PDF",
        "SVG",
        "SMT-LIB",
        "UTF-8",
        "Big5",
        "GBK",
    ),
    *("A4", "MB", "GB"),
    *("Python", "Dask", "Windows", "Ctrl-C", "Ctrl-D", "z3", "cvc5", "Letter", "Reiner Knizia"),
)

_EXTENSIONS = "toml|jsonl?|html|md|py|txt|smt2|svg|pdf|sha256"
_IN_PATH = r"[A-Za-z0-9_.~/\\-]"
_ALLOWED = (
    rf"(?:python -m mermaid_rules|mermaid-rules)(?: (?:{'|'.join(COMMANDS)}))?",
    r"--lang[ =](?:en|zh)",
    r"--[a-z][a-z0-9-]*|-h",
    rf"(?:https?|tcp)://{_IN_PATH}+",
    rf"{_IN_PATH}*\.(?:{_EXTENSIONS})",
    rf"(?<![\w/)])(?:~|\.\.?)?/{_IN_PATH}+",
    r"L\d+(?:-L?\d+)?",
    r"(?=[A-H])A?B?C?D?E?F?G?H?",  # A seat, or the pawns on one cell.
    r"X",  # The mark on the dice and the deck of Abandon Ship.
    r"#[0-9a-f]{6}",
    *map(re.escape, NAMES),
)
_WORD = r"[A-Za-z][A-Za-z0-9_]*(?:[-.='’][A-Za-z0-9_]+)*"
_PHRASE = re.compile(rf"{_WORD}(?: +(?:\d+ +)*{_WORD})*")


def stray(text: str, allow: Iterable[str] = ()) -> list[str]:
    """Each run of English in a text, once. `allow` has exact strings, such as a user's own."""
    own = map(re.escape, sorted(allow, key=len, reverse=True))
    for patterns in (list(own), _ALLOWED):
        if patterns:
            whole = rf"(?<![A-Za-z_])(?<![A-Za-z]-)(?:{'|'.join(patterns)})(?![A-Za-z_]|-[a-z])"
            text = re.sub(whole, "\0", text)
    return list(dict.fromkeys(_PHRASE.findall(text)))


def stray_in_page(html: str, allow: Iterable[str] = (), skip: Iterable[str] = ()) -> list[str]:
    """As `stray`, for all that a page can show or say aloud, folded or not.

    `skip` leaves out whole elements, such as source code: each is a `tag`, a `.class` or an `#id`.
    """
    page = _Page({"script", "style", *skip})
    page.feed(html)
    page.close()
    return stray("\n".join(page.texts), allow)


class _Page(HTMLParser):
    SPOKEN = ("title", "alt", "placeholder", "label", "aria-label", "aria-description")
    VOID = ("area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr")

    def __init__(self, skip: set[str]) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._skip = skip
        self._skipping: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = (f".{name}" for name in given.get("class", "").split())
        if self._skipping:
            if tag == self._skipping[0]:
                self._skipping.append(tag)
        elif self._skip.isdisjoint({tag, f"#{given.get('id')}", *classes}):
            self.texts += [given[name] for name in self.SPOKEN if name in given]
            if tag == "input" and given.get("type") in ("submit", "button", "reset"):
                self.texts.append(given.get("value", ""))
        elif tag not in self.VOID:
            self._skipping.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._skipping[-1:] == [tag]:
            self._skipping.pop()

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self.texts.append(data)
