"""Mermaid Island as the tools see it. Each part is loaded when a tool first asks for it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from mermaid_rules.core.document import Node
from mermaid_rules.core.events import Event
from mermaid_rules.core.kit import Kit, Replay, Terms
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Language, Text
from mermaid_rules.island.edition import Edition, standard_edition
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.rules.setup import cast, start
from mermaid_rules.island.state import State


class IslandKit(Kit[State, Edition]):
    spec = SPEC

    def standard(self) -> Edition:
        return standard_edition()

    def start(self, players: int | Sequence[str], edition: Edition) -> State:
        return start(cast(players, edition.numbers), edition)

    def referee(self, record: Node, terms: Terms) -> Replay[State]:
        from mermaid_rules.island.records import referee

        return referee(record, lambda base: self.edition(terms, base))

    def write_record(self, start: State, actions: Sequence[Action]) -> str:
        from mermaid_rules.island.records import write_record

        return write_record(start, actions)

    def summary(self, state: State) -> dict[str, Any]:
        from mermaid_rules.island.records import summary

        return summary(state)

    def narrate(self, event: Event) -> Text:
        from mermaid_rules.island.narration import narrate

        return narrate(event)

    def draw(self, state: State, language: Language) -> str:
        from mermaid_rules.island.drawing import draw

        return draw(state, language)

    def svg(self, state: State, language: Language) -> str:
        from mermaid_rules.island.picture import svg

        return svg(state, language)

    def check_state(self, state: State) -> None:
        from mermaid_rules.island.invariants import check_state

        check_state(state)

    def steer(self, state: State, rng: Random) -> Action:
        from mermaid_rules.island.steering import steer

        return steer(state, rng)


KIT = IslandKit()
