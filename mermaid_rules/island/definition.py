"""Mermaid Island's definition. Each part that is better than the default is loaded on demand."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.formats.records import Replay
from mermaid_rules.island.edition import Edition, Rulings, standard_edition
from mermaid_rules.island.events import RoundEnded
from mermaid_rules.island.notation import parse_action
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import GAME
from mermaid_rules.island.rules.setup import cast, start
from mermaid_rules.island.state import State

if TYPE_CHECKING:
    from mermaid_rules.adapters.encoding.base import Encoding
    from mermaid_rules.adapters.site_parts import SiteParts
    from mermaid_rules.formats.wire import Wire
    from mermaid_rules.verify.backend import Backend
    from mermaid_rules.workbench.editor import EditorTools
    from mermaid_rules.workbench.readings.survey import Methods


class MermaidIsland(Definition[State]):
    """Mermaid Island. Its rules' texts, rulings and numbers are in `specs/`."""

    name = GAME
    rulings = Rulings
    numbers = Numbers
    closing = (RoundEnded,)
    bookkeeping = ("round.commit", "round.resolve", "round.fatigue", "round.end")

    def standard(self) -> Edition:
        return standard_edition()

    def start(self, players: int | Sequence[str], edition: Edition) -> State:
        return start(cast(players, edition.numbers), edition)

    def is_told(self, event: Event) -> bool:
        return not event.rule.startswith("setup.") and event.rule not in self.bookkeeping

    def parse_action(self, state: State, text: str) -> Action:
        return parse_action(text)

    def refusal(self, state: State, action: object) -> IllegalAction:
        from mermaid_rules.island import refusals

        return refusals.refusal(state, action)

    def read_record(self, document: Node, override: Callable[[Any], Any] | None = None) -> Any:
        from mermaid_rules.island import records

        return records.read_record(document, override)

    def referee_record(self, record: Any) -> Replay[State]:
        from mermaid_rules.island import records

        return records.referee_record(record)

    def write_record(self, start: State, actions: Sequence[Action]) -> str:
        from mermaid_rules.island import records

        return records.write_record(start, actions)

    def summary(self, state: State) -> dict[str, Any]:
        from mermaid_rules.island import records

        return records.summary(state)

    def narrate(self, event: Event) -> Text:
        from mermaid_rules.island import narration

        return narration.narrate(event)

    def draw(self, position: Any, language: Language) -> str:
        from mermaid_rules.island import drawing

        return drawing.draw(position, language)

    def svg(self, position: Any, language: Language) -> str:
        from mermaid_rules.island import picture

        return picture.svg(position, language)

    def question(self, view: Any) -> Text:
        from mermaid_rules.island import prompts

        return prompts.question(view)

    def label(self, view: Any, action: Any) -> Text:
        from mermaid_rules.island import prompts

        return prompts.label(view, action)

    def bot(self, view: Any, rng: Random) -> Action:
        from mermaid_rules.island import bot

        return bot.choose(view, rng)

    def steer(self, state: State, rng: Random) -> Action:
        from mermaid_rules.island import steering

        return steering.steer(state, rng)

    def random_house(self, rng: Random) -> dict[str, Any]:
        from mermaid_rules.island import steering

        return steering.random_house(rng)

    def placeholders(self, edition: Edition) -> dict[str, object]:
        from mermaid_rules.island import rulebook

        return rulebook.placeholders(edition)

    @cached_property
    def state_invariants(self) -> tuple[Invariant[...], ...]:
        from mermaid_rules.island import invariants

        return invariants.STATE_INVARIANTS

    @cached_property
    def step_invariants(self) -> tuple[Invariant[...], ...]:
        from mermaid_rules.island import invariants

        return invariants.STEP_INVARIANTS

    @cached_property
    def wire(self) -> "Wire":
        from mermaid_rules.island import wire

        return wire.WIRE

    def backend(self) -> "Backend":
        from mermaid_rules.island.verify.backend import IslandBackend

        return IslandBackend(self)

    def reading_methods(self) -> "Methods":
        from mermaid_rules.island import readings

        return readings

    def encoding_class(self) -> "type[Encoding[Any, Any]]":
        from mermaid_rules.island.encoding import IslandEncoding

        return IslandEncoding

    def editor_tools(self) -> "EditorTools":
        from mermaid_rules.island.editor import IslandTools

        return IslandTools(self)

    def site_parts(self) -> "SiteParts":
        from mermaid_rules.island.site import IslandSite

        return IslandSite(self)


DEFINITION = MermaidIsland()
