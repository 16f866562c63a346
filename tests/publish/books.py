"""Published editions for the tests to share, and the reading of their files."""

import tempfile
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.games import load_game
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.folder import files
from mermaid_rules.workbench.publish.parts import parts_of

ISLAND, SHIP = "mermaid-island", "abandon-ship"
EXAMPLES = Path(__file__).parents[2] / "examples"
PIG, GOOFSPIEL = str(EXAMPLES / "pig"), str(EXAMPLES / "goofspiel")

HOSTILE = "<script>alert(1)</script> {x} {{ x }} [b](u) | *s* _u_ `c` &amp; \\ # ~~d~~ www.a.org"
NEW_CARDS = f"""
[rulings]
shared_rest = "off"
wash_rounding = "up"
[house]
rounds = 3
tides = {{ moonlit = 0, rip = 0 }}
monsters = {{ shark = 0 }}
tie_break = ["p.certificates"]
resolution = ["rest", "prank", "trek", "subdue", "gather"]
[house.new_tides.fog]
name = {{ en = "Fog", zh = "海雾" }}
copies = 3
floods = 0
adjust = {{ trek_steps = -1 }}
[house.new_characters.crane]
name = {{ en = '<i>|*Crane*', zh = "白鹤" }}
adjust = {{ trek_steps = 1, carry_limit = -1 }}
[house.new_monsters.eel]
name = {{ en = "Eel", zh = "海鳗" }}
copies = 2
ferocity = 5
[wording]
"table.ratings" = {{ en = '{HOSTILE}', zh = "四分即合格。" }}
"action.trek" = {{ en = "1. Walk.\\n\\n# Far", zh = "走。" }}
"""


class Book(NamedTuple):
    brief: Brief
    files: dict[str, str]

    def page(self, name="rulebook.html"):
        return Page(self.files[name])


def hurry(patch, definition):
    """Have one game played for the example, and not hundreds."""
    patch.setattr(type(parts_of(definition)), "effort", lambda self, edition: 1)


def brief_of(game, house="", language="en"):
    definition = definition_of(load_game(game) if "/" in game else game)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "house.toml")
        path.write_text(f'format = 1\ngame = "{definition.name}"\n{house}', encoding="utf-8")
        own = definition.house(path)
    return Brief(definition, own.edition, definition.rulebook(own.edition, own.wording), language)


@cache
def published(game, house="", language="en"):
    brief = brief_of(game, house, language)
    with pytest.MonkeyPatch.context() as patch:
        hurry(patch, brief.definition)
        patch.setattr("mermaid_rules.workbench.publish.folder.printables", lambda *_: "")
        return Book(brief, files(brief))


def squeezed(words):
    return " ".join(words.split())


class Page(HTMLParser):
    """Some HTML's tags, its words outside and inside its pictures, and the rows of its tables."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.rows, self.text, self.drawn = [], [], "", ""
        self._open = []
        self.feed(html)
        self.text = squeezed(self.text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag in ("style", "svg", "td", "th"):
            self._open.append(tag)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.text += " "

    def handle_endtag(self, tag):
        if self._open[-1:] == [tag]:
            self._open.pop()

    def handle_data(self, data):
        if "svg" in self._open:
            self.drawn += f" {data}"
        elif "style" not in self._open:
            self.text += data
            if self._open:
                self.rows[-1][-1] += data

    def row(self, first):
        return next(row[1:] for row in self.rows if row[0] == first)
