"""The editions whose kits are tested, and a kit's sheets as XML."""

import re
from collections import Counter
from functools import cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.workbench.publish.kit import printables

HOSTILE = "<script>x</script> {x} {{ x }} &amp; '\" =1+1"
SPEECH = "A very long rule indeed.\n很长很长的一条规则，" * 40 + "The end."

_FOG = {"die": 14, "theft_points": 1, "bento_points": 2, "certificate_points": -1, "ferocity": 1}
_CRANE = {"boat_size": 27, "hand": {"trek": 2, "prank": -1}, "drops_avoided": 6}
_ISLAND = {
    "columns": 7,
    "rows": 4,
    "treasure": [{"columns": [1, 2, 3, 4, 5, 6, 7], "cards": [*range(1, 21), *range(1, 9)]}],
    "tides": {"moonlit": 0},
    "monsters": {"shark": 0},
    "new_tides": {"fog": {"name": HOSTILE, "copies": 2, "floods": 7, "adjust": _FOG}},
    "new_characters": {"crane": {"name": "鹤" * 60, "adjust": _CRANE}, "plain": {"name": "Ünï ﷽"}},
    "new_monsters": {"eel": {"name": "W" * 60, "copies": 2, "ferocity": 20}},
}
_FACES = ["(1)", "(60)x", "(arrow)", "(anchor)x", "(5)", "(6)"] * 2
_COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "black", "white"]
_SHIP = {
    "colours": {"purple": "light greenish brown"},
    "deck_floor": 60,
    "start_water": 5,
    "places": [0, 20, 5, 4, 3, 2, 1],
    "cheese_floors": [10, 11, 60],
    "cheese": [0, 20, 20],
    "dice": {c: _FACES[:n] for c, n in zip(_COLOURS, (1, 2, 3, 4, 5, 6, 7, 12), strict=True)},
}
EDITIONS = {
    "island": ("mermaid-island", Terms()),
    "strange island": (
        "mermaid-island",
        Terms({"first_seat": "rotating", "rest_card": "returns"}, ["prank_fest"], _ISLAND),
    ),
    "bare island": (
        "mermaid-island",
        Terms(
            house={
                "players": [1],
                "columns": 1,
                "rows": 1,
                "boat_size": 0,
                "hand": {"prank": 0},
                "treasure": [{"columns": [1], "cards": [1]}],
                "reserve": [],
                "monster_columns": {"4": [], "6": []},
            }
        ),
    ),
    "ship": ("abandon-ship", Terms()),
    "strange ship": ("abandon-ship", Terms(house=_SHIP)),
}


class Made(NamedTuple):
    definition: Any
    edition: Any
    rules: Any
    html: str
    sheets: list

    def pieces(self, component):
        return [p for s in self.sheets for p in s.iterfind(f"*[@data-piece='{component}']")]

    def kinds(self, component):
        return Counter(piece.get("data-kind") for piece in self.pieces(component))

    def marked(self, attribute):
        """The value of a data attribute, wherever it stands."""
        return re.findall(f' data-{attribute}="([^"]*)"', self.html)


@cache
def made(name, language="en"):
    game, terms = EDITIONS[name]
    definition = definition_of(game)
    edition = definition.edition(terms)
    wording = {"tide.calm": Text(SPEECH, SPEECH)} if name == "strange island" else None
    rules = definition.rulebook(edition, wording=wording)
    html = printables(definition, edition, rules, language)
    sheets = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", html, re.S)]
    return Made(definition, edition, rules, html, sheets)


def squeezed(words):
    """An element's text, or a string, without the spaces at which lines may break."""
    return "".join((words if isinstance(words, str) else "".join(words.itertext())).split())
