"""Plays a game towards the extremes of its numbers, to guess the ranges that they keep within.

States are grouped by *mode*: the agenda, and the fields that are not amounts, such as a phase. Play
goes on only from a state that sets a record for its mode: one of its numbers, or a sum of them, is
the greatest or the least so far. Nothing found here is a proof.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, starmap
from operator import add, sub
from random import Random
from typing import Any, Final, NamedTuple, TypeAlias, cast

from attrs import astuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, State
from mermaid_rules.define import Definition
from mermaid_rules.define.mistakes import raise_after
from mermaid_rules.define.state import own_fields
from mermaid_rules.game import Game
from mermaid_rules.verify.moments import ends_round

STEPS: Final = 20_000
"""How many steps each bout of scouting may play."""
_LONGEST_ROUND: Final = 200
_MOST_SUMMED: Final = 8
"""With more numbers than this, their sums are not followed."""

Mode: TypeAlias = tuple[Hashable, ...]
"""The values of the agenda and of each other field that is no quantity, such as a phase."""


class Quantity(NamedTuple):
    """A number in a state: a field, or one seat's entry in it; or else the length of that."""

    field: str
    seat: int | None
    is_length: bool

    def of(self, state: Any) -> Any:
        value = getattr(state, self.field)
        value = value if self.seat is None else value[self.seat]
        return len(value) if self.is_length else value


class Visit(NamedTuple):
    """A state between two rounds, and the round that led to it."""

    state: State
    before: "Visit | None" = None
    actions: Sequence[Action] = ()
    events: Sequence[Event] = ()
    number: int = 0

    def path(self) -> list[Action]:
        """The actions that lead here."""
        rounds, visit = [], self
        while visit.before:
            rounds.append(visit.actions)
            visit = visit.before
        return [action for each in reversed(rounds) for action in each]


