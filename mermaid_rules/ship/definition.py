"""Abandon Ship's definition. Each part that is better than the default is loaded on demand."""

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
from mermaid_rules.ship.edition import Edition, Rulings, standard_edition
from mermaid_rules.ship.events import Stuck, TurnEnded
from mermaid_rules.ship.notation import parse_action
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import GAME
from mermaid_rules.ship.rules.setup import headcount, start
from mermaid_rules.ship.state import State

if TYPE_CHECKING:
    from mermaid_rules.adapters.encoding.base import Encoding
    from mermaid_rules.adapters.site_parts import SiteParts
    from mermaid_rules.formats.wire import Wire
    from mermaid_rules.verify.backend import Backend
    from mermaid_rules.workbench.editor import EditorTools
    from mermaid_rules.workbench.readings.survey import Methods


class AbandonShip(Definition[State]):
    """Abandon Ship. Its rules' texts, rulings and numbers are in `specs/`."""

    name = GAME
    rulings = Rulings
    numbers = Numbers
    closing = (TurnEnded, Stuck)
    round_name = Text("turn", "回合")

    def standard(self) -> Edition:
        return standard_edition()

    def start(self, players: int | Sequence[str], edition: Edition) -> State:
        return start(headcount(players, edition.numbers), edition)

    def is_told(self, event: Event) -> bool:
        return not event.rule.startswith("setup.")

    def parse_action(self, state: State, text: str) -> Action:
        return parse_action(text)

    def refusal(self, state: State, action: object) -> IllegalAction:
        from mermaid_rules.ship import refusals

        return refusals.refusal(state, action)

    def read_record(self, document: Node, override: Callable[[Any], Any] | None = None) -> Any:
        from mermaid_rules.ship import records

        return records.read_record(document, override)

    def referee_record(self, record: Any) -> Replay[State]:
        from mermaid_rules.ship import records

        return records.referee_record(record)

    def write_record(self, start: State, actions: Sequence[Action]) -> str:
        from mermaid_rules.ship import records

        return records.write_record(start, actions)

    def summary(self, state: State) -> dict[str, Any]:
        from mermaid_rules.ship import records

        return records.summary(state)

    def narrate(self, event: Event) -> Text:
        from mermaid_rules.ship import narration

        return narration.narrate(event)

    def draw(self, position: Any, language: Language) -> str:
        from mermaid_rules.ship import drawing

        return drawing.draw(position, language)

    def svg(self, position: Any, language: Language) -> str:
        from mermaid_rules.ship import picture

        return picture.svg(position, language)

    def question(self, view: Any) -> Text:
        from mermaid_rules.ship import prompts

        return prompts.question(view)

    def label(self, view: Any, action: Any) -> Text:
        from mermaid_rules.ship import prompts

        return prompts.label(view, action)

    def bot(self, view: Any, rng: Random) -> Action:
        from mermaid_rules.ship import bot

        return bot.choose(view, rng)

    def steer(self, state: State, rng: Random) -> Action:
        from mermaid_rules.ship import steering

        return steering.steer(state, rng)

    def random_house(self, rng: Random) -> dict[str, Any]:
        from mermaid_rules.ship import steering

        return steering.random_house(rng)

    def placeholders(self, edition: Edition) -> dict[str, object]:
        from mermaid_rules.ship import rulebook

        return rulebook.placeholders(edition)

    @cached_property
    def state_invariants(self) -> tuple[Invariant[...], ...]:
        from mermaid_rules.ship import invariants

        return invariants.STATE_INVARIANTS

    @cached_property
    def step_invariants(self) -> tuple[Invariant[...], ...]:
        from mermaid_rules.ship import invariants

        return invariants.STEP_INVARIANTS

    @cached_property
    def wire(self) -> "Wire":
        from mermaid_rules.ship import wire

        return wire.WIRE

    def backend(self) -> "Backend":
        from mermaid_rules.ship.verify.backend import ShipBackend

        return ShipBackend(self)

    def reading_methods(self) -> "Methods":
        from mermaid_rules.ship import readings

        return readings

    def encoding_class(self) -> "type[Encoding[Any, Any]]":
        from mermaid_rules.ship.encoding import ShipEncoding

        return ShipEncoding

    def editor_tools(self) -> "EditorTools":
        from mermaid_rules.ship.editor import ShipTools

        return ShipTools(self)

    def site_parts(self) -> "SiteParts":
        from mermaid_rules.ship.site import ShipSite

        return ShipSite(self)


DEFINITION = AbandonShip()
