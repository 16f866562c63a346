"""Changes to an edition, and the ranges within which a search may change its numbers."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted, tidy
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition

_REACH: Final[Mapping[str, Mapping[str, tuple[int, int]]]] = {
    "mermaid-island": {
        "rounds": (0, 2),
        "trek_steps": (0, 2),
        "hand.trek": (0, 2),
        "hand.subdue": (0, 2),
        "tides.calm": (0, 2),
    }
}
"""By game, how far below and above its present value a number may go, unless the user says."""


@frozen
class Change:
    """One ruling, variant or number that differs. A variant goes from `False` to `True`."""

    kind: str
    """`ruling`, `variant` or `number`."""
    key: str
    """A number within a table has a dotted key, such as `hand.trek`."""
    old: Any
    new: Any

    @property
    def steps(self) -> int:
        """How far a whole number moves. Any other change is one step."""
        return abs(self.new - self.old) if isinstance(self.new, int) else 1

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "key": self.key, "from": self.old, "to": self.new}


@frozen
class Range:
    """The values that a number may take, besides the one that it has."""

    key: str
    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.key}={self.least}-{self.most}"

    def changes(self, numbers: Numbers) -> list[Change]:
        """A change to each other value, nearest first."""
        old = numbers.wholes()[self.key]
        values = (new for new in range(self.least, self.most + 1) if new != old)
        return sorted((Change("number", self.key, old, v) for v in values), key=lambda c: c.steps)


def default_ranges(numbers: Numbers) -> tuple[Range, ...]:
    """The numbers that most limit what a player can do, each a little above its present value."""
    now = numbers.wholes()
    return tuple(
        Range(key, now[key] - below, min(now[key] + above, numbers.limits(key)[1]))
        for key, (below, above) in _REACH.get(numbers.spec.game, {}).items()
    )


def read_ranges(written: Iterable[str], numbers: Numbers) -> tuple[Range, ...]:
    """Ranges as `rounds=6-9`, or `rounds=8` for one value."""
    ranges: dict[str, Range] = {}
    for text in written:
        node = Node(text, path=(f"--range {quoted(text)}",))
        found = re.fullmatch(r"(.*?) ?= ?([0-9]+)(?: ?(?:-|\.\.|~) ?([0-9]+))?", tidy(text))
        if not found:
            node.fail(Text("write it like rounds=6-9", "应写成 rounds=6-9 这样"))
        key = Node(found[1], path=node.path).name(Text("number", "数值"), list(numbers.wholes()))
        least, most = (
            Node(end, path=node.path).integer(*numbers.limits(key))
            for end in (found[2], found[3] or found[2])
        )
        if least > most:
            node.fail(Text("give the lower end first", "应先写下限"))
        if ranges.setdefault(key, Range(key, least, most)) != Range(key, least, most):
            node.fail(Text("{key} is given two ranges", "{key} 给了两个范围").format(key=key))
    return tuple(ranges.values())


def at_distance(
    steps: int, ranges: Sequence[Range], numbers: Numbers
) -> Iterator[tuple[Change, ...]]:
    """Every way to move numbers within their ranges by exactly so many steps in all."""
    if not steps:
        yield ()
        return
    for index, first in enumerate(ranges):
        for change in reversed(first.changes(numbers)):
            if change.steps <= steps:
                for others in at_distance(steps - change.steps, ranges[index + 1 :], numbers):
                    yield change, *others


def applied(edition: Edition[Any, Any], changes: Sequence[Change]) -> Edition[Any, Any] | None:
    """The edition with these changes, or `None` if no game can be set up under it."""
    house: dict[str, Any] = {}
    for change in (change for change in changes if change.kind == "number"):
        key, dot, entry = change.key.partition(".")
        if dot:
            table = {str(name): value for name, value in getattr(edition.numbers, key).items()}
            house[key] = house.get(key, table) | {entry: change.new}
        else:
            house[key] = change.new
    try:
        return edition.changed(
            {change.key: change.new for change in changes if change.kind == "ruling"} or None,
            [change.key for change in changes if change.kind == "variant"] or None,
            house or None,
        )
    except BadInput:
        return None


def settled_rulings(definition: Definition[Any], terms: Terms) -> tuple[str, ...]:
    """The rulings that a user has chosen, directly or in a house file. No repair moves them."""
    named = terms.rulings if isinstance(terms.rulings, Node) else Node(terms.rulings or {})
    in_file = (
        definition.house(terms.house).rulings if isinstance(terms.house, str | os.PathLike) else {}
    )
    return tuple({**in_file, **definition.spec.read_rulings(named)})
