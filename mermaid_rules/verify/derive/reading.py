"""Reads a symbolic value as it is in one run."""

from collections.abc import Iterator

from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.terms import Cond, Int, Symbolic
from mermaid_rules.verify.derive.values import (
    Bag,
    Dict,
    Items,
    Knows,
    NotDerivable,
    Record,
    Union,
    Value,
    View,
    describe,
)


def read(run: Playthrough, value: Value) -> Value:
    """The plain value. The run must take the path on which the value was worked out."""
    if not isinstance(value, Symbolic):
        return value
    if isinstance(value, Cond):
        return run.holds(value)
    if isinstance(value, Int):
        return run.number(value)
    if isinstance(value, Union):
        return read(run, next(option for cond, option in value.options if run.holds(cond)))
    if isinstance(value, Record):
        return value.kind(**{name: read(run, field) for name, field in value.fields.items()})
    if isinstance(value, Dict):
        return value.kind({k: read(run, v) for cond, k, v in value.entries if run.holds(cond)})
    if isinstance(value, Bag):
        counts = sorted(value.counts.items())
        return value.kind(card for card, copies in counts for _ in range(run.number(copies)))
    if isinstance(value, Row):
        cards = [read(run, value.value(value.slot(n))) for n in range(run.number(value.size))]
        return value.kind(sorted(cards) if value.is_pile else cards)
    if isinstance(value, Items) and value.knows is Knows.ORDER and value.kind is not View:
        found = [read(run, item) for cond, item in value.entries if run.holds(cond)]
        if value.kind is range:
            return range(found[0], found[-1] + 1) if found else range(0)
        return iter(found) if value.kind is Iterator else value.kind(found)
    raise NotDerivable(f"a {describe(value)} as a result")
