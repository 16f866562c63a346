"""Plain text in columns, for terminals in which a Chinese character is two cells wide."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width


def width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def clipped(text: str, cells: int) -> str:
    """The text; or, if it takes more than so many cells, its start and two dots."""
    if width(text) <= cells:
        return text
    while width(text) > cells - 2:
        text = text[:-1]
    return f"{text.rstrip()}.."


def pad(text: str, cells: int, filler: str = " ") -> str:
    """The text, filled out on the right to so many cells."""
    return text + filler * (cells - width(text))


def widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """The width of each column's widest entry."""
    return [max(map(width, column)) for column in zip(*rows, strict=True)]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row, with the entries of a column one under another."""
    cells = widths(rows)
    return ["  ".join(map(pad, row, cells)).rstrip() for row in rows]
