"""What each of a seat's next picks is worth with best play: the answer that `solve` gives."""

from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Final, NamedTuple, cast

from mermaid_rules.core.state import CHANCE, Action, Seat
from mermaid_rules.core.text import Text
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play.aims import reads_of
from mermaid_rules.verify.best_play.analysis import Analysis, Problem, Value, analyse
from mermaid_rules.verify.best_play.arena import Arena, Belief, Position, Step, World, first_state
from mermaid_rules.verify.best_play.forks import Fork, whole_weights
from mermaid_rules.verify.best_play.limits import Lack
from mermaid_rules.verify.best_play.search import Unbounded
from mermaid_rules.verify.best_play.showing import sight
from mermaid_rules.verify.origin import Origin

LIMIT: Final = 1_000_000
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


def usual_limit(origin: Origin, seat: Seat) -> int:
    """The positions that a search may visit: fewer where its game knows that it seldom ends."""
    state, scope = origin.game.state, Scope(origin.players, origin.edition, 0, origin=origin)
    shortcuts = backend_of(state.game).shortcuts(reads_of(None, seat, origin.players), scope)
    return (shortcuts and shortcuts.patience(state)) or LIMIT


def advise(problem: Problem, progress: Callable[[int, int], None]) -> Advice:
    """Each of the seat's options, at each place where it may next have to pick."""
    return analyse(problem, lambda analysis: _advice(analysis, progress))


class _Place(NamedTuple):
    """Where play has come on its way to the seat's pick."""

    position: Position
    is_dealt: bool
    """As an `Outset` is."""
    seen: tuple[Text, ...] = ()
    odds: Fraction | None = Fraction(1)


def _advice(analysis: Analysis, progress: Callable[[int, int], None]) -> Advice:
    places, cases, done = list(_places(analysis)), list[Case](), 0
    total = sum(len(analysis.plain.options(place.position)) for place in places)
    for place in places:
        moves, position = [], place.position
        for action in analysis.plain.options(position):
            progress(done, total)
            moves.append(Move(action, _value(analysis, place, action)))
            done += 1
        # Where play can go round in circles, an equal move may only put the aim off.
        moves.sort(key=lambda move: (-move.value.low, analysis.rank(position, move.action)))
        cases.append(Case(place.seen, place.odds, tuple(moves)))
    return Advice(tuple(cases), analysis.positions)


def _value(analysis: Analysis, place: _Place, action: Action) -> Value:
    try:
        value = analysis.value(place.position, place.is_dealt, action)
    except Unbounded as error:
        raise Unsolved(error.lack, False) from None
    if not value.is_settled:
        raise Unsolved(value.lack, value.turns_on_secrets or place.is_dealt)
    return value


def _places(analysis: Analysis) -> Iterator[_Place]:
    plain, seat, count = analysis.plain, analysis.problem.seat, 0
    firsts, has_odds = analysis.outset, isinstance(plain.opposition, tuple)
    waiting = deque(_Place(p, firsts.is_dealt) for p in firsts.positions if not isinstance(p, int))
    while waiting:
        position, is_dealt, seen, odds = place = waiting.popleft()
        if (actor := first_state(position).actor) == seat:
            count += 1
            yield place
            continue
        is_known = isinstance(position, World)
        is_dealt = is_dealt and not is_known
        if is_known and plain.is_friendly(position):  # The seat knows what was agreed.
            classes = [[step] for step in plain.steps(position)]
        else:
            classes = plain.classes(plain.steps(position))
        if count + len(waiting) + len(classes) > MOST_CASES or len(seen) == _LONGEST_WAY:
            raise TooEarly
        is_chance = actor is CHANCE and (is_known or (has_odds and not is_dealt))
        for steps in classes:
            if (after := _unsettled(plain, steps)) is None:
                continue
            share = _weight(steps) / sum(map(_weight, classes))
            later = odds * share if odds and (is_chance or len(classes) == 1) else None
            # Only against policies does a belief keep the odds of what chance has hidden.
            hides = actor is CHANCE and len(steps) > len({id(step.source) for step in steps})
            is_hidden = is_dealt or (hides and not has_odds)
            waiting.append(_Place(after, is_hidden, (*seen, sight(steps, seat)), later))


def _unsettled(plain: Arena, steps: list[Step]) -> Position | None:
    """What follows a class of steps, unless all is settled. Settled worlds stay in it."""
    if all(isinstance(step.result.history, int) for step in steps):
        return None
    if not isinstance(branch := plain.branch(steps), Fork):
        return cast(Position, branch)
    weights = whole_weights([step.weight for step in steps])
    return Belief(tuple(step.result for step in steps), tuple(weights))


def _weight(steps: list[Step]) -> Fraction:
    return Fraction(sum(step.weight for step in steps))
