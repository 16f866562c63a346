"""Compiles terms to closures, to read them on many games. They mean what `evaluate` says."""

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias

from mermaid_rules.core.state import Seat
from mermaid_rules.verify.language.evaluate import Bindings
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.language.vocabulary import Frame, Vocabulary

Reader: TypeAlias = Callable[[Frame], Any]
"""A term's value at a round's end."""

_UNARY: Final[dict[str, Callable[[Any], Any]]] = {
    "not": operator.not_,
    "number": int,
    "negate": operator.neg,
}
_BINARY: Final[dict[str, Callable[[Any, Any], Any]]] = {
    "add": operator.add,
    "at_least": operator.ge,
    "same_word": operator.eq,
    "same_player": operator.eq,
}


class Program:
    """Terms that are read on one game at a time.

    Call `restart` before a game, and `advance` at each round's end. A reader may then be called or
    not: it keeps nothing, and stops as soon as its value is known.
    """

    def __init__(self, vocabulary: Vocabulary, players: int) -> None:
        self._vocabulary, self._players = vocabulary, players
        self._readers: dict[tuple[Term, Bindings], Reader] = {}
        self._updates: list[Reader] = []
        """What must see every round, innermost first."""
        self._counts: list[int] = []
        """For each `ever` and `count`, at how many rounds' ends its part has held."""

    def restart(self) -> None:
        self._counts[:] = [0] * len(self._counts)

    def advance(self, frame: Frame) -> None:
        for update in self._updates:
            update(frame)

    def reader(self, term: Term, bindings: Bindings = ()) -> Reader:
        """Compile a term, with these seats for its free variables."""
        bound = tuple(each for each in dict(bindings).items() if term.mentions(str(each[0])))
        if (term, bound) not in self._readers:
            self._readers[term, bound] = self._compiled(term, bound)
        return self._readers[term, bound]

    def _compiled(self, term: Term, bindings: Bindings) -> Reader:
        operation = term.operation
        if operation in ("any", "sum", "max"):
            return self._fold(term, bindings)
        if operation in ("name", "field", "fired"):
            return self._lookup(term, *(dict(bindings)[part.label] for part in term.parts))
        if operation in ("constant", "player"):
            value = term.label if operation == "constant" else dict(bindings)[term.label]
            return lambda frame: value
        parts = [self.reader(part, bindings) for part in term.parts]
        if operation in ("ever", "count"):
            return self._recalling(parts[0], operation == "ever")
        if operation in ("and", "or"):
            return _until(parts, operation == "or")
        if operation in _UNARY:
            unary, (only,) = _UNARY[operation], parts
            return lambda frame: unary(only(frame))
        binary, (left, right) = _BINARY[operation], parts
        return lambda frame: binary(left(frame), right(frame))

    def _lookup(self, term: Term, seat: Seat | None = None) -> Reader:
        label = str(term.label)
        read: Reader
        if term.operation == "fired":
            return lambda frame: frame.fired(label, seat)
        if seat is None:
            entry, read = self._vocabulary.names[label], lambda frame: frame.name(label)
        else:
            entry, read = self._vocabulary.fields[label], lambda frame: frame.field(seat, label)
        if entry.start is not None:  # Asked only late in a long game, it would recurse too deep.
            self._updates.append(read)
        return read

    def _recalling(self, part: Reader, is_ever: bool) -> Reader:
        counts, at = self._counts, len(self._counts)
        counts.append(0)

        def update(frame: Frame) -> None:
            if not (is_ever and counts[at]) and part(frame):
                counts[at] += 1

        self._updates.append(update)
        return (lambda frame: counts[at] > 0) if is_ever else (lambda frame: counts[at])

    def _fold(self, term: Term, bindings: Bindings) -> Reader:
        cases = [
            [self.reader(part, (*bindings, (term.label, seat))) for part in term.parts]
            for seat in range(self._players)
        ]
        if term.operation == "any":
            return _until([_until(case, False) for case in cases], True)
        if term.operation == "sum":
            return lambda frame: sum([body(frame) for counts, body in cases if counts(frame)])
        return lambda frame: max([body(frame) for counts, body in cases if counts(frame)] or [0])


def _until(parts: list[Reader], decisive: bool) -> Reader:
    """`or` if a true part is decisive, and `and` if a false one is."""

    def read(frame: Frame) -> bool:
        for part in parts:
            if bool(part(frame)) is decisive:
                return decisive
        return not decisive

    return read
