"""The seam between the tools and a game. It is private, and may change."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from random import Random
from typing import Any, Generic, TypeVar, cast

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.house import House, load_house
from mermaid_rules.core.rulebook import Reading
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import Action, Seat, State, letter
from mermaid_rules.core.text import Language, Text

S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Edition[Any, Any])


@frozen
class Terms:
    """What a user asks for on top of a record's, or the book's, own rules."""

    rulings: Mapping[str, str] | Node | None = None
    variants: Iterable[str] | Node | None = None
    house: str | os.PathLike[str] | Mapping[str, Any] | None = None
    """The path of a house-rule file, or a mapping like its `[house]` table."""


@frozen
class Fault:
    """An illegal move in a record. `round` counts the kit's `unit`s, and set-up is 0."""

    round: int
    seat: Seat | None
    rule: str
    message: Text

    def as_json(self, language: Language) -> dict[str, Any]:
        """The fault as `replay --json` and `repair --json` print it."""
        seat = None if self.seat is None else letter(self.seat)
        message = self.message[language]
        return {"round": self.round, "seat": seat, "rule": self.rule, "message": message}


@frozen
class Scene(Generic[S]):
    """The set-up, or one round, as the referee saw it, with the state that it left."""

    events: tuple[Event | Fault, ...]
    state: S


@frozen
class Replay(Generic[S]):
    """A refereed record. `actions` lead from `start` to the last scene if there are no faults."""

    start: S
    actions: tuple[Action, ...]
    scenes: tuple[Scene[S], ...]

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(e for scene in self.scenes for e in scene.events if isinstance(e, Fault))


class Kit(ABC, Generic[S, E]):
    """All that the tools need of a game whose states are `S` and whose editions are `E`.

    Every game's package has the same modules. Each is loaded when a tool first asks for it.
    """

    spec: Spec
    package: str
    unit = Text("round", "轮")
    """What a record's entries are called: each is one `Scene`."""

    bookkeeping: tuple[str, ...] = ()
    """The rules whose events go untold, since the moves and the table show as much."""

    def scene_name(self, number: int) -> Text:
        """What a record's scene is called. The set-up is number 0."""
        if not number:
            return Text("Set-up", "布置")
        return Text(f"{self.unit.en.capitalize()} {number}", f"第 {number} {self.unit.zh}")

    def is_told(self, event: Event) -> bool:
        """Whether the story of a game has this event. A picture tells the set-up."""
        return not event.rule.startswith("setup.") and event.rule not in self.bookkeeping

    @abstractmethod
    def standard(self) -> E:
        """The shipped numbers under the default rulings, with no variant."""

    def house(self, path: str | os.PathLike[str], base: E | None = None) -> House[E]:
        """A house-rule file, read on top of `base` or of the standard edition."""
        return load_house(path, base or self.standard())

    def edition(self, terms: Terms, base: E | None = None) -> E:
        """`base`, or the standard edition, under the house rules and then the other terms."""
        if isinstance(terms.house, str | os.PathLike):
            return self.house(terms.house, base).edition.changed(terms.rulings, terms.variants)
        return (base or self.standard()).changed(terms.rulings, terms.variants, terms.house)

    def counts(self, edition: E) -> tuple[int, ...]:
        """The player counts that an edition allows."""
        return tuple(edition.numbers.players)

    @abstractmethod
    def start(self, players: int | Sequence[str], edition: E) -> S:
        """A game before its first step."""

    def referee(self, record: Node, terms: Terms) -> Replay[S]:
        """Play a record through. Raises `BadInput` if it is unreadable."""
        replay = self._part("records").referee(record, lambda base: self.edition(terms, base))
        return cast(Replay[S], replay)

    def write_record(self, start: S, actions: Sequence[Action]) -> str:
        """A legal game's finished rounds, as a record."""
        return cast(str, self._part("records").write_record(start, actions))

    def summary(self, state: S) -> dict[str, Any]:
        """What `replay --json` says of a legal record that ends in this state."""
        return cast(dict[str, Any], self._part("records").summary(state))

    def narrate(self, event: Event) -> Text:
        """An event as a sentence."""
        return cast(Text, self._part("narration").narrate(event))

    def draw(self, state: S, language: Language) -> str:
        """The open table, as plain text for a terminal."""
        return cast(str, self._part("drawing").draw(state, language))

    def svg(self, state: S, language: Language) -> str:
        """The open table, as an SVG picture."""
        return cast(str, self._part("picture").svg(state, language))

    def check_state(self, state: S) -> None:
        """Raise `BrokenInvariant` unless every invariant holds of the state."""
        self._part("invariants").check_state(state)

    def check_step(self, before: S, action: Action, after: S, events: Sequence[Event]) -> None:
        """Raise `BrokenInvariant` unless every invariant holds of the step."""
        self._part("invariants").check_step(before, action, after, events)

    def rulebook(self, edition: E) -> dict[str, Reading]:
        """Every rule by id, in order, as it reads under an edition."""
        return cast(dict[str, Reading], self._part("rulebook").rulebook(edition))

    def placeholders(self, edition: E) -> dict[str, object]:
        """What each placeholder in the sentence of a rule, or of a claim, stands for."""
        return cast(dict[str, object], self._part("rulebook").placeholders(edition))

    def steer(self, state: S, rng: Random) -> Action:
        """A random legal action, weighted so that rare rules come up often."""
        return cast(Action, self._part("steering").steer(state, rng))

    def random_house(self, rng: Random) -> dict[str, Any]:
        """A valid `[house]` table that sets every number."""
        return cast(dict[str, Any], self._part("steering").random_house(rng))

    def _part(self, name: str) -> Any:
        return import_module(f"{self.package}.{name}")
