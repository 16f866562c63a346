"""Compiles terms to closures, to read them on many games. They mean what `evaluate` says."""

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias, cast

from mermaid_rules.core.state import Seat
from mermaid_rules.language.evaluate import Bindings
from mermaid_rules.language.now import Now, has_fired
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Vocabulary

Reader: TypeAlias = Callable[[Now[Any]], Any]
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
        self._kept: list[Any] = []
        """For each `ever` and `count`, at how many rounds' ends its part has held; and the value
        of each name that depends on its own past."""
        self._starts: list[object] = []

    def restart(self) -> None:
        self._kept[:] = self._starts

    def advance(self, now: Now[Any]) -> None:
        for update in self._updates:
            update(now)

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
            return lambda now: value
        parts = [self.reader(part, bindings) for part in term.parts]
        if operation in ("ever", "count"):
            return self._recalling(parts[0], operation == "ever")
        if operation in ("and", "or"):
            return _until(parts, operation == "or")
        if operation in _UNARY:
            unary, (only,) = _UNARY[operation], parts
            return lambda now: unary(only(now))
        binary, (left, right) = _BINARY[operation], parts
        return lambda now: binary(left(now), right(now))

    def _lookup(self, term: Term, seat: Seat | None = None) -> Reader:
        label, vocabulary = str(term.label), self._vocabulary
        if term.operation == "fired":
            return _once_a_round(vocabulary.fired or has_fired, label, seat)
        entry = vocabulary.names[label] if seat is None else vocabulary.fields[label]
        read, whose = cast("Callable[..., Any]", entry.read), () if seat is None else (seat,)
        if entry.start is None:
            return _once_a_round(read, *whose)
        kept, at = self._kept, self._keep(entry.start)

        def update(now: Now[Any]) -> None:
            kept[at] = read(now, *whose, kept[at])

        self._updates.append(update)
        return lambda now: kept[at]

    def _recalling(self, part: Reader, is_ever: bool) -> Reader:
        kept, at = self._kept, self._keep(0)

        def update(now: Now[Any]) -> None:
            if not (is_ever and kept[at]) and part(now):
                kept[at] += 1

        self._updates.append(update)
        return (lambda now: kept[at] > 0) if is_ever else (lambda now: kept[at])

    def _keep(self, start: object) -> int:
        """A place for a value that passes from round to round."""
        self._starts.append(start)
        return len(self._starts) - 1

    def _fold(self, term: Term, bindings: Bindings) -> Reader:
        cases = [
            [self.reader(part, (*bindings, (term.label, seat))) for part in term.parts]
            for seat in range(self._players)
        ]
        if term.operation == "any":
            return _until([_until(case, False) for case in cases], True)
        if term.operation == "sum":
            return lambda now: sum([body(now) for counts, body in cases if counts(now)])
        return lambda now: max([body(now) for counts, body in cases if counts(now)] or [0])


def _once_a_round(read: Callable[..., Any], *args: object) -> Reader:
    last, value = None, None

    def remembering(now: Now[Any]) -> Any:
        nonlocal last, value
        if now is not last:
            last, value = now, read(now, *args)
        return value

    return remembering


def _until(parts: list[Reader], decisive: bool) -> Reader:
    """`or` if a true part is decisive, and `and` if a false one is."""

    def read(now: Now[Any]) -> bool:
        for part in parts:
            if bool(part(now)) is decisive:
                return decisive
        return not decisive

    return read
