"""Whether an invariant fails at any position in a round, or at any of its steps."""

import inspect
from collections.abc import Iterator

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.verify.derive import merging
from mermaid_rules.verify.derive.cycles import Leg, breached
from mermaid_rules.verify.derive.terms import Truth, and_, not_
from mermaid_rules.verify.derive.values import Value, sequence


def broken(leg: Leg, invariant: Invariant[...]) -> list[Truth]:
    """Whether it fails at each. Raises `NotDerivable` if the invariant is outside the subset."""
    m = leg.machine
    of_a_state = len(inspect.signature(invariant.breaches).parameters) == 1
    cases = states(leg) if of_a_state else steps(leg)
    return [
        and_(when, m.under(when, breached, m, invariant.breaches, *args)) for when, args in cases
    ]


def states(leg: Leg) -> Iterator[tuple[Truth, list[Value]]]:
    """Each position in a round, as an invariant takes it, with whether a run comes to it."""
    for step in leg.steps:
        yield step.when, [leg.position(step)]
    yield True, [leg.state]


def steps(leg: Leg) -> Iterator[tuple[Truth, list[Value]]]:
    """The same of each step, from the last back. One leads to the next that a run takes."""
    after, end = leg.state, len(leg.events.entries)
    events: list[tuple[Truth, Value]] = []
    for step, decision, told in list(zip(leg.steps, leg.decisions, leg.told, strict=True))[::-1]:
        before, events = leg.position(step), [*leg.events.entries[told:end], *events]
        action = merging.select(list(zip(decision.taken, decision.actions, strict=True)))
        yield step.when, [before, action, after, sequence(tuple, events)]
        after, end = merging.merge(step.when, before, after), told
        events = [(and_(not_(step.when), cond), event) for cond, event in events]
