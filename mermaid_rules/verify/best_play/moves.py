"""What each of a seat's next picks is worth with best play: the answer that `solve` gives."""

from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, Final, NamedTuple

from mermaid_rules.core.state import CHANCE, Action
from mermaid_rules.core.text import Text
from mermaid_rules.verify.best_play.analysis import Analysis, Problem, Value, analyse
from mermaid_rules.verify.best_play.arena import Position, Step, first_state
from mermaid_rules.verify.best_play.forks import Fork
from mermaid_rules.verify.best_play.limits import Lack
from mermaid_rules.verify.best_play.search import Unbounded
from mermaid_rules.verify.best_play.showing import sight

MOST_CASES: Final = 60
"""Play may come to the seat's pick in so many ways."""
_LONGEST_WAY: Final = 40


class Move(NamedTuple):
    action: Action
    value: Value


class Case(NamedTuple):
    """One thing that the seat may see before it picks, with its moves, best first."""

    seen: tuple[Text, ...]
    odds: Fraction | None
    """`None` if it is not for chance alone to decide."""
    moves: tuple[Move, ...]


class Advice(NamedTuple):
    cases: tuple[Case, ...]
    positions: int


class TooEarly(Exception):
    """Play can come to the seat's pick in too many ways."""


class Unsolved(Exception):
    """A move has no exact value."""

    def __init__(self, lack: Lack | None, has_secrets: bool) -> None:
        self.lack, self.has_secrets = lack, has_secrets


def advise(problem: Problem, progress: Callable[[int, int], None]) -> Advice:
    """Each of the seat's options, at each place where it may next have to pick."""
    return analyse(problem, lambda analysis: _advice(analysis, progress))


def _advice(analysis: Analysis, progress: Callable[[int, int], None]) -> Advice:
    places, cases, done = list(_places(analysis)), list[Case](), 0
    total = sum(len(analysis.plain.options(position)) for position, _, _ in places)
    for position, seen, odds in places:
        moves = []
        for action in analysis.plain.options(position):
            progress(done, total)
            moves.append(Move(action, _value(analysis, position, action)))
            done += 1
        # Where play can go round in circles, an equal move may only put the aim off.
        moves.sort(key=lambda move: (-move.value.low, analysis.rank(position, move.action)))
        cases.append(Case(seen, odds, tuple(moves)))
    return Advice(tuple(cases), analysis.positions)


def _value(analysis: Analysis, position: Position, action: Action) -> Value:
    try:
        value = analysis.value(position, action)
    except Unbounded as error:
        raise Unsolved(error.lack, False) from None
    if not value.is_settled:
        raise Unsolved(value.lack, value.turns_on_secrets or analysis.outset.is_dealt)
    return value


def _places(analysis: Analysis) -> Iterator[tuple[Position, tuple[Text, ...], Fraction | None]]:
    plain, seat, count = analysis.plain, analysis.problem.seat, 0
    waiting: deque[tuple[Any, tuple[Text, ...], Fraction | None]] = deque(
        (position, (), Fraction(1)) for position in analysis.outset.positions
    )
    while waiting:
        position, seen, odds = waiting.popleft()
        if isinstance(position, Fork):  # Some of its worlds are settled, and the others play on.
            position, odds = [*position.branches][-1], None
        if isinstance(position, int):
            continue
        if (actor := first_state(position).actor) == seat:
            count += 1
            yield position, seen, odds
            continue
        classes = plain.classes(plain.steps(position))
        if count + len(waiting) + len(classes) > MOST_CASES or len(seen) == _LONGEST_WAY:
            raise TooEarly
        for steps in classes:
            share = _weight(steps) / sum(map(_weight, classes))
            is_chance = len(classes) == 1 or (actor is CHANCE and not analysis.outset.is_dealt)
            later = odds * share if odds and is_chance else None
            waiting.append((plain.branch(steps), (*seen, sight(steps, seat)), later))


def _weight(steps: list[Step]) -> Fraction:
    return Fraction(sum(step.weight for step in steps))
