"""The sky and the sea of a title page's picture."""

from typing import Final

from mermaid_rules.core.text import Language
from mermaid_rules.drawing.svg import picture, tag

_WIDE, _HIGH = 600, 320
_WAVES: Final = ((204, "#8ecae6"), (238, "#4f9cc4"), (274, "#17597f"))


def seascape(title: str, language: Language, *afloat: str) -> str:
    """A picture 600 by 320, with some markup between the sun and the water, which starts at 204."""
    waves = (
        tag("path", d=f"M0 {y}{_swell(index)}V{_HIGH - 10}q0 10-10 10H10q-10 0-10-10z", fill=paint)
        for index, (y, paint) in enumerate(_WAVES)
    )
    sun = tag("circle", cx=250, cy=78, r=36, fill="#f6c431")
    return picture(_WIDE, _HIGH, title, language, sun, *afloat, *waves)


def _swell(index: int) -> str:
    length = (50, 60, 75)[index]
    return f"q{length / 2} 16 {length} 0" * (_WIDE // length)
