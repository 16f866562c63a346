"""Evaluates a term round by round: on one game's values, or on a circuit's."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from typing import Any, Final, NamedTuple, TypeAlias

from mermaid_rules.core.state import Seat
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame

Bindings: TypeAlias = tuple[tuple[object, Seat], ...]
Memory: TypeAlias = Mapping[tuple[Term, Bindings], Any]
"""The value of each `ever` and `count` at the last round's end: all that a term recalls."""
_NOTHING: Final[Memory] = FrozenDict()


class Algebra(NamedTuple):
    """The operations on one kind of value."""

    constant: Callable[[Any], Any]
    negate: Callable[[Any], Any]
    all: Callable[[list[Any]], Any]
    any: Callable[[list[Any]], Any]
    number: Callable[[Any], Any]
    at_least: Callable[[Any, Any], Any]
    same_word: Callable[[Any, Any], Any]
    choose: Callable[[Any, Any, Any], Any]
    max: Callable[[Any, Any], Any]
    add: Callable[[Any, Any], Any] = operator.add
    minus: Callable[[Any], Any] = operator.neg


CONCRETE: Final = Algebra(
    constant=lambda value: value,
    negate=operator.not_,
    all=all,
    any=any,
    number=int,
    at_least=operator.ge,
    same_word=operator.eq,
    choose=lambda condition, yes, no: yes if condition else no,
    max=max,
)
"""Python's own truth values, integers and strings."""


def evaluate(
    term: Term,
    frames: Iterable[Frame],
    algebra: Algebra,
    bindings: Bindings = (),
    memory: Memory = _NOTHING,
) -> Iterator[Any]:
    """The term's value at the end of each round, with the `memory` of any that came before."""
    for frame in frames:
        value, memory = advance(term, frame, memory, algebra, bindings)
        yield value


def advance(
    term: Term, frame: Frame, memory: Memory, algebra: Algebra, bindings: Bindings = ()
) -> tuple[Any, Memory]:
    """The term's value one round on, and the memory for the next. Before round 1 it is empty."""
    now = _Round(frame, memory, algebra)
    return now.value(term, bindings), now.memory


class _Round:
    """Nothing is short-circuited, so that every `ever` and `count` sees every round."""

    def __init__(self, frame: Frame, before: Memory, algebra: Algebra) -> None:
        self.frame, self.before, self.algebra = frame, before, algebra
        self.memory: dict[tuple[Term, Bindings], Any] = {}
        self._values: dict[tuple[Term, Bindings], Any] = {}

    def value(self, term: Term, bindings: Bindings) -> Any:
        key = term, bindings
        if key not in self._values:
            if term.operation in ("any", "sum", "max"):
                self._values[key] = self._fold(term, bindings)
            else:
                parts = [self.value(part, bindings) for part in term.parts]
                self._values[key] = self._apply(term, bindings, parts)
        return self._values[key]

    def _apply(self, term: Term, bindings: Bindings, parts: list[Any]) -> Any:
        algebra, frame, key = self.algebra, self.frame, (term, bindings)
        match term.operation:
            case "constant":
                return algebra.constant(term.label)
            case "name":
                return frame.name(str(term.label))
            case "player":
                return dict(bindings)[term.label]
            case "field":
                return frame.field(parts[0], str(term.label))
            case "fired":
                return frame.fired(str(term.label), parts[0] if parts else None)
            case "not":
                return algebra.negate(parts[0])
            case "and":
                return algebra.all(parts)
            case "or":
                return algebra.any(parts)
            case "number":
                return algebra.number(parts[0])
            case "negate":
                return algebra.minus(parts[0])
            case "add":
                return algebra.add(*parts)
            case "at_least":
                return algebra.at_least(*parts)
            case "same_word":
                return algebra.same_word(*parts)
            case "same_player":
                return algebra.constant(parts[0] == parts[1])
            case "ever":
                self.memory[key] = algebra.any(
                    [self.before.get(key, algebra.constant(False)), *parts]
                )
            case "count":
                so_far = self.before.get(key, algebra.constant(0))
                self.memory[key] = algebra.add(so_far, algebra.number(*parts))
        return self.memory[key]

    def _fold(self, term: Term, bindings: Bindings) -> Any:
        algebra, zero = self.algebra, self.algebra.constant(0)
        cases = [
            [self.value(part, (*bindings, (term.label, seat))) for part in term.parts]
            for seat in range(self.frame.players)
        ]
        if term.operation == "any":
            return algebra.any([algebra.all(case) for case in cases])
        if term.operation == "sum":
            return reduce(algebra.add, [algebra.choose(counts, n, zero) for counts, n in cases])
        best, found = zero, algebra.constant(False)  # The greatest of no players' values is 0.
        for counts, number in cases:
            best = algebra.choose(
                counts, algebra.choose(found, algebra.max(best, number), number), best
            )
            found = algebra.any([found, counts])
        return best
