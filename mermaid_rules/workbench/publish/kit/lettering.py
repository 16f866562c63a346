"""Sets words in a box: broken into lines, and as large as will fit. Lengths are in millimetres.

Lines are measured in Arial, whose widths Helvetica and Liberation Sans share. Each is then held
to that length, so that it stays in its box in whatever font a reader has.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from math import inf, sqrt
from typing import Final, Literal, NamedTuple
from unicodedata import category, east_asian_width, normalize

from mermaid_rules.drawing.svg import group, text

# Thousandths of an em, for the regular weight and for the bold.
# fmt: off
_WIDTHS: Final = (
    {
        191: "'", 222: "ijl‘’", 260: "|", 278: " !,./:;I[\\]ft·", 333: "()-`r“”{}", 355: '"',
        389: "*", 469: "^", 500: "Jcksvxyz", 556: "#$0123456789?L_abdeghnopqu–", 584: "+<=>~×−",
        611: "FTZ", 667: "&ABEKPSVXY", 722: "CDHNRUw", 778: "GOQ", 833: "Mm", 889: "%", 944: "W",
    },
    {
        238: "'", 278: " ,./I\\ijl‘’·|", 333: "!()-:;[]`ft", 389: "*r{}", 474: '"', 500: "z“”",
        556: "#$0123456789J_aceksvxy–", 584: "+<=>^~×−", 611: "?FLTZbdghnopqu", 667: "EPSVXY",
        722: "&ABCDHKNRU", 778: "GOQw", 833: "M", 889: "%m", 944: "W",
    },
)
# fmt: on
_EMS: Final = [{c: n / 1000 for n, cs in table.items() for c in cs} for table in _WIDTHS]
_CHINESE: Final = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_GAP: Final = re.compile(r"[^\S\u00a0]+")
_WORD: Final = re.compile(rf" ?[（「《“]*(?:[{_CHINESE}]|[^ {_CHINESE}]+)[，。、；：！？）」》”]*")
"""What stays on one line: a word or a Chinese character, with the punctuation that clings to it."""
_LEADING: Final = 1.3
"""The height of a line, in ems."""
_BASELINE: Final = 1.02
_EM: Final = 20
"""Text is drawn this large and scaled down, since a browser may refuse to draw a small font."""
_STEP: Final = 0.95
_SPLIT_BELOW: Final = 0.6
"""A long word is split once the text has shrunk to this part of its size."""


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    wide: float
    high: float


@lru_cache(maxsize=1024, typed=True)
def lettered(
    words: Hashable,
    box: Box,
    size: float,
    *,
    bold: bool = False,
    align: Literal["start", "middle", "end"] = "middle",
    top: bool = False,
    fill: str | None = None,
) -> str:
    """All the words inside the box, at most `size` high, and halfway down it unless `top`."""
    size, lines = _fitted(str(words), box.wide, box.high, size, bold, align == "middle")
    x = box.x + box.wide * {"start": 0, "middle": 0.5, "end": 1}[align]
    y = box.y + (0 if top else (box.high - len(lines) * size * _LEADING) / 2)
    return group(
        *(
            text(
                0,
                _EM * (_BASELINE + index * _LEADING),
                line,
                textLength=_EM * ems(line, bold),
                lengthAdjust="spacingAndGlyphs",
            )
            for index, line in enumerate(lines)
        ),
        transform=f"translate({x:.2f} {y:.2f}) scale({size / _EM:.4g})",
        font_size=_EM,
        font_weight="bold" if bold else None,
        text_anchor=align,
        fill=fill,
    )


def height(words: str, wide: float, size: float, bold: bool = False) -> float:
    """How high a box of that width must be to take the words at that size."""
    room = wide / size
    return len(_lines(_split(_parts(words), room, bold), room, bold)) * size * _LEADING


@lru_cache(maxsize=4096)
def ems(words: str, bold: bool = False) -> float:
    """How wide the words are, in ems."""
    return sum(_width(character, bold) for character in words)


@lru_cache(maxsize=4096)
def _width(character: str, bold: bool) -> float:
    if character == "\u00a0":
        return _width(" ", bold)
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    if east_asian_width(character) in "WF":
        return 1
    return _EMS[bold].get(normalize("NFD", character)[0], 0.7 if character.isalpha() else 1)


@lru_cache(maxsize=1024)
def _fitted(
    words: str, wide: float, high: float, largest: float, bold: bool, is_balanced: bool
) -> tuple[float, tuple[str, ...]]:
    """The size and the lines. Balanced lines are as even as can be, so that no word is stranded."""
    whole = _parts(words)
    size = min(largest, sqrt(wide * high / _LEADING / (ems("".join(whole), bold) or 1)))
    while True:
        room = wide / size
        parts = _split(whole, room, bold) if size < largest * _SPLIT_BELOW else whole
        lines = _lines(parts, room, bold)
        if len(lines) * size * _LEADING <= high and all(ems(s, bold) <= room for s in lines):
            break
        size *= _STEP
    while is_balanced and len(lines) > 1 and (room := room * _STEP) > 1:
        if len(narrower := _lines(parts, room, bold)) > len(lines):
            break
        lines = narrower
    return size, lines


def _parts(words: str) -> list[str]:
    return _WORD.findall(_GAP.sub(" ", words).strip())


def _split(parts: list[str], room: float, bold: bool) -> list[str]:
    """The parts, with each that is longer than a line taken apart."""
    return [bit for part in parts for bit in (part if ems(part.lstrip(), bold) > room else [part])]


def _lines(parts: list[str], room: float, bold: bool) -> tuple[str, ...]:
    lines: list[str] = []
    used = inf
    for part in parts:
        used += ems(part, bold)
        if used <= room:
            lines[-1] += part
        elif part != " ":
            lines.append(part.lstrip())
            used = ems(lines[-1], bold)
    return tuple(line.rstrip() for line in lines)
