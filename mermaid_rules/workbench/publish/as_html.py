"""A document as one HTML file, which needs no other file and no script."""

from functools import cache
from math import ceil
from typing import Final

from jinja2 import Environment

from mermaid_rules.core.text import Language, Text, as_text
from mermaid_rules.drawing.svg import length, well_formed
from mermaid_rules.workbench import templating
from mermaid_rules.workbench.publish.document import (
    Document,
    Items,
    Paragraph,
    Section,
    Table,
    Words,
    walk,
)

_CONTENTS: Final = Text("Contents", "目录")
_COLUMN: Final = 236
_COLUMNS_HEIGHT: Final = 2 * 610
"""In points, the room in the two columns of a page: A4 is the narrower, and Letter the shorter."""
_SIZES: Final = [quarter / 4 for quarter in range(42, 19, -1)]


def html(document: Document, language: Language) -> str:
    return (
        _templates()
        .get_template("document.html")
        .render(
            document=document,
            language=language,
            contents=_CONTENTS,
            say=lambda words: well_formed(as_text(words)[language]),
            kind=lambda block: type(block).__name__,
            fitted=lambda section: _size_for_one_page(section, language),
        )
    )


@cache
def _templates() -> Environment:
    return templating.templates(__package__, keep_trailing_newline=True)


def _size_for_one_page(section: Section, language: Language) -> float:
    """The largest type in which a section fits a page. If none does, it runs on in the smallest."""
    fits = (size for size in _SIZES if _height(section, language, size) <= _COLUMNS_HEIGHT)
    return next(fits, _SIZES[-1])


def _height(section: Section, language: Language, size: float) -> float:
    """A generous estimate, by the measures of `.reference` in the style sheet."""

    def wide(*words: Words) -> float:
        return length(" ".join(as_text(each)[language] for each in words), size)

    def high(width: float, room: float) -> float:
        return (1.35 * max(1, ceil(width / room)) + 0.45) * size

    total = 0.0
    for block in walk(section.blocks):
        match block:
            case Section(title):
                total += high(1.2 * wide(title), _COLUMN) + 1.6 * size
            case Paragraph(says, lead):
                total += high(wide(lead, says), _COLUMN)
            case Items(entries):
                total += sum(high(wide(e.lead, e.says), _COLUMN - 1.6 * size) for e in entries)
            case Table(heads, rows):
                total += sum(high(wide(*row), _COLUMN - size * len(row)) for row in (heads, *rows))
    return total
