"""Changes to an edition, and the ranges within which a search may change its numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import quoted, tidy
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.settings import number_name, number_spellings
from mermaid_rules.core.text import Text
from mermaid_rules.workbench.editor import tools_of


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

    def written(self, numbers: Numbers) -> Text:
        """As `--range` takes it."""
        return Text(str(self), f"{number_name(numbers, self.key).zh}={self.least}-{self.most}")

    def changes(self, numbers: Numbers) -> list[Change]:
        """A change to each other value, nearest first."""
        old = numbers.wholes()[self.key]
        values = (new for new in range(self.least, self.most + 1) if new != old)
        return sorted((Change("number", self.key, old, v) for v in values), key=lambda c: c.steps)


def default_ranges(numbers: Numbers) -> tuple[Range, ...]:
    """The ranges that the game proposes, around each number's present value."""
    now, reach = numbers.wholes(), tools_of(definition_of(numbers.spec.game)).reach(numbers)
    return tuple(around(numbers, key, *reach[key]) for key in reach if key in now)


def around(numbers: Numbers, key: str, down: int, up: int) -> Range:
    """The values near a number's own that a house rule may give it."""
    now, (least, most) = numbers.wholes()[key], numbers.limits(key)
    return Range(key, max(least, now - down), min(most, now + up))


def read_ranges(
    written: Iterable[str], numbers: Numbers, flag: str = "--range"
) -> tuple[Range, ...]:
    """Ranges as `rounds=6-9`, or `rounds=8` for one value."""
    ranges: dict[str, Range] = {}
    for text in written:
        node = Node(text, path=(f"{flag} {quoted(text)}",))
        found = re.fullmatch(r"(.*?) ?= ?(-?[0-9]+)(?: ?(?:-|\.\.|~) ?(-?[0-9]+))?", tidy(text))
        if not found:
            node.fail(Text("write it like rounds=6-9", "应写成 轮数=6-9 这样"))
        key = Node(found[1], path=node.path).name(Text("number", "数值"), number_spellings(numbers))
        least, most = (
            Node(end, path=node.path).integer(*numbers.limits(key))
            for end in (found[2], found[3] or found[2])
        )
        if least > most:
            node.fail(Text("give the lower end first", "应先写下限"))
        if ranges.setdefault(key, Range(key, least, most)) != Range(key, least, most):
            twice = Text("{key} is given two ranges", "{key} 给了两个范围")
            node.fail(twice.format(key=number_name(numbers, key)))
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
    try:
        return changed(edition, changes)
    except BadInput:
        return None


def changed(edition: Edition[Any, Any], changes: Sequence[Change]) -> Edition[Any, Any]:
    """The edition with these changes. Raises `BadInput` if no game can be set up under it."""
    house: dict[str, Any] = {}
    for change in (change for change in changes if change.kind == "number"):
        key, dot, entry = change.key.partition(".")
        if dot:
            table = {str(name): value for name, value in getattr(edition.numbers, key).items()}
            house[key] = house.get(key, table) | {entry: change.new}
        else:
            house[key] = change.new
    return edition.changed(
        {change.key: change.new for change in changes if change.kind == "ruling"} or None,
        [change.key for change in changes if change.kind == "variant"] or None,
        house or None,
    )
