"""Sampled figures as SVG pictures, each with its confidence interval."""

from collections.abc import Mapping

from mermaid_rules.core.text import Language, Text
from mermaid_rules.drawing import svg
from mermaid_rules.drawing.columns import clipped
from mermaid_rules.verify.sampling.estimates import Estimate

_WIDE, _BAR = 340, "#7db2dc"
_MOST_LABELS, _MOST_DIGITS, _LONGEST_NAME = 12, 26, 16


def _title(title: Text, language: Language) -> str:
    style = {"text_anchor": "start", "font_size": 14, "font_weight": 700}
    return svg.text(10, 22, title[language], (15, _WIDE - 20), **style)


def score_plot(shares: Mapping[int, Estimate], width: int, title: Text, language: Language) -> str:
    """A bar for each score's share, with a whisker over its interval.

    A bar may stand for `width` scores. It is then under the least of them, a multiple of `width`.
    """
    left, base, tall = 42, 172, 128
    least, slots = min(shares), (max(shares) - min(shares)) // width + 1
    slot = (_WIDE - left - 10) / slots
    top = -(-int(100 * max(each.high for each in shares.values()) + 0.999) // 10) * 10
    markup = [_title(title, language)]
    for percent in (0, top // 2, top):
        y = base - tall * percent / top
        markup += [
            svg.tag("path", d=f"M{left} {y:.1f}H{_WIDE - 10}", stroke=svg.LINE),
            svg.text(left - 5, y + 4, f"{percent}%", text_anchor="end", fill=svg.FAINT),
        ]
    labels = min(_MOST_LABELS, _MOST_DIGITS // max(len(str(score)) for score in shares))
    for index in range(slots):
        x = left + slot * (index + 0.5)
        if index % -(-slots // max(labels, 1)) == 0:
            markup.append(svg.text(x, base + 16, least + index * width))
        if each := shares.get(least + index * width):
            y, low, high = (base - tall * 100 * v / top for v in (each.value, each.low, each.high))
            markup += [
                svg.box(x - slot * 0.4, y, slot * 0.8, base - y, 0, fill=_BAR),
                svg.tag("path", d=f"M{x:.1f} {low:.1f}V{high:.1f}", stroke=svg.INK),
            ]
    return svg.picture(_WIDE, base + 26, title[language], language, *markup)


def win_plot(shares: Mapping[Text, Estimate], fair: float, title: Text, language: Language) -> str:
    """A dot for each share of wins, on a line over its interval. The fair share is dashed."""
    left, room, row = 88, 190, 22
    top = max(fair, *(each.high for each in shares.values()))
    bottom = 40 + row * len(shares)
    even = left + room * fair / top
    markup = [
        _title(title, language),
        svg.tag("path", d=f"M{left} 34V{bottom}", stroke=svg.LINE),
        svg.tag("path", d=f"M{even:.1f} 34V{bottom}", stroke=svg.FAINT, stroke_dasharray="3 3"),
        svg.text(left, bottom + 15, "0%", fill=svg.FAINT),
        svg.text(even, bottom + 15, f"{Text('fair', '均等')[language]} {fair:.1%}", fill=svg.FAINT),
    ]
    for index, (name, each) in enumerate(shares.items()):
        y = 48 + row * index
        x, low, high = (left + room * v / top for v in (each.value, each.low, each.high))
        markup += [
            svg.text(
                10,
                y + 4,
                clipped(name[language], _LONGEST_NAME),
                (12, left - 14),
                text_anchor="start",
            ),
            svg.tag("path", d=f"M{low:.1f} {y}H{high:.1f}", stroke=_BAR, stroke_width=6),
            svg.tag("circle", cx=x, cy=y, r=3.5),
            svg.text(_WIDE - 10, y + 4, f"{each.value:.1%}", text_anchor="end"),
        ]
    return svg.picture(_WIDE, bottom + 25, title[language], language, *markup)
