"""Finds a shortest divergence of two editions by playing both in step, breadth first.

Each node of the search is a pair of states, one under each edition, that the same moves lead to.
If every pair has been seen, and none differs in what may be done or in what `replay --json` shows,
then no record can tell the editions apart.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import Any, Final, NamedTuple, TypeAlias

import attrs

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import closes
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.workbench.readings.survey import Agreement, Compared

STEPS_PER_UNIT: Final = 500
"""The steps that both editions may take together, for each unit of the budget."""
MOST_STEPS: Final = 2_000_000
"""Whatever the budget. Each step may add a pair to those that are kept in memory."""
_LEAST_DIVE: Final = 10_000
"""The steps that the second, width-based search may take on any budget."""

_OTHER_ODDS: Final = Text(
    "The odds of some chance outcomes differ, which no record shows.",
    "某些随机结果的概率不同，而记录体现不出这一点。",
)
_CUT_OFF: Final = Text(
    "The search was cut off; --budget gives it more.", "搜索中途停止；可用 --budget 增加。"
)

_Path: TypeAlias = "tuple[_Path, Action] | None"
"""The path before the last move, and that move."""


class _Pair(NamedTuple):
    one: State
    other: State
    path: _Path


def diverge(
    game: Definition[Any],
    players: int,
    compared: Compared,
    budget: float,
    parts: Callable[[str], bool],
) -> Agreement:
    """Find a shortest record on which two editions diverge, or prove that there is none.

    `parts` has the referee confirm a record.
    """
    steps = min(MOST_STEPS, max(1, round(budget * STEPS_PER_UNIT)))
    whole = _Walk(game, players, compared, parts, lambda key: (key,))
    record = whole.run(steps)
    if record is None and whole.is_cut_off:
        record = _Walk(game, players, compared, parts, _features).run(max(steps // 4, _LEAST_DIVE))
    same = whole.is_proving and record is None and not whole.is_cut_off
    remark = _OTHER_ODDS if same and whole.odds_differ else None
    return Agreement(record, whole.agreed, same, _CUT_OFF if whole.is_cut_off else remark)


def _features(key: Any) -> Iterator[Hashable]:
    """Each value in the first state of a pair, with its place and the task that is waiting.

    A search that keeps only the states with a new feature (width-based search) proves nothing,
    but it goes deep at little cost, and its games are short.
    """
    _, agenda, *values = key[0]
    for place, value in enumerate(values):
        entries = enumerate(value) if isinstance(value, tuple) else [(None, value)]
        yield from ((agenda[:1], place, entry) for entry in entries)


@cache
def _fields(kind: Any) -> Callable[[State], tuple[Any, ...]]:
    """Reads all of a state but its edition, which is slow to hash and is the same throughout."""
    names = [each.name for each in attrs.fields(kind) if each.name not in ("edition", "agenda")]
    return attrgetter("__class__", "agenda", *names)


def _values(state: Any) -> tuple[Any, ...]:
    return _fields(state.__class__)(state)


def _key(pair: _Pair) -> Hashable:
    one, other = _values(pair.one), _values(pair.other)
    return (one,) if one == other else (one, other)


class _Walk:
    """One search, a round at a time. It expands a pair only if one of its `marks` is new."""

    def __init__(
        self,
        game: Definition[Any],
        players: int,
        compared: Compared,
        parts: Callable[[str], bool],
        marks: Callable[[Hashable], Any],
    ) -> None:
        self._game, self._parts, self._marks = game, parts, marks
        self._starts: list[State] = [game.start(players, side) for side in compared]
        self._seen: set[Hashable] = set()
        self.agreed = -1
        """The rounds for which the editions are proved to agree."""
        self.is_proving = True
        """False once they have differed in a way that the referee did not confirm."""
        self.is_cut_off = self.odds_differ = False

    def run(self, steps: int) -> str | None:
        """A record on which the editions diverge, if one is found within so many steps."""
        first = _Pair(self._starts[0], self._starts[1], None)
        if self._look_different(first) and (record := self._confirmed(0, None)):
            return record
        later = {_key(first): first}
        while later:
            self.agreed += self.is_proving
            waiting = deque(pair for key, pair in later.items() if self._is_new(key))
            later = {}
            while waiting:
                pair = waiting.popleft()
                if record := self._unshared_move(pair):
                    return record
                for after, (closed, also_closed) in self._successors(pair):
                    if (steps := steps - 1) < 0:
                        self.is_cut_off = True
                        return None
                    key = _key(after)
                    if closed and key not in later and key not in self._seen:
                        later[key] = after
                    elif not closed and self._is_new(key):
                        waiting.append(after)
                    elif closed == also_closed:
                        continue
                    differ = closed != also_closed or self._look_different(after)
                    if differ and (record := self._confirmed(0, after.path)):
                        return record
        return None

    def _is_new(self, key: Hashable) -> bool:
        known = len(self._seen)
        self._seen.update(self._marks(key))
        return len(self._seen) > known

    def _look_different(self, pair: _Pair) -> bool:
        return self._game.summary(pair.one) != self._game.summary(pair.other)

    def _unshared_move(self, pair: _Pair) -> str | None:
        """A record that ends with a move that only one edition allows, or gives to its player."""
        ours, theirs = pair.one.legal_actions(), pair.other.legal_actions()
        same_actor = pair.one.actor == pair.other.actor
        if same_actor and pair.one.actor is CHANCE and not self.odds_differ:
            self.odds_differ = _odds(pair.one) != _odds(pair.other)
        if same_actor and ours == theirs:
            return None
        for side, (own, other) in enumerate([(ours, theirs), (theirs, ours)]):
            move = next((each for each in own if not (same_actor and each in other)), None)
            if move is not None and (record := self._confirmed(side, (pair.path, move))):
                return record
        return None

    def _successors(self, pair: _Pair) -> Iterator[tuple[_Pair, tuple[bool, bool]]]:
        """The pair after each move that both allow, and whether it ends a round under each."""
        closing, theirs = self._game.closing, pair.other.legal_actions()
        for action in pair.one.legal_actions():
            if action in theirs:
                (one, told), (other, also_told) = pair.one.step(action), pair.other.step(action)
                closed = closes(told, closing) or not one.legal_actions()
                also_closed = closes(also_told, closing) or not other.legal_actions()
                yield _Pair(one, other, (pair.path, action)), (closed, also_closed)

    def _confirmed(self, side: int, path: _Path) -> str | None:
        """The record of a path under one edition, if the referee tells it apart under the two."""
        actions = []
        while path:
            path, action = path
            actions.append(action)
        with suppress(BadInput):  # Some games have no record of half a set-up.
            record = self._game.write_record(self._starts[side], actions[::-1])
            if self._parts(record):
                return record
        self.is_proving = False
        return None


def _odds(state: State) -> dict[Action, Any]:
    return dict(state.chances())
