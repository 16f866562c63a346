"""A game with its history."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import Language, Text
from mermaid_rules.core.values import evolve
from mermaid_rules.formats.files import write_text
from mermaid_rules.formats.toml import load_toml, parse_toml

S = TypeVar("S", bound=State)


def _as_tuple(actions: Iterable[Action]) -> tuple[Action, ...]:
    return tuple(actions)


@frozen(slots=False)
class Game(Generic[S]):
    """A start and the actions played from it. Raises `IllegalAction` if any of them is illegal."""

    start: S
    actions: tuple[Action, ...] = field(default=(), converter=_as_tuple)

    def __attrs_post_init__(self) -> None:
        _ = self.state

    @cached_property
    def state(self) -> S:
        """The state after the last action."""
        return reduce(lambda state, action: state.apply(action), self.actions, self.start)

    def apply(self, action: Action) -> "Game[S]":
        """This game, one action longer."""
        return evolve(self, actions=(*self.actions, action), state=self.state.apply(action))

    def steps(self) -> Iterator[tuple[Action, S, tuple[Event, ...]]]:
        """Each action, with the state that it led to and its events."""
        state = self.start
        for action in self.actions:
            state, events = state.step(action)
            yield action, state, events

    def states(self) -> tuple[S, ...]:
        """Every state, from the start."""
        return (self.start, *(state for _, state, _ in self.steps()))

    def events(self) -> tuple[Event, ...]:
        """Every event, in order."""
        return tuple(event for _, _, events in self.steps() for event in events)

    def dumps(self, language: Language = "en") -> str:
        """The game as a record. A record holds whole rounds, so an unfinished one is left out.

        With `"zh"` its keys, names and moves are in Chinese. It loads as the same game.
        """
        return definition_of(self.start.game).write_record(self.start, self.actions, language)

    def save(self, path: str | os.PathLike[str], language: Language = "en") -> None:
        """Write `dumps` to a file, whole or not at all."""
        write_text(path, self.dumps(language))

    @staticmethod
    def loads(text: str) -> "Game[Any]":
        """The game in a record. An unreadable one raises `BadInput`, a fault `IllegalAction`."""
        return _refereed(parse_toml(text, "record"))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game[Any]":
        """As `loads`, from a file."""
        return _refereed(load_toml(path))


def _refereed(record: Node) -> Game[Any]:
    rules = definition_for(record)
    replay = rules.referee(record, Terms())
    if replay.faults:
        fault = replay.faults[0]
        where = Text("{file}: {unit} {n}: {message}", "{file}：第 {n} {unit}：{message}")
        reason = where.format(
            file=record.source, unit=rules.unit, n=fault.round, message=fault.message
        )
        raise IllegalAction(reason, fault.rule)
    return Game(replay.start, replay.actions)
