"""Which parts of a condition give it its value: the false parts of a failed `and`, above all."""

from collections.abc import Iterator

from mermaid_rules.workbench.explaining.formulas import is_comparison
from mermaid_rules.workbench.explaining.history import Point


def deciders(point: Point) -> list[Point]:
    """The parts that are enough to give a `not`, an `and`, an `or` or an `any` its value."""
    match point.term.operation, bool(point.value):
        case ("and", False) | ("or", True):
            return [part for part in point.parts if bool(part.value) == bool(point.value)]
        case "any", True:
            return next(case for case in point.cases() if all(part.value for part in case))
        case "any", False:
            return [next(part for part in case if not part.value) for case in point.cases()]
    return point.parts


def culprits(point: Point) -> Iterator[Point]:
    """The smallest parts that are false in an `and` that fails, or true in an `or` that holds."""
    if is_comparison(point.term):
        return
    match point.term.operation, bool(point.value):
        case ("and", False) | ("or", True):
            is_choice = sum(part.term.operation != "constant" for part in point.parts) > 1
            for part in deciders(point):
                yield from [*culprits(part)] or [part] * is_choice
        case "and" | "or" | "not" | "any", _:
            for part in deciders(point):
                yield from culprits(part)
        case "ever", True:
            (inner,) = point.parts
            yield from culprits(inner._replace(at=inner.so_far.index(True)))
        case "ever", False:
            yield from _never_true(point.parts[0])


def uncounted(point: Point) -> Iterator[Point]:
    """For each `count` of an `and` that is compared, and is 0: the parts that were never true."""
    if point.term.operation == "count" and not point.value:
        yield from _never_true(point.parts[0])
    elif point.term.operation in ("not", "and", "or", "any") and not is_comparison(point.term):
        for part in deciders(point):
            yield from uncounted(part)
    elif is_comparison(point.term) or point.term.operation in ("add", "negate"):
        for part in point.parts:
            yield from uncounted(part)


def _never_true(point: Point) -> Iterator[Point]:
    if point.term.operation == "and" and not is_comparison(point.term):
        yield from (part for part in point.parts if not any(part.so_far))
