"""Fits paragraphs and tables to a terminal's width, without ever splitting a number."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from mermaid_rules.drawing.columns import width

GAP: Final = 3
"""The cells between two columns of a table."""

_WORD = re.compile(r"\s*\S+\s*")
_PIECE = re.compile(r"(?:[-+]?\d+(?:[-.,/+]\d+)*[%+]?|.)[，。；：、）]?")
"""A number, such as `131/990`, `13.2%` or `4-9`, or else one character; with any Chinese stop after
it, which may not begin a line."""
_STOP = re.compile("[，。；：]")
"""Marks Chinese prose, which breaks anywhere. What has an `=` is to be copied, so stays whole."""
_IN_PROSE = re.compile(r"[（“]?(?:[!-~]+|.)[，。；：、）”？]*\s*")
_LONG_WORD = 16


def wrapped(text: str, cells: int) -> str:
    """Text broken into lines: between words, or inside one that no line could hold."""
    paragraphs = text.expandtabs().split("\n")
    return "\n".join(line.rstrip() for each in paragraphs for line in _lines(each, cells))


def _lines(paragraph: str, cells: int) -> Iterator[str]:
    line = ""
    for word in _words(paragraph):
        if line and width(line + word.rstrip()) > cells:
            yield line
            line = ""
        for piece in _PIECE.findall(word) if width(word.rstrip()) > cells else [word]:
            if line and piece.strip() and width(line + piece.rstrip()) > cells:
                yield line
                line = ""
            line += piece
    yield line


def _words(paragraph: str) -> Iterator[str]:
    for word in _WORD.findall(paragraph):
        yield from _IN_PROSE.findall(word) if _STOP.search(word) and "=" not in word else [word]


def panels(rows: Sequence[Sequence[str]], cells: int) -> Iterator[list[list[str]]]:
    """A table with its entries wrapped to fit.

    One with too many columns for that comes in several parts, each with the first column.
    """
    columns = list(zip(*rows, strict=True))
    least = [max(map(_narrowest, column)) for column in columns]
    parts = [[0]]
    for index in range(1, len(columns)):
        if parts[-1][1:] and _span([least[i] for i in (*parts[-1], index)]) > cells:
            parts.append([0])
        parts[-1].append(index)
    for part in parts:
        room = {i: min(cells, max(map(_widest, columns[i]))) for i in part}
        while _span(list(room.values())) > cells and (
            loose := [i for i in part if room[i] > least[i]]
        ):
            room[max(loose, key=room.__getitem__)] -= 1
        yield [[wrapped(row[i], room[i]) for i in part] for row in rows]


def _span(columns: Sequence[int]) -> int:
    return sum(columns) + GAP * (len(columns) - 1)


def _widest(entry: str) -> int:
    return max(map(width, entry.expandtabs().split("\n")))


def _narrowest(entry: str) -> int:
    words = (min(width(word), _LONG_WORD) for word in entry.split())
    return max([0, *words, *map(width, _PIECE.findall(entry))])
