"""k-induction: a proof about games of every length, from questions about a few rounds.

Base: no game reaches the target within k + 1 rounds. Step: no run of k + 1 rounds after the first
reaches it for the first time in its last. A step starts from any state of the shape of which the
lemmas are true, after any number of rounds, with any values in the memory of `ever` and `count`.
From a position, the first round is that which follows it, and a step starts no earlier than the
second, with no less in memory than the past has left there.

A run that breaks a step need not be part of any game, so it is never handed out.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from operator import and_
from typing import Any, Final, NamedTuple

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.locks import lasting_lock
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import Memory, advance
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import NO_REPLAY, OUT_OF_BUDGET, Search
from mermaid_rules.verify.derive import positions, terms
from mermaid_rules.verify.derive.chains import Link, game_of, links
from mermaid_rules.verify.derive.cycles import Cycle, Leg
from mermaid_rules.verify.derive.tally import Tally, algebra, maybe
from mermaid_rules.verify.derive.terms import Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.logic.circuit import FALSE, Bit, Run, TooLarge, any_of
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.logic.solver import Answer, solve

HORIZONS: Final = (12, 100)
"""A step tells counts apart up to just past the target's largest constant, within these limits."""

BY_INDUCTION: Final = Text(
    "By k-induction, k = {k}, with lemmas that are proved too.",
    "由 k-归纳法证明（k = {k}），所用引理也已证明。",
)
_FALSE_LEMMA = Text(
    "The facts on which induction builds do not hold under these rules.",
    "归纳法所依据的事实在这套规则下不成立。",
)
NOT_IMPLIED: Final = Text(
    "It does not follow from the facts on which induction builds.",
    "从归纳法所依据的事实推不出它。",
)
_AT_ONCE: Final = 1 / 5
"""Of the budget, what an invariant gets for a whole round. Then each position is asked alone."""
_BUILDING: Final = lasting_lock()


@contextmanager
def building() -> Iterator[None]:
    """A `Cycle` is shared, and grows as it is read, so one thread at a time may work on it."""
    with _BUILDING, no_collection():
        yield


class Stretch:
    """Rounds played on from one, as many as are asked for, with the target read after each."""

    def __init__(self, cycle: Cycle, leg: Leg, target: Term) -> None:
        """After a later round, the target may recall anything of what came before."""
        self.links: list[Link] = []
        self.live: list[Bit] = []
        self._hits: list[Bit] = []
        self._more = self._play(cycle, leg, target)

    def hits(self, rounds: int) -> list[Bit]:
        """For each of the first so many rounds, whether it is played and reaches the target."""
        with building():
            while len(self._hits) < rounds:
                if (hit := next(self._more, None)) is None:  # It has outgrown the circuit before.
                    raise TooLarge
                self._hits.append(hit)
        return self._hits[:rounds]

    def game(self, run: Run) -> Game[Any]:
        """A run from a game's start, played by the engine."""
        with building():
            return game_of(self.links, run)

    def _play(self, cycle: Cycle, leg: Leg, target: Term) -> Iterator[Bit]:
        first, one = Link(cycle, leg), Tally(Number.of(1))
        circuit, past = first.circuit, cycle.past
        rounds = Tally(Number.of(past.rounds + 1)) if past else one
        recalled = past.memory(target) if past else {}
        memory: Memory = {key: algebra(circuit).constant(kept) for key, kept in recalled.items()}
        if leg is cycle.later:
            largest = max((c for c in target.constants() if isinstance(c, int)), default=0)
            horizon = min(max(largest + 1, HORIZONS[0]), HORIZONS[1])
            rounds += one + Tally.any_count(circuit, horizon)
            # One reading finds every `ever` and `count`.
            _, found = advance(target, first.frame(rounds), {}, algebra(circuit))
            gains: Memory = {
                key: maybe(circuit) if isinstance(kept, Bit) else Tally.any_count(circuit, horizon)
                for key, kept in found.items()
            }
            memory = {key: _with_gain(memory.get(key), gain) for key, gain in gains.items()}
        for link, live in links(first):
            self.links.append(link)
            self.live.append(live)
            hit, memory = advance(target, link.frame(rounds), memory, algebra(circuit))
            yield live & hit
            rounds += one


def _with_gain(kept: Any, gain: Any) -> Any:
    """An `ever` or a `count` of the past, if there is one, with what later rounds have added."""
    if kept is None:
        return gain
    return kept | gain if isinstance(gain, Bit) else kept + gain


