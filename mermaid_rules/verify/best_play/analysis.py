"""Puts one question to the search: with the game's shortcuts, in passes, and from both sides."""

from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import Any, Final, NamedTuple, TypeVar

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.define.mistakes import call_blaming
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import Backend, Scope
from mermaid_rules.verify.best_play.aims import Aim, Target, reads_of, seated
from mermaid_rules.verify.best_play.arena import Arena, Belief, Opposition, Position
from mermaid_rules.verify.best_play.forks import MAX, MIN, Bounds, Fork, Number
from mermaid_rules.verify.best_play.limits import Allowance, Lack
from mermaid_rules.verify.best_play.outset import from_record, from_starts
from mermaid_rules.verify.best_play.search import Search
from mermaid_rules.verify.best_play.shortcuts import Shortcuts
from mermaid_rules.verify.policies.policy import Uniform
from mermaid_rules.verify.search.watching import Forgotten, Goal, Recall

T = TypeVar("T")

TOLERANCE: Final = 1e-6
"""Bounds that are no further apart, for no cause but a cycle, count as a value."""
_GLANCE, _DEEP, _LAST_LOOK = 1 / 400, 9 / 10, 1 / 10
"""The shares of the budget for shallow passes, the full search, and shallow passes again."""
_RECORD: Final = 1 / 50
"""The further share for working out what a record lets the seat know."""
_RECALLING: Final = 50_000
"""The further steps for finding a strategy's moves again; or a quarter of those played, if more."""


class Problem(NamedTuple):
    """What one seat plays for, and against whom."""

    backend: Backend
    scope: Scope
    seat: Seat
    target: Term | None
    """What it wants true at some round's end, with itself as `p`; `None` for its final score."""
    opposition: Opposition


class Value(NamedTuple):
    """What best play is worth. Unless `is_settled`, a limit or a secret keeps the bounds apart."""

    low: Number
    high: Number
    lack: Lack | None = None
    """What ran out."""
    turns_on_secrets: bool = False

    @property
    def is_settled(self) -> bool:
        return self.low == self.high or not (self.lack or self.turns_on_secrets)

    @property
    def figure(self) -> int | Fraction | float:
        """The value: exact, or the middle of the bounds."""
        return self.low if self.low == self.high else (float(self.low) + float(self.high)) / 2

    @property
    def error(self) -> float | None:
        """How far the true value can be from `figure`, as a power of ten; `None` if it is exact."""
        if self.low == self.high:
            return None
        middle = Fraction(self.figure)
        worst = max(middle - Fraction(self.low), Fraction(self.high) - middle)
        return next(error for n in range(-12, 309) if (error := float(f"1e{n}")) >= worst)


def analyse(problem: Problem, ask: Callable[["Analysis"], T]) -> T:
    """Ask something of a problem. It starts again if its target proves to recall too little."""
    target = problem.target and seated(problem.target, problem.seat)
    recall = Recall.least(Goal(target)) if target else Recall(0)
    scope = problem.scope
    allowance = Allowance(scope.budget, scope.memory)
    while True:
        try:
            return call_blaming(
                lambda r: ask(Analysis(problem._replace(target=target), r, allowance)), recall
            )
        except Forgotten as error:
            recall, allowance.room = recall.more(error.lacking), scope.memory * 2**20


