"""Bounds on piles and on the numbers on their cards, which keep questions about points small.

The ranges that terms know are safe, but wide: they allow a boat far more cards than any game
fills it with. So a bound is guessed from random games, for each line of the rules at which a pile
grows. A guess is enough to look for a witness. A proof needs z3 to show that no game passes any
bound, and a bound that some game does pass is widened.

The question is put to the circuit with the bounds in force. Until a game first passes one, that
circuit follows it exactly, so it misses none. For the same reason a proof needs only the bounds up
to the last that cut off anything in its own circuit.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.terms import Graph, Truth
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import solve


class Bounds(NamedTuple):
    """The most that the integers with each label may be."""

    limits: Mapping[Hashable, int]
    proof: tuple[str, ...] | None = None
    """The script whose being `unsat` shows that no game passes them, if z3 has found it so."""
    extent: int = 0
    """How many of the watched integers, from the first, the proof is about."""


def guess(graph: Graph, runs: Iterable[Playthrough]) -> Bounds:
    """The most that some games reach. A bound is not worth cutting off just one value."""
    limits: Mapping[Hashable, int] = {label: 1 for _, label, _ in graph.watched}
    for run in runs:
        limits = _widened(graph, limits, run)
    tops: dict[Hashable, int] = {}
    for x, label, _ in graph.watched:
        tops[label] = max(tops.get(label, 0), x.most)
    return Bounds({label: n + (n + 1 == tops[label]) for label, n in limits.items()})


def needed(graph: Graph, lowering: Lowering) -> int:
    """How many of the watched integers, from the first, a circuit takes to be within bounds."""
    numbered = enumerate(graph.watched, 1)
    return max((n for n, (_, label, path) in numbered if (label, path) in lowering.cut), default=0)


def settle(graph: Graph, bounds: Bounds, count: int, budget: float) -> Bounds:
    """Widen bounds until no game passes them at the first so many watched integers.

    If the budget runs out first, they have no proof.
    """
    limits = bounds.limits
    while True:
        lowering = Lowering(limits.get)
        passed = lowering.bit(_passed(graph, limits, count))
        answer = solve(passed, Assumptions(lowering.circuit), budget)
        if answer.run is None:
            return Bounds(limits, (answer.script,) if answer.impossible else None, count)
        if (wider := _widened(graph, limits, lowering.playthrough(answer.run))) == limits:
            return Bounds(limits, None, count)
        limits = wider


def obligation(graph: Graph, bounds: Bounds, count: int) -> str:
    """The script whose being `unsat` would prove bounds for so many watched integers."""
    lowering = Lowering(bounds.limits.get)
    return script(lowering.bit(_passed(graph, bounds.limits, count)), Assumptions(lowering.circuit))


def _passed(graph: Graph, limits: Mapping[Hashable, int], count: int) -> Truth:
    return terms.any_(
        [
            terms.and_(path, terms.at_least(x, limits[label] + 1))
            for x, label, path in graph.watched[:count]
        ]
    )


def _widened(graph: Graph, limits: Mapping[Hashable, int], run: Playthrough) -> dict[Hashable, int]:
    wider = dict(limits)
    for x, label, path in graph.watched:
        if terms.most(x) > wider[label] and run.holds(path):
            wider[label] = max(wider[label], run.number(x))
    return wider
