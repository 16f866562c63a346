"""Decides whether a condition holds in some game, by the cheapest circuit that can tell.

A coarse circuit leaves some terms free. It has the run of every game, and more, so its `unsat` is
a proof. Its runs count only if the condition holds in the exact playthrough of their picks. These
are tried in turn, each only if the question needs what the one before left free:

1. For a question about what cards show: each round ends in any position at all.
2. The scenery and the cards are free.
3. Only the cards are free.
4. Nothing is free. If that is large, it is kept within `bounds`, which a proof must then prove.
"""

from contextlib import suppress
from typing import Final, NamedTuple

from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.terms import Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import solve

GLANCE: Final = 1 / 4
"""Of the budget, what a question gets if a finer one can follow it."""
SMALL: Final = 60_000
"""An exact circuit with no more nodes than this needs no bounds."""


class Finding(NamedTuple):
    """A `run` in which the goal holds, or that this is `impossible`, or else: out of budget."""

    run: Playthrough | None = None
    impossible: bool = False
    scripts: tuple[str, ...] = ()
    """The scripts whose being `unsat` is, or would be, the proof."""

    @property
    def is_decided(self) -> bool:
        return self.impossible or self.run is not None


def find(games: AllGames, goal: Truth, budget: float) -> Finding:
    """Look for a game in which a condition holds."""
    with no_collection():
        found = coarsely(games, goal, budget)
        return found or _exactly(games, goal, budget)


def coarsely(games: AllGames, goal: Truth, budget: float) -> Finding | None:
    """As `find`, but gives `None` if it would take a look at what the cards show."""
    first = Lowering(any_cards=True, loose=games.scenery)
    first.bit(goal)
    ladder = [first]
    if first.reads_cards:
        ladder.insert(0, Lowering(any_cards=True, loose=games.positions))
    if first.reads_loose:
        ladder.append(Lowering(any_cards=True))
    for lowering in ladder:
        lowering.bit(goal)
        found = _ask(games, goal, lowering, budget * (1 if lowering.is_exact else GLANCE))
        if found.is_decided or lowering.is_exact:
            return found
    return None


def _exactly(games: AllGames, goal: Truth, budget: float) -> Finding:
    with suppress(TooLarge):
        return _ask(games, goal, Lowering(most_nodes=SMALL), budget)
    guessed = games.guessed_bounds()
    found = _ask(games, goal, Lowering(guessed.limits.get), budget * GLANCE)
    if found.run:
        return found
    bounds = games.settled_bounds(budget)
    if not (found.impossible and bounds.limits == guessed.limits):
        found = _ask(games, goal, Lowering(bounds.limits.get), budget)
    if bounds.proof is None:
        return found._replace(impossible=False)
    return found._replace(scripts=(bounds.proof, *found.scripts))


def _ask(games: AllGames, goal: Truth, lowering: Lowering, budget: float) -> Finding:
    answer = solve(lowering.bit(goal), Assumptions(lowering.circuit), budget)
    run = answer.run and lowering.playthrough(answer.run)
    real = run if run and run.holds(goal) else None
    return Finding(real, answer.impossible, (*games.lemmas, answer.script))
