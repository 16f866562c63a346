"""Settles one target: by induction, or with a game, or else to a stated depth."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from attrs import evolve

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.text import Text, sentences
from mermaid_rules.language.terms import Term
from mermaid_rules.ship.state import State
from mermaid_rules.ship.verify.hunt import hunt
from mermaid_rules.ship.verify.layout import cycle_of
from mermaid_rules.verify.backend import (
    NO_REPLAY,
    OUT_OF_BUDGET,
    TOO_LARGE,
    Earliest,
    Scope,
    Search,
)
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.cycles import Cycle
from mermaid_rules.verify.derive.induction import Induction, prove_lemmas
from mermaid_rules.verify.derive.lasting import Lasting, lasting
from mermaid_rules.verify.logic.circuit import Run, TooLarge
from mermaid_rules.verify.witness import samples

SHALLOW: Final = (0, 1)
DEEP: Final = (2, 4, 8, 16, 32)
"""The values of k that are tried before steered play, and after it."""
DEEP_SHARE: Final = 1 / 25
"""Of the budget, what each of the deep questions gets."""
TURNS_PER_UNIT: Final = 100
"""The turns of steered play for each unit of the budget."""
FEW_TURNS: Final = 3
"""The solver is quick to say whether a game of so many turns reaches a target."""

_BY_INDUCTION = Text(
    "By k-induction, k = {k}, with lemmas that are proved too.",
    "由 k-归纳法证明（k = {k}），所用引理也已证明。",
)
_NOT_INDUCTIVE = Text(
    "Induction does not prove it, and steered play found no witness.",
    "归纳法证不出来，引导式随机对局也没有找到见证。",
)
_OTHER_SET = Text(
    "No witness was found with the components in use, but another set may have one.",
    "用现有配件没有找到见证对局，但换一套配件可能就有。",
)

_ONLY_OURS = Text(
    "The components in use have no witness, by induction, but another set may have one.",
    "由归纳法可知现有配件没有见证对局，但换一套配件可能就有。",
)


def search(target: Term, scope: Scope) -> Search:
    """All that can be found out about a target, under the scope's rulings."""
    backend = backend_of(scope.edition.numbers.spec.game)
    inquiry = Inquiry(target, scope, {} if scope.origin else scope.edition.rulings.as_dict())
    if found := inquiry.deepen(SHALLOW, scope.budget):
        return found
    start = backend.past(scope) or backend.definition.start(scope.players, scope.edition)
    if game := hunt(target, start, round(scope.budget * TURNS_PER_UNIT)):
        return Search(game)
    return inquiry.deepen(DEEP, scope.budget * DEEP_SHARE) or inquiry.so_far()


def earliest(target: Term, turns: int, scope: Scope) -> Earliest:
    """The base cases of an induction alone. With no lemmas, they must show that their states fit.

    Each turn doubles the work. So if there are too many to rule out, only a few are asked about.
    """
    rulings = {} if scope.origin else scope.edition.rulings.as_dict()
    induction, budget = Induction(cycle_of(scope), target, rulings), scope.budget
    clear, game = turns if 2**turns <= budget * 4 else min(turns, FEW_TURNS), None
    for k in range(clear):
        if not (base := induction.base(k, budget)).impossible:
            clear, game = k, induction.opening.game(base.run) if base.run else None
            break
    is_of_use = clear > 0 and (game is not None or clear == turns)
    fits = is_of_use and induction.misfit(clear - 1, budget).impossible
    return Earliest(clear if fits else 0, game)


@lru_cache(maxsize=4)
def _settled(cycle: Cycle, scope: Scope) -> Lasting:
    """What the position of a scope's origin has settled for good."""
    backend = backend_of(scope.edition.numbers.spec.game)
    played, seen = len(backend.opening(scope).actions), list[State]()
    for game, moments in samples(backend, scope):
        states = game.states()
        seen += [states[at] for at, _ in moments if at > played and states[at].legal_actions()]
    return lasting(cycle, seen, scope.budget)


class Inquiry:
    """One target, put to the solver at rising depths.

    The rulings that are not given stay free: a proof then holds under each of their options, and a
    game comes under options of its own.
    """

    def __init__(self, target: Term, scope: Scope, rulings: Mapping[str, str]) -> None:
        self._target, self._scope, self._rulings = target, scope, rulings
        self._cycle = cycle = cycle_of(scope)
        self._induction = Induction(cycle, target, rulings)
        self._lemmas = prove_lemmas(cycle, scope.budget)
        self._depth = 0
        self._obstacle: Text | None = None
        """What cut the latest `deepen` short, if anything did."""
        self._elsewhere = False
        """Whether a run with other components has reached the target."""

    def deepen(self, depths: tuple[int, ...], budget: float) -> Search | None:
        """A proof or a witness, at the first of these values of k that gives one."""
        self._obstacle = None
        try:
            for k in depths:
                base = self._induction.base(k, budget)
                if base.run:
                    return self._witness(base.run)
                if not base.impossible:
                    self._obstacle = OUT_OF_BUDGET
                    return None
                if self._lemmas.trouble and not self._induction.misfit(k, budget).impossible:
                    self._obstacle = self._lemmas.trouble
                    return None
                self._depth = k + 1
                if self._lemmas.trouble:
                    continue
                step, settled = self._induction.step(k, budget), Lasting()
                if step.run and self._scope.origin and k >= SHALLOW[-1]:  # Only if need be.
                    settled = _settled(self._cycle, self._scope)
                    step = self._induction.step(k, budget, settled.facts)
                if step.impossible:
                    scripts = (*self._lemmas.scripts, *settled.scripts, base.script, step.script)
                    return Search(None, True, None, scripts, _BY_INDUCTION.format(k=k))
                self._obstacle = None if step.run else OUT_OF_BUDGET
        except TooLarge:
            self._obstacle = TOO_LARGE
        return None

    def so_far(self) -> Search:
        """What is known when neither has been found."""
        if self._elsewhere:
            return self._in_use()
        if not self._depth:
            return Search(remark=self._obstacle)
        causes = dict.fromkeys([self._lemmas.trouble or _NOT_INDUCTIVE, self._obstacle])
        return Search(depth=self._depth, remark=sentences(causes))

    def _in_use(self) -> Search:
        """A run over any components is no game, so the set in use is asked for one."""
        ours = Inquiry(self._target, evolve(self._scope, any_components=False), self._rulings)
        found = ours.deepen((*SHALLOW, *DEEP), self._scope.budget * DEEP_SHARE)
        if found and not found.impossible:
            return found
        return Search(depth=self._depth or None, remark=_ONLY_OURS if found else _OTHER_SET)

    def _witness(self, run: Run) -> Search | None:
        if self._scope.any_components:
            self._elsewhere = True
            return None
        try:
            return Search(self._induction.opening.game(run))
        except IllegalAction:
            return Search(remark=NO_REPLAY)