class Scout:
    """The states that have been seen between rounds, and the range of each quantity by mode."""

    def __init__(
        self, definition: Definition[Any], games: Sequence[Game[Any]], shared: int = 0
    ) -> None:
        """`games` are random ones, of one edition and player count. A rule's error is raised.

        If their first so many actions are `shared`, the states before those are left aside.
        """
        self._are_real = True
        self._definition, self._rng, self._start = definition, Random(0), games[0].start
        visits = [visit for game in games for at, visit in self._visits(game) if at >= shared]
        self.mode_fields = ["agenda"]
        self.quantities: list[Quantity] = []
        self._sort_fields([visit.state for visit in visits])
        self.states = [visit.state for visit in visits if visit.state.legal_actions()]
        """Those from which a round starts."""
        self.ranges: dict[Mode, list[list[int]]] = {}
        """The least and the most of each quantity, and then of each sum."""
        self._holders: dict[tuple[Mode, int, bool], Visit] = {}
        self._pairs: list[tuple[int, int]] = []
        self._spread(visits[:1])
        self._spread(visits)
        if 2 <= len(self.quantities) <= _MOST_SUMMED:
            self._pairs = list(combinations(range(len(self.quantities)), 2))
            self._spread(list(self._holders.values()))
        # One extreme often leads to another, as when a score has to be beaten.
        peaks = [v for (_, n, top), v in self._holders.items() if top and n < len(self.quantities)]
        steps = 0
        for peak in sorted(peaks, key=lambda visit: -visit.number):
            steps += self._spread([peak], min(STEPS // 10, STEPS - steps), afresh=True)
        held = {id(each): each for each in self._holders.values()}
        self.records = sorted(held.values(), key=lambda visit: visit.number)
        """The ends of real games that hold a record, the shortest first."""
        self._are_real = False

    def widen(self, state: State) -> None:
        """Take in a state that the solver has come upon, and what follows it. It may be unreal.

        A range that has to grow is likely to grow again, so it is taken on to the next landmark:
        0, one of the edition's numbers, or one short of that.
        """
        before = {mode: [tuple(span) for span in spans] for mode, spans in self.ranges.items()}
        self.states.append(state)
        self._spread([Visit(state)], STEPS // 4, afresh=True)
        numbers = [n for n in astuple(cast(Any, state).edition.numbers) if type(n) is int]
        marks = {0, *numbers, *[n - 1 for n in numbers]}
        for mode, spans in before.items():
            for (least, most), span in zip(spans, self.ranges[mode], strict=False):
                if span[0] < least:
                    span[0] = max([n for n in marks if n <= span[0]], default=span[0])
                if span[1] > most:
                    span[1] = min([n for n in marks if n >= span[1]], default=span[1])

    def _visits(self, game: Game[Any]) -> Iterator[tuple[int, Visit]]:
        """The start and each round's end, with how many actions lead there."""
        visit, played, told = Visit(game.start), list[Action](), list[Event]()
        yield 0, visit
        for at, (action, state, events) in enumerate(game.steps(), 1):
            played.append(action)
            told += events
            if ends_round(state, events, self._definition.closing):
                yield at, (visit := Visit(state, visit, played, told, visit.number + 1))
                played, told = [], []

    def _sort_fields(self, states: Sequence[State]) -> None:
        players = len(self._start.scores())
        for name in (each.name for each in own_fields(type(self._start))):
            values = [getattr(state, name) for state in states]
            kinds = set(map(type, values))
            if kinds == {int} and not set(values) <= set(range(players)):  # Else perhaps a seat.
                self.quantities.append(Quantity(name, None, False))
            elif tuple not in kinds:
                self.mode_fields.append(name)
            elif kinds == {tuple} and {len(value) for value in values} == {players}:
                if (inner := {type(x) for value in values for x in value}) in ({int}, {tuple}):
                    self.quantities += [Quantity(name, at, tuple in inner) for at in range(players)]
            elif kinds == {tuple}:
                self.quantities.append(Quantity(name, None, True))

    def _spread(self, visits: Sequence[Visit], most: int = STEPS, afresh: bool = False) -> int:
        """Play on from each state that sets a record. Gives the steps that were played.

        If `afresh`, play on too from each in which a quantity has a value new to this call.
        """
        seen = set[Hashable]() if afresh else None
        waiting, steps = deque(each for each in visits if self._is_news(each, seen)), 0
        while waiting and steps < most:
            visit = waiting.popleft()
            for action in visit.state.legal_actions():
                steps += len((after := self._round(visit, action)).actions)
                if self._is_news(after, seen):
                    waiting.append(after)
        return steps

    def _round(self, visit: Visit, first: Action) -> Visit:
        """The round that starts with an action, and goes on at random."""
        state, played, told = visit.state, [first], list[Event]()
        for _ in range(_LONGEST_ROUND):
            try:
                state, events = state.step(played[-1])
            except BadInput as error:
                if self._are_real:
                    raise_after(error, [*visit.path(), *played])
                break
            told += events
            if ends_round(state, events, self._definition.closing):
                return Visit(state, visit, played, told, visit.number + 1)
            played.append(self._definition.steer(state, self._rng))
        return visit._replace(actions=played)  # It is no record, and counts only as work.

    def _is_news(self, visit: Visit, seen: set[Hashable] | None) -> bool:
        state, is_new = visit.state, False
        try:
            mode = tuple([getattr(state, name) for name in self.mode_fields])
            numbers = [int(each.of(state)) for each in self.quantities]
            ranges = self.ranges.setdefault(mode, [])
        except (TypeError, ValueError, IndexError):  # The guess about its fields was wrong.
            return False
        is_fresh = seen is not None and not seen >= (
            own := {(mode, *n) for n in enumerate(numbers)}
        )
        if seen is not None and is_fresh:
            seen |= own
        if pairs := [(numbers[a], numbers[b]) for a, b in self._pairs]:
            numbers += [sum(numbers), *starmap(add, pairs), *starmap(sub, pairs)]
        for index, number in enumerate(numbers or [0]):
            if index == len(ranges):
                ranges.append([number + 1, number - 1])
            span = ranges[index]
            if number < span[0]:
                span[0], self._holders[mode, index, False], is_new = number, visit, True
            if number > span[1]:
                span[1], self._holders[mode, index, True], is_new = number, visit, True
        if is_new and state.legal_actions():
            self.states.append(state)
        return is_new or is_fresh
