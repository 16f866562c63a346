"""The states of an edition and the steps between them, found as far as some claim has asked."""

from array import array
from collections import deque
from collections.abc import Iterable
from typing import Any, Final, Literal

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import raise_after, refuse
from mermaid_rules.game import Game
from mermaid_rules.verify.moments import ends_round
from mermaid_rules.verify.search.interning import Changeable, Interner, attribute_names

_STATE: Final = 220
"""The bytes counted for a state, beside 8 for each field: its key, and its entries in tables."""
_STEP: Final = 20
"""The bytes counted for a step, in arrays that may be copied as they grow."""
_NOT_YET: Final = -1
CHECK_EVERY: Final = 16
"""From one state in so many, each move is played twice: a rule that uses `random` hides games."""

CHANGEABLE = Text(
    "a state holds a {kind}, which can change; use a tuple, a frozenset or a frozen class",
    "状态里有可变的 {kind}；请改用元组、frozenset 或不可变的类",
)
IMPURE = Text(
    "the same move in the same state has had two outcomes. A rule may depend on nothing else; "
    "leave what is random to a Lottery",
    "同一状态下的同一走法出现了两种结果。规则不能依赖别的东西；随机的部分请交给 Lottery",
)


class CutOff(Exception):
    """A search has come to one of its limits."""

    def __init__(self, limit: Literal["memory", "budget"]) -> None:
        self.limit = limit


class Graph:
    """States and steps, each by its number.

    It grows in an order of its own, round by round, whichever claim is asking. So the states that
    lie within a limit are the same for every claim, whatever was asked before.
    """

    def __init__(
        self,
        starts: Iterable[State],
        closing: tuple[type[Event], ...],
        memory: int,
        opening: Game[Any] | None = None,
    ) -> None:
        """`memory` is in bytes. Raises `CutOff` if even the starts do not fit.

        With an `opening`, the one start is its position, and every game begins with it.
        """
        self.targets = array("i")
        """For each step, the state that it leads to."""
        self.labels = array("i")
        """For each step, twice the number of its events, plus 1 if it ends a round."""
        self._closing, self._memory, self._size = closing, memory, 0
        self._parts, self._events = Interner(), Interner(lenient=True)
        self._keys: list[tuple[Any, ...]] = []
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._layouts: dict[tuple[type, tuple[str, ...]], tuple[type, tuple[str, ...]]] = {}
        self._first, self._last = array("i"), array("i")
        self._source, self._arrival = array("i"), array("i")
        self._this_round, self._next_round = deque[int](), deque[int]()
        self._is_full, self._opening = False, opening
        for start in starts:
            self._add(start, _NOT_YET, self._this_round)
        self.starts = range(len(self._keys))

    def steps(self, state: int, most: int) -> range:
        """The steps from a state. Raises `CutOff` if `most` steps were found before them."""
        while self._first[state] == _NOT_YET and len(self.targets) < most:
            self._grow()
        if not 0 <= self._first[state] < most:
            raise CutOff("budget")
        return range(self._first[state], self._last[state])

    def state(self, number: int) -> Any:
        """A state, made again from its parts."""
        (kind, names), *parts = self._keys[number]
        state, values = object.__new__(kind), self._parts.values
        vars(state).update(zip(names, [values[part] for part in parts], strict=True))
        return state

    def events(self, label: int) -> tuple[Event, ...]:
        """What a step with this label tells."""
        return self._events.values[label >> 1]  # type: ignore[no-any-return]

    def game(self, start: int, steps: Iterable[int]) -> Game[Any]:
        """The game that takes these steps, played again by the engine."""
        first = self._opening.start if self._opening else self.state(start)
        return Game(first, self.actions(start, steps))

    def actions(self, state: int, steps: Iterable[int]) -> list[Action]:
        """The action of each step, along a path from a start; after those of any opening."""
        actions = [*self._opening.actions] if self._opening else []
        for step in steps:
            actions.append(self.state(state).legal_actions()[step - self._first[state]])
            state = self.targets[step]
        return actions

    def _grow(self) -> None:
        """Play every action in the next state that waits."""
        if self._is_full:
            raise CutOff("memory")
        if not self._this_round:
            self._this_round, self._next_round = self._next_round, self._this_round
        number, first = self._this_round.popleft(), len(self.targets)
        state, tried = self.state(number), ()
        try:
            for action in state.legal_actions():
                tried = (action,)  # type: ignore[assignment]
                after, events = state.step(action)
                if not number % CHECK_EVERY and state.apply(action) != after:
                    refuse(type(state.agenda[0]), IMPURE)
                ends = ends_round(after, events, self._closing)
                label = 2 * self._events.number(events) + ends
                self._size += _STEP
                queue = self._next_round if ends else self._this_round
                self.targets.append(self._add(after, number, queue))
                self.labels.append(label)
        except CutOff:
            del self.targets[first:], self.labels[first:]
            raise
        except Exception as error:
            raise_after(error, [*self._way_to(number), *tried])
        self._first[number], self._last[number] = first, len(self.targets)

    def _add(self, state: State, source: int, queue: deque[int]) -> int:
        layout = type(state), attribute_names(state)
        layout = self._layouts.setdefault(layout, layout)
        try:
            key = layout, *self._parts.numbers(map(vars(state).__getitem__, layout[1]))
        except Changeable as error:
            refuse(type(state), CHANGEABLE.format(kind=error))
        if self._size + self._parts.size + self._events.size > self._memory:
            self._is_full = True
            raise CutOff("memory")
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self._keys)
            self._size += _STATE + 8 * len(key)
            self._keys.append(key)
            self._first.append(_NOT_YET)
            self._last.append(_NOT_YET)
            self._source.append(source)
            self._arrival.append(len(self.targets))
            queue.append(number)
        return number

    def _way_to(self, state: int) -> list[Action]:
        steps = []
        while self._source[state] != _NOT_YET:
            steps.append(self._arrival[state])
            state = self._source[state]
        return self.actions(state, reversed(steps))
