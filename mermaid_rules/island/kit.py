"""Mermaid Island as the tools see it."""

from collections.abc import Sequence

from mermaid_rules.core.kit import Kit
from mermaid_rules.island.edition import Edition, standard_edition
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.rules.setup import cast, start
from mermaid_rules.island.state import State


class IslandKit(Kit[State, Edition]):
    spec = SPEC
    bookkeeping = ("round.commit", "round.resolve", "round.fatigue", "round.end")
    package = "mermaid_rules.island"

    def standard(self) -> Edition:
        return standard_edition()

    def start(self, players: int | Sequence[str], edition: Edition) -> State:
        return start(cast(players, edition.numbers), edition)


KIT = IslandKit()
