"""Decides whether a condition holds in some game, by the cheapest circuit that can tell.

A coarse circuit leaves some terms free. It has the run of every game, and more, so its `unsat` is
a proof. Its runs count only if the condition holds in the exact playthrough of their picks. These
are tried in turn, each only if the question needs what the one before left free:

1. The scenery and the cards are free.
2. Only the cards are free.
3. Nothing is free. If that is large, it is kept within `bounds`, which a proof must then prove.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Final, NamedTuple, Protocol

from mermaid_rules.verify.derive.bounds import Bounds, needed, obligation
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Pick, Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.logic.circuit import FALSE, TooLarge
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import Answer, solve

GLANCE: Final = 1 / 4
"""Of the budget, what a question gets if a finer one can follow it."""
SMALL: Final = 60_000
"""An exact circuit with no more nodes than this needs no bounds."""
SLACKS: Final = {0: 1.0, 1: GLANCE}
"""How far beyond the guessed bounds a witness is sought before they are settled, and with what
share of the budget. If all of it was too little, they are not settled: no proof is in reach."""


class Games(Protocol):
    """What an inquiry needs of the games that it is about."""

    @property
    def lemmas(self) -> Sequence[str]:
        """The scripts on which every proof about them rests."""

    @property
    def scenery(self) -> set[Cond | Int]:
        """Terms that most proofs can do without."""

    @property
    def graph(self) -> Graph: ...

    @property
    def guessed(self) -> Bounds:
        """Bounds that most games keep within."""

    def settled(self, count: int, budget: float) -> Bounds:
        """Bounds, with their proof if the budget allows, for at least so many watched integers."""


class Finding(NamedTuple):
    """A `run` in which the goal holds, or that this is `impossible`, or else: out of budget."""

    run: Playthrough | None = None
    impossible: bool = False
    scripts: tuple[str, ...] = ()
    """The scripts whose being `unsat` is, or would be, the proof."""
    is_out_of_budget: bool = False

    @property
    def is_decided(self) -> bool:
        return self.impossible or self.run is not None


class Inquiry:
    """A series of like questions. They share their circuits, and skip what has proved no use."""

    def __init__(self, games: Games, budget: float, fixed: Mapping[Pick, int] = {}) -> None:
        """Each pick that is `fixed` takes that option."""
        self._games, self._budget, self._fixed = games, budget, fixed
        self._roughest = Lowering(any_cards=True, loose=games.scenery, fixed=fixed)
        self._rough = Lowering(any_cards=True, fixed=fixed)
        self._is_large = self._needs_scenery = False
        self._slacks = list(SLACKS)

    def find(self, goal: Truth, share: float = 1, thorough: bool = True) -> Finding:
        """Look for a game in which a condition holds, with a share of the budget.

        Unless `thorough`, a large circuit is tried only within the guessed bounds.
        """
        budget = self._budget * share
        with no_collection():
            for lowering in [self._roughest, self._rough][self._needs_scenery :]:
                lowering.bit(goal)
                found = self._ask(goal, lowering, budget * (1 if lowering.is_exact else GLANCE))
                if found.is_decided or lowering.is_exact:
                    return found
                if not lowering.reads_loose:
                    break
                self._needs_scenery = True
            if not self._is_large:
                with suppress(TooLarge):
                    return self._ask(goal, Lowering(most_nodes=SMALL, fixed=self._fixed), budget)
                self._is_large = True
            return self._within_bounds(goal, budget, thorough)

    def _within_bounds(self, goal: Truth, budget: float, thorough: bool) -> Finding:
        games, bounds, too_hard = self._games, self._games.guessed, None
        for slack in tuple(self._slacks):
            roomy = {label: most + slack for label, most in bounds.limits.items()}
            share = SLACKS[slack] if thorough else min(SLACKS[slack], GLANCE)
            lowering = Lowering(roomy.get, fixed=self._fixed)
            if (found := self._ask(goal, lowering, budget * share)).run:
                return found
            if share == 1 and found.is_out_of_budget:
                too_hard = found, Bounds(roomy), lowering
            elif not too_hard:
                self._slacks.remove(slack)
        if too_hard:
            return self._unproved(*too_hard)
        if not thorough:
            return Finding()
        while True:
            lowering = Lowering(bounds.limits.get, fixed=self._fixed)
            lowering.bit(goal)
            if (count := needed(games.graph, lowering)) <= bounds.extent:
                break
            bounds = games.settled(count, self._budget)
        found = self._ask(goal, lowering, budget)
        if count and bounds.proof is None:
            return found if found.run else self._unproved(found, bounds, lowering)
        return found._replace(scripts=(*(bounds.proof or ()), *found.scripts))

    def _unproved(self, found: Finding, bounds: Bounds, lowering: Lowering) -> Finding:
        """What is found within bounds that have no proof. They are one more obligation."""
        graph = self._games.graph
        lacking = obligation(graph, bounds, needed(graph, lowering))
        return found._replace(impossible=False, scripts=(lacking, *found.scripts))

    def _ask(self, goal: Truth, lowering: Lowering, budget: float) -> Finding:
        bit, assumed = lowering.bit(goal), Assumptions(lowering.circuit)
        answer = (
            Answer(None, True, script(bit, assumed))
            if bit is FALSE
            else solve(bit, assumed, budget)
        )
        run = answer.run and lowering.playthrough(answer.run)
        real = run if run and run.holds(goal) else None
        scripts, is_open = (*self._games.lemmas, answer.script), not (run or answer.impossible)
        return Finding(real, answer.impossible, scripts, is_open)
