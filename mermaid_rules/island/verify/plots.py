"""The flood odds as an SVG picture, for any page."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from mermaid_rules.core.text import Language, Text
from mermaid_rules.drawing import svg
from mermaid_rules.island.verify.odds import Forecast

_TITLE = Text("When each column floods", "各列何时被淹")
_LEFT, _TOP, _CELL, _ROW, _TALLEST = 74, 56, 44, 52, 34
_WATER, _LAND = "#2b7bb9", "#c9a45c"


def flood_plot(forecast: Forecast, language: Language) -> str:
    """A row of bars for each column: its chance of flooding in each round, and of staying dry."""
    rounds = max(forecast.lengths)
    wide, high = _LEFT + _CELL * (rounds + 1) + 10, _TOP + _ROW * len(forecast.floods) + 6
    heads = [*range(1, rounds + 1), Text("never", "不淹")[language]]
    markup = [
        svg.text(10, 22, _TITLE[language], text_anchor="start", font_size=14, font_weight=700),
        svg.text(10, 46, Text("in round", "轮次")[language], text_anchor="start", fill=svg.FAINT),
        *(svg.text(_centre(index), 46, head, font_weight=700) for index, head in enumerate(heads)),
    ]
    for row, (column, chances) in enumerate(forecast.floods.items(), 1):
        base = _TOP + _ROW * row - 4
        name = Text(f"column {column}", f"第 {column} 列")[language]
        markup += [
            svg.text(10, base - 4, name, text_anchor="start"),
            svg.tag("path", d=f"M10 {base}H{wide - 10}", stroke=svg.LINE),
            *_bars(chances, rounds, base),
        ]
    return svg.picture(wide, high, _TITLE[language], language, *markup)


def _bars(chances: Mapping[int, Fraction], rounds: int, base: int) -> Iterator[str]:
    by_round = [chances.get(number, Fraction(0)) for number in range(1, rounds + 1)]
    for index, chance in enumerate([*by_round, 1 - sum(by_round, Fraction(0))]):
        if chance:
            tall, x = max(float(chance) * _TALLEST, 0.8), _centre(index)
            yield svg.box(
                x - 16, base - tall, 32, tall, 0, fill=_WATER if index < rounds else _LAND
            )
            yield svg.text(x, base - tall - 3, _percent(chance), font_size=11)


def _percent(chance: Fraction) -> str:
    """Rounded, but never to nothing or to a certainty."""
    percent = round(chance * 100)
    return "<1%" if percent == 0 else ">99%" if percent == 100 and chance < 1 else f"{percent}%"


def _centre(index: int) -> float:
    return _LEFT + _CELL * (index + 0.5)