class Analysis:
    """One problem's searches. The positions that it takes and gives forget nothing."""

    def __init__(self, problem: Problem, recall: Recall, allowance: Allowance) -> None:
        backend, scope, seat, target, opposition = problem
        if scope.players == 1 and opposition != "sure":
            opposition = (None,)  # Nobody can make use of a secret, so each has its plain odds.
        reads, game = reads_of(target, seat, scope.players), backend.definition.name
        policies = opposition if isinstance(opposition, tuple) else ()
        is_blind = all(policy is None or type(policy) is Uniform for policy in policies)
        reads = reads._replace(at_random=bool(policies))
        own = backend.shortcuts(reads.with_tie_break(scope), scope) if is_blind else None
        self._shortcuts = shortcuts = own or Shortcuts()
        aim = Aim(seat)
        if target:
            aim = Target(backend, scope.players, target, reads, recall, shortcuts.is_told)
        self.problem, self._allowance = problem, allowance
        self.spare = Allowance(scope.budget * _RECORD, scope.memory)
        """What `plain` draws on."""
        self.plain = Arena(game, aim, opposition, self.spare)
        self._arenas = [
            Arena(game, aim, opposition, allowance, own, told) for told in (False, True)
        ]
        self._searches = [Search(arena, allowance) for arena in self._arenas]
        self._lack: Lack | None = None
        if scope.origin:
            self.outset = from_record(self.plain, scope.origin.game, shortcuts, self.spare)
        else:
            self.outset = from_starts(self.plain, backend.starts(scope))

    @property
    def positions(self) -> int:
        """How many positions it has visited."""
        return self._allowance.whole - self._allowance.steps

    def overall(self) -> Value:
        """The value of the outset."""
        first, *others = positions = self.outset.positions
        if isinstance(first, int) and not others:
            return Value(first, first)
        if others:
            return self._value(Fork(MIN, positions))
        return self.value(first, self.outset.is_dealt)

    def value(self, position: Any, is_dealt: bool, action: Action | None = None) -> Value:
        """The value of a position, or of one pick there. It `is_dealt` as an `Outset` is."""

        def branch(start: Position) -> Any:
            return start if action is None else self.plain.after(start, action)

        if not (is_dealt and isinstance(position, Belief)) or self.plain.opposition == "sure":
            return self._value(branch(position))
        return self._dealt(position, branch, is_whole=action is None)

    def rank(self, position: Position, action: Action) -> int:
        """Of several picks of equal value, that with the least rank makes progress."""
        return self._searches[0].rank(self._arenas[0].adopted(self.plain.after(position, action)))

    def begin_recalling(self) -> None:
        """Allow a little more work, for `recalled`."""
        self._searches[1].forget(everything=True)
        allowance = self._allowance
        allowance.steps = max(min(allowance.whole, _RECALLING), self.positions // 4)
        allowance.lend(1)

    def recalled(self, branch: Any, anew: bool, above: Number = -inf) -> tuple[Bounds, int]:
        """The lower search's bounds and rank for a branch: from its table, or else `anew`."""
        arena, search = self._arenas[0], self._searches[0]
        arena.is_thorough, adopted = anew, arena.adopted(branch)
        found = search.bounds(adopted, above=above) if anew else search.bounds(adopted, 0, MIN)
        return found, search.rank(adopted)

    def _value(self, branch: Any) -> Value:
        lower = self._searched(0, branch, 1)
        if not self._arenas[0].is_blurred or (self.plain.is_chance and lower.low == 1):
            return self._between(lower, lower)
        return self._between(lower, self._searched(1, branch, 1))

    def _dealt(self, belief: Belief, branch: Callable[[Position], Any], is_whole: bool) -> Value:
        """What one strategy secures in every world, and what the seat could if it knew which."""
        each: list[Bounds] = []
        count = sum(belief.weights)
        for world in belief.worlds:
            each.append(last := self._searched(1, branch(world), 1 / (2 * len(belief.worlds))))
            differs = is_whole and (last.low > each[0].high or last.high < each[0].low)
            if last.is_cut or differs:
                least, most = (0, 1) if self.plain.is_chance else (-inf, inf)
                return Value(least, most, None if differs else self._lack, differs)
        upper, lower = max(each, key=lambda found: found.high), self._searched(0, branch(belief), 1)
        if isinstance(self.plain.opposition, tuple) and lower.low != upper.high:
            # It is a mean over the worlds, and all that it falls short by may be in one of them.
            worst = Fraction(upper.high) - count * (Fraction(upper.high) - Fraction(lower.low))
            lower = lower._replace(low=max(worst, Fraction(0)) if self.plain.is_chance else worst)
        return self._between(lower, upper)

    def _between(self, lower: Bounds, upper: Bounds) -> Value:
        low, high = lower.low, upper.high
        if low == high:
            return Value(low, low)
        if lower.is_cut or upper.is_cut:
            return Value(low, high, self._lack or "budget")
        is_rounded = lower.low != lower.high or upper.low != upper.high
        is_close = is_rounded and high - low <= TOLERANCE
        return Value(low, high, turns_on_secrets=lower is not upper and not is_close)

    def _searched(self, side: int, plain: Any, share: float) -> Bounds:
        """A glance for what is near; then the whole game; and if that fails, a last look."""
        arena, search, allowance = self._arenas[side], self._searches[side], self._allowance
        branch = arena.adopted(plain)
        near = self._deepened(side, branch, min(_GLANCE, share / 4), Bounds(0, 1, is_cut=True))
        if not near.is_cut:
            return near
        arena.is_thorough = True
        allowance.lend(share * _DEEP)
        found = search.bounds(branch)
        if not found.is_cut:
            return found
        self._lack = allowance.lack or "memory"
        search.forget(everything=self._lack == "memory")
        self._shortcuts.release()
        return self._deepened(side, branch, share * _LAST_LOOK, _within(near, found))

    def _deepened(self, side: int, branch: Any, share: float, best: Bounds) -> Bounds:
        """Iterative deepening: at each depth, a pass for the lower bound and one for the upper."""
        arena, search, allowance = self._arenas[side], self._searches[side], self._allowance
        arena.is_thorough, depth = False, 1
        allowance.lend(share)
        while arena.is_chance and best.is_cut and not allowance.lack:
            for hasty in (MIN, MAX):
                found = search.bounds(branch, depth, hasty)
                search.forget()
                if not found.is_cut:
                    return found
                best = _within(best, found)
            depth += 1 + depth // 2
            allowance.steps -= 1  # A pass that plays no step must end too.
        return best


def _within(one: Bounds, other: Bounds) -> Bounds:
    """What two sets of bounds on one value say together."""
    return Bounds(max(one.low, other.low), min(one.high, other.high), is_cut=True)
