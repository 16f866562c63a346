"""Abandon Ship as the tools see it."""

from collections.abc import Sequence

from mermaid_rules.core.kit import Kit
from mermaid_rules.core.text import Text
from mermaid_rules.ship.edition import Edition, standard_edition
from mermaid_rules.ship.pieces import SPEC
from mermaid_rules.ship.rules.setup import headcount, start
from mermaid_rules.ship.state import State


class ShipKit(Kit[State, Edition]):
    spec = SPEC
    package = "mermaid_rules.ship"
    unit = Text("turn", "回合")

    def standard(self) -> Edition:
        return standard_edition()

    def start(self, players: int | Sequence[str], edition: Edition) -> State:
        return start(headcount(players, edition.numbers), edition)


KIT = ShipKit()
