"""The rulebook's quick reference, set in two columns on the kit's last sheet."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from mermaid_rules.core.text import Language, as_text
from mermaid_rules.workbench.publish.document import Items, Paragraph, Section, Table, Words, walk
from mermaid_rules.workbench.publish.kit.art import GREY, PALE, SEA, line, moved
from mermaid_rules.workbench.publish.kit.layout import ROOM
from mermaid_rules.workbench.publish.kit.lettering import Box, ems, height, lettered

_GUTTER: Final = 8
_COLUMN: Final = (ROOM.wide - _GUTTER) / 2
_SIZES: Final = [tenths / 10 for tenths in range(38, 22, -1)]


class _Strip(NamedTuple):
    """A heading, a paragraph or a table's row, as wide as a column."""

    high: float
    markup: str
    is_heading: bool = False


def sheets(sections: Sequence[Section], language: Language) -> list[str]:
    """One sheet, in the largest type that fits it; or several, if even the smallest does not."""
    for size in _SIZES:
        columns = _columns(list(_strips(sections, size, language)))
        if len(columns) <= 2:
            break
    drawn = [moved(ROOM.x + i % 2 * (_COLUMN + _GUTTER), ROOM.y, c) for i, c in enumerate(columns)]
    return ["".join(drawn[i : i + 2]) for i in range(0, len(drawn), 2)]


def _columns(strips: list[_Strip]) -> list[str]:
    """No column ends in a heading."""
    columns: list[str] = []
    y = ROOM.high
    for index, strip in enumerate(strips):
        last = next((i for i in range(index, len(strips)) if not strips[i].is_heading), index)
        if y + sum(each.high for each in strips[index : last + 1]) > ROOM.high:
            columns.append("")
            y = 0
        columns[-1] += moved(0, y, strip.markup)
        y += strip.high
    return columns


def _strips(sections: Sequence[Section], size: float, language: Language) -> Iterator[_Strip]:
    def said(*cells: Words) -> list[str]:
        return [as_text(cell)[language] for cell in cells]

    def paragraphs(every: Sequence[Paragraph], is_numbered: bool = False) -> Iterator[_Strip]:
        rows = [said(each.lead, each.says) for each in every]
        if is_numbered:
            rows = [[f"{n}. {lead}", says] for n, (lead, says) in enumerate(rows, 1)]
        for has_lead, run in groupby(rows, lambda row: bool(row[0])):
            yield from _table([row if has_lead else row[1:] for row in run], size)

    for section in sections:
        for is_prose, run in groupby(walk([section]), lambda block: isinstance(block, Paragraph)):
            blocks = list(run)
            if is_prose:
                yield from paragraphs([b for b in blocks if isinstance(b, Paragraph)])
            for block in blocks:
                match block:
                    case Section(title):
                        yield _heading(as_text(title)[language], size)
                    case Items(entries, is_numbered):
                        yield from paragraphs(entries, is_numbered)
                    case Table(heads, rows):
                        yield from _table([said(*row) for row in (heads, *rows)], size, True)


def _heading(title: str, size: float) -> _Strip:
    box = Box(0, size, _COLUMN, 1.7 * size)
    words = lettered(title, box, 1.25 * size, bold=True, align="start", fill=SEA)
    return _Strip(3.1 * size, words + line(f"M0 {2.8 * size:.2f}h{_COLUMN}", SEA), True)


def _table(rows: list[list[str]], size: float, has_heads: bool = False) -> Iterator[_Strip]:
    """The first cell of a row names it, unless it is the only one."""
    widths = _widths(rows, size)
    for index, row in enumerate(rows):
        is_head = has_heads and not index
        cells = [
            (words, sum(widths[:i]) + i * size, widths[i], not (i or is_head) and len(row) > 1)
            for i, words in enumerate(row)
        ]
        needed = max(height(words, wide, size, bold) for words, _, wide, bold in cells)
        high, fill = min(needed, 0.8 * ROOM.high), GREY if is_head else None
        markup = "".join(
            lettered(
                words,
                Box(x, size / 4, wide, high + 0.01),
                size,
                bold=bold,
                align="start",
                top=True,
                fill=fill,
            )
            for words, x, wide, bold in cells
        )
        rule = line(f"M0 {high + size / 2:.2f}h{_COLUMN}", PALE, 0.1)
        yield _Strip(high + size / 2, markup + rule, is_head)


def _widths(rows: list[list[str]], size: float) -> list[float]:
    """Short columns get what they need, and the longest has the rest."""
    needs = [size * max(ems(c, True) for c in column) + 0.1 for column in zip(*rows, strict=True)]
    room = _COLUMN - size * (len(needs) - 1)
    longest = needs.index(max(needs))
    widths = [min(need, room / (len(needs) + 1.5)) for need in needs]
    widths[longest] += room - sum(widths)
    return widths