class Induction:
    """The questions about one target. An `unsat` covers each option of the rulings left out."""

    def __init__(self, cycle: Cycle, target: Term, rulings: Mapping[str, str]) -> None:
        self._rulings = rulings
        self._onward = Stretch(cycle, cycle.later, target)
        self.opening = Stretch(cycle, cycle.first, target)

    def base(self, k: int, budget: float) -> Answer:
        """A run that is a game's opening, and reaches the target within k + 1 rounds."""
        goal = any_of(self.opening.hits(k + 1))
        return solve(goal, self.opening.links[0].assuming(self._rulings), budget)

    def misfit(self, k: int, budget: float) -> Answer:
        """Unless this is impossible, or the lemmas are proved, `base` may leave some games out."""
        self.opening.hits(k + 1)
        first = self.opening.links[0]
        with building():
            found = [link.bit(terms.any_(link.leg.misfits.values())) for link in self.opening.links]
        goal = any_of(map(and_, self.opening.live[: k + 1], found))
        return solve(goal, first.assuming(self._rulings), budget)

    def step(self, k: int, budget: float, facts: Truth = True) -> Answer:
        """The step is proved if this is impossible. It takes the lemmas and `facts` for granted."""
        *earlier, last = self._onward.hits(k + 1)
        first, goal = self._onward.links[0], ~any_of(earlier) & last
        with building():
            goal &= first.bit(facts)
            goal &= first.lemmas_for(goal)
        return solve(goal, first.assuming(self._rulings), budget)


class Lemmas(NamedTuple):
    """The scripts that prove the lemmas, or else why there are none."""

    scripts: tuple[str, ...] = ()
    trouble: Text | None = None


@lru_cache(maxsize=4)
def prove_lemmas(cycle: Cycle, budget: float) -> Lemmas:
    """Prove, under every reading, that each state has its shape and that the lemmas are true.

    That is so in the first round, and in any later one that begins with the lemmas.
    """
    with building():
        questions = [_midway_question(cycle, lemma) for lemma in cycle.midway if lemma is not True]
        for index in range(len(cycle.layers)):
            questions += [_first_question(cycle, index), *_later_questions(cycle, index)]
    scripts = []
    for link, goal in questions:
        if goal is not FALSE:
            answer = solve(goal, link.assuming({}), budget)
            if not answer.impossible:
                return Lemmas(trouble=_FALSE_LEMMA if answer.run else OUT_OF_BUDGET)
            scripts.append(answer.script)
    return Lemmas(tuple(scripts))


def _midway_question(cycle: Cycle, lemma: Truth) -> tuple[Link, Bit]:
    link = Link(cycle, cycle.later)
    broken = ~link.bit(lemma)
    return link, broken & link.lemmas_for(broken)


def _first_question(cycle: Cycle, layer: int) -> tuple[Link, Bit]:
    link = Link(cycle, cycle.first)
    following = link.following()
    kept = following.bit(terms.all_(cycle.lemmas[layer]))
    return link, _misfit(link, layer) | _leaves(link, ~kept)


def _later_questions(cycle: Cycle, layer: int) -> Iterator[tuple[Link, Bit]]:
    """The ways in which a layer may fail. Those of the first are hard, and are asked one by one.

    The solver is far quicker for knowing nothing of the numbers at a choice but the midway lemmas.
    """
    link = Link(cycle, cycle.later, loose=cycle.midway_numbers)
    following, goals = link.following(), [_misfit(link, layer)]
    for lemma in cycle.lemmas[layer]:
        if (kept := following.bit(lemma)) is not link.bit(lemma):  # Else no round changes it.
            goals.append(_leaves(link, ~kept))
    for goal in [any_of(goals)] if layer else goals:
        if goal is not FALSE:
            yield link, goal & link.lemmas_for(goal) & link.bit(terms.all_(cycle.midway))


def _misfit(link: Link, layer: int) -> Bit:
    return link.bit(terms.any_(link.leg.misfits[name] for name in link.cycle.layers[layer].shapes))


def _leaves(link: Link, fault: Bit) -> Bit:
    """Whether a round leaves a fault for the next."""
    return fault if fault is FALSE else fault & link.bit(link.leg.goes_on)


def breach(cycle: Cycle, invariant: Invariant[...], budget: float) -> Search:
    """Whether an invariant holds at every position, or step, of every game under every reading.

    It must hold all through the first round, and through any that begins with the lemmas.
    """
    with building():
        first, later = Link(cycle, cycle.first), Link(cycle, cycle.later)
        opening = first.bit(terms.any_(positions.broken(cycle.first, invariant)))
        ways = [later.bit(way) for way in positions.broken(cycle.later, invariant)]
        given = later.lemmas_for(any_of(ways))
    lemmas = prove_lemmas(cycle, budget)
    if lemmas.trouble:
        return Search(remark=lemmas.trouble)
    base = solve(opening, first.assuming({}), budget)
    if base.run and not cycle.components:
        try:
            with building():
                return Search(game_of([first], base.run))
        except IllegalAction:
            return Search(remark=NO_REPLAY)
    answers = [base]
    if base.impossible:
        answers.append(solve(given & any_of(ways), later.assuming({}), budget * _AT_ONCE))
        if not (answers[-1].impossible or answers[-1].run):
            answers[1:] = [solve(given & way, later.assuming({}), budget) for way in ways]
    if all(answer.impossible for answer in answers):
        scripts = (*lemmas.scripts, *(answer.script for answer in answers))
        return Search(impossible=True, obligations=scripts)
    return Search(remark=NOT_IMPLIED if any(answer.run for answer in answers) else OUT_OF_BUDGET)
