"""What a position has settled for good, such as that a rat has drowned.

A step of an induction starts from any state of which the lemmas are true, and those are true of
every game. To prove what is true only from here, it needs facts that are true only from here. They
are found as Houdini finds invariants: each bit of the state that some random games leave alone is a
candidate, and those that a round can change are dropped until the rest are inductive together.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from mermaid_rules.core.state import State
from mermaid_rules.verify.derive.chains import Link
from mermaid_rules.verify.derive.cycles import Cycle, Leg
from mermaid_rules.verify.derive.induction import building
from mermaid_rules.verify.derive.terms import Cond, Truth, all_, not_
from mermaid_rules.verify.logic.circuit import any_of
from mermaid_rules.verify.logic.solver import solve

MOST_QUESTIONS: Final = 100
"""For each of the two rounds. If candidates are still being dropped then, none is kept."""


class Lasting(NamedTuple):
    """What is true of the state from which any later round starts, and the scripts that show it."""

    facts: Truth = True
    scripts: tuple[str, ...] = ()


def lasting(cycle: Cycle, seen: Iterable[State], budget: float) -> Lasting:
    """The facts that last. Their proof takes the cycle's lemmas for granted.

    `seen` are states from which a later round starts. They only save questions.
    """
    with building():
        facts = _candidates(cycle, list(dict.fromkeys(seen)))
    scripts = []
    for leg in (cycle.first, cycle.later):  # To drop a fact later leaves the first's proof good.
        if (kept := _kept_by(cycle, leg, facts, budget)) is None:
            return Lasting()
        facts, script = kept
        scripts.append(script)
    with building():
        return Lasting(all_(facts), tuple(scripts))


def _candidates(cycle: Cycle, seen: Sequence[State]) -> list[Truth]:
    """Each bit of the state, or its negation, that is true of all these."""
    found: list[Truth] = []
    for name, shape in (pair for layer in cycle.layers for pair in layer.shapes.items()):
        if bits := cycle.fields[name].bits:
            values = dict.fromkeys(getattr(state, name) for state in seen)
            fitted = [shape.fit(cycle.machine, value).bits for value in values]
            for at, bit in enumerate(bits):
                for fact, truth in ((bit, True), (not_(bit), False)):
                    if isinstance(fact, Cond) and all(each[at] is truth for each in fitted):
                        found.append(fact)
    return found


def _kept_by(
    cycle: Cycle, leg: Leg, facts: list[Truth], budget: float
) -> tuple[list[Truth], str] | None:
    """Those of the facts that a round leaves true, with the proof; `None` if there is none."""
    for _ in range(MOST_QUESTIONS):
        with building():
            link = Link(cycle, leg)
            following = link.following()
            after = [following.bit(fact) for fact in facts]
            goal = link.bit(leg.goes_on) & any_of([~bit for bit in after])
            if leg is cycle.later:
                goal &= link.bit(all_(facts))
                goal &= link.lemmas_for(goal)
        answer = solve(goal, link.assuming({}), budget)
        if answer.run is None:
            return (facts, answer.script) if answer.impossible else None
        facts = [fact for fact, bit in zip(facts, after, strict=True) if answer.run[bit]]
    return None
