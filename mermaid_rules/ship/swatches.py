"""What the common names of colours look like, and what they are in the other language."""

import re
from typing import Final

from mermaid_rules.core.document import Node
from mermaid_rules.core.names import fold, quoted, tidy
from mermaid_rules.core.text import GAP, Text, as_text
from mermaid_rules.core.values import cached
from mermaid_rules.ship.pieces import SPEC

_UNKNOWN: Final = "#d8d2c4"
"""For a name that suggests no colour. Every piece has its name beside it."""
_NO_SWATCH: Final = Text(
    'write a swatch as in "#e879a6", not {text}', '色块应写成 "#e879a6" 这样，不能是 {text}'
)


@cached
def _known() -> dict[str, tuple[Text, str]]:
    """Each spelling of a colour, ours or not, with its name and its swatch."""
    names = SPEC.read("names")
    return {
        fold(spelling): (SPEC.name(kind, thing), names[kind][thing]["swatch"])
        for kind in ("colour", "shade")
        for spelling, thing in SPEC.spellings(kind).items()
    }


def _toned(name: str) -> tuple[str | None, str]:
    """`light blue` as the tone `light` and the rest."""
    for spelling, tone in SPEC.spellings("tone").items():
        if fold(name).startswith(spelling):
            return tone, fold(name).removeprefix(spelling)
    return None, fold(name)


def translated(name: str) -> Text:
    """A name as it was written, with its like in the other language if that is known."""
    tone, rest = _toned(name)
    if rest not in _known():
        return as_text(name)
    like = GAP.join([*([SPEC.name("tone", tone)] if tone else []), _known()[rest][0]])
    return Text(name, like.zh) if name.isascii() else Text(like.en, name)


def synonyms(name: str) -> list[str]:
    """Every spelling of the shade with this name, such as `grey` and `gray`."""
    spellings = SPEC.spellings("shade")
    return [s for s, shade in spellings.items() if shade == spellings.get(tidy(name))]


def guess(name: Text) -> str:
    """The swatch of the colour with which a name ends, as `sea green` does, in any tone it has."""
    for tone, rest in map(_toned, (name.en, name.zh)):
        if ends := [spelling for spelling in _known() if rest.endswith(spelling)]:
            swatch = _known()[max(ends, key=len)][1]
            return _mixed(swatch, 255 if tone == "light" else 0) if tone else swatch
    return _UNKNOWN


def read(node: Node) -> str:
    """A swatch as `#rrggbb` or `#rgb`."""
    if not (found := re.fullmatch("#?([0-9a-f]{3}|[0-9a-f]{6})", tidy(node.string()))):
        node.fail(_NO_SWATCH.format(text=quoted(node.value)))
    return f"#{found[1]}"


def is_dark(swatch: str) -> bool:
    """Whether white is easier to read on it than black."""
    red, green, blue = _channels(swatch)
    return 299 * red + 587 * green + 114 * blue < 140_000


def _channels(swatch: str) -> bytes:
    digits = swatch[1:]
    return bytes.fromhex(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def _mixed(swatch: str, grey: int) -> str:
    return "#" + bytes((channel + grey) // 2 for channel in _channels(swatch)).hex()
