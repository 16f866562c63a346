"""The claim language's values in one game, read from the engine's states and events."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from attrs import evolve

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.game import Game
from mermaid_rules.ship.events import Chose, Flipped, Moved, Stuck, TurnEnded
from mermaid_rules.ship.pieces import RATS, Rat
from mermaid_rules.ship.state import State
from mermaid_rules.verify.language.vocabulary import Frame
from mermaid_rules.verify.theory import Moment

E = TypeVar("E", bound=Event)


def closes_turn(events: Sequence[Event]) -> bool:
    """Whether a step with these events ends a turn, or leaves it stuck half way."""
    return any(isinstance(event, TurnEnded | Stuck) for event in events)


def moments(game: Game[State]) -> Iterator[Moment]:
    """The end of each turn. Set-up counts as part of turn 1."""
    before, number = game.start, 1
    latest: list[Event] = []
    for actions, (_, state, events) in enumerate(game.steps(), 1):
        latest += events
        if closes_turn(events):
            yield Moment(actions, Reading(number, before, state, latest).frame())
            before, number, latest = state, number + 1, []


class Reading:
    """One turn. Each value is worked out when it is asked for."""

    def __init__(self, number: int, before: State, after: State, events: Sequence[Event]) -> None:
        self.number, self.before, self.after, self.events = number, before, after, events

    def frame(self) -> Frame:
        return Frame(self._name, self._field, self._has_fired, self.after.players)

    def _name(self, name: str) -> object:
        state = self.after
        match name.split("_"):
            case [rat] if rat in RATS:
                return self._standing(rat)
            case [rat, "floor"] if rat in RATS:
                return state.rats.get(rat, 0)
            case [rat, "points"]:
                return state.points(rat)
            case [die, "die"]:
                return (
                    "in_play" if die in state.dice else "aside" if die in state.aside else "boxed"
                )
        return self._names[name]

    @cached_property
    def _names(self) -> dict[str, object]:
        state, floors = self.after, self.after.rats.values()
        flipped, chose, moved = self._the(Flipped), self._the(Chose), self._the(Moved)
        unmoved = moved is not None and moved.start == moved.end and not flipped
        return {
            "turn": self.number,
            "over": state.is_over,
            "stuck": state.is_stuck,
            "idle": unmoved and self._is_unchanged(),
            "token": flipped.floors if flipped else 0,
            "die": chose.die if chose else "none",
            "pips": chose.face.floors if chose else 0,
            "rat": moved.rat if moved else "none",
            "from_floor": moved.start if moved else 0,
            "to_floor": moved.end if moved else 0,
            "water": state.water,
            "water_before": self.before.water,
            "fleeing": len(state.rats),
            "treading": len(state.treading),
            "boarded": len(state.deck),
            "rescued": len(state.rescued),
            "drowned": len(state.drowned),
            "lowest": min(floors, default=0),
            "highest": max(floors, default=0),
            "last_rats": state.edition.numbers.last_rats,
            "dice": len(state.dice),
            "aside": len(state.aside),
            "cheese": len(state.cheese_floors),
        }

    def _the(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    def _is_unchanged(self) -> bool:
        """Before turn 1 the missions are yet to be dealt."""
        now = self.after
        return now == evolve(self.before, turn=now.turn, missions=now.missions, agenda=now.agenda)

    def _standing(self, rat: Rat) -> str:
        state = self.after
        groups = state.rats, state.deck, state.rescued, state.drowned
        named = zip(("fleeing", "boarded", "rescued", "drowned"), groups, strict=True)
        found = [word for word, group in named for other in group if other == rat]
        return found[0] if len(found) == 1 else "doubled" if found else "lost"

    def _field(self, seat: Seat, name: str) -> object:
        state = self.after
        match name:
            case "seat":
                return letter(seat)
            case "active":
                return seat == self.before.turn
            case "mission":
                return sum(map(state.points, state.missions[seat]))
            case "cheese":
                return len(state.cheese[seat])
            case "cheese_points":
                return sum(state.cheese[seat])
            case "score":
                return self._scores[seat]
        return name in state.missions[seat]

    @cached_property
    def _scores(self) -> tuple[int, ...]:
        return self.after.scores()

    def _has_fired(self, rule: str, seat: Seat | None) -> bool:
        """`Stuck` names a rule that could not take effect."""
        return any(
            event.rule == rule and seat in (None, event.seat) and not isinstance(event, Stuck)
            for event in self.events
        )
