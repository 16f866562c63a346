"""Sequences of cards that are named tuples of integers, as a row of slots.

What a slot holds is worked out only if a question needs it, and the size is kept apart. So a
question about how many cards lie where costs nothing for what they show.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeAlias, TypeVar

from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.terms import Graph, Num, Span, Symbolic, Truth, and_, at_least
from mermaid_rules.verify.derive.values import Entry, Record, Value, field_names, kind_of, record

Card: TypeAlias = tuple[Num, ...]
T = TypeVar("T")


class Row(Symbolic):
    """The first `size` slots hold the cards. What the others hold means nothing.

    A row that `is_pile` stands for the sorted sequence of its cards, in whatever order they lie.
    """

    def __init__(
        self,
        graph: Graph,
        card: type,
        size: Num,
        spans: Sequence[Span],
        make: Callable[[int], Card],
        is_pile: bool = True,
        kind: type = tuple,
    ) -> None:
        self.graph, self.card, self.size, self.spans = graph, card, size, spans
        self.is_pile, self.kind = is_pile, kind
        self.grown_from: Row | None = None
        """A row whose cards are in the same slots here."""
        self.drawn: dict[Card, Sequence[Truth]] = {}
        """For a card that was picked from this row, whether it is the one in each slot."""
        self._make = make
        self._made: dict[int, Card] = {}
        self._slots: dict[int, Card] = {}

    def slot(self, index: int) -> Card:
        if index not in self._slots:
            self._slots[index] = _later(self, partial(self._exactly, index))
        return self._slots[index]

    def _exactly(self, index: int) -> Card:
        if index not in self._made:
            self._made[index] = self._make(index)
        return self._made[index]

    @property
    def room(self) -> int:
        """The most cards that it can have."""
        return terms.most(self.size)

    def value(self, card: Card) -> Value:
        """A card as the rules see it."""
        return record(self.card, dict(zip(field_names(self.card) or (), card, strict=True)))

    def entries(self) -> list[Entry]:
        """The cards, slot by slot."""
        found = [(at_least(self.size, n + 1), self.value(self.slot(n))) for n in range(self.room)]
        for index, (_, card) in enumerate(found):
            if isinstance(card, Record):
                card.slot = self, index
        return found

    def like(self, size: Num, make: Callable[[int], Card], **changes: Any) -> "Row":
        """Another row of such cards."""
        same: dict[str, Any] = {"spans": self.spans, "is_pile": self.is_pile, "kind": self.kind}
        return Row(self.graph, self.card, size, make=make, **same | changes)


def _later(row: Row, make: Callable[[], Card]) -> Card:
    def field(index: int) -> Num:
        return make()[index]

    spans = enumerate(row.spans)
    return tuple([terms.later_int(row.graph, partial(field, n), each, True) for n, each in spans])


def _once(graph: Graph, key: tuple[object, ...], make: Callable[[], T]) -> T:
    """Equal rows are one object, as equal terms are."""
    if key not in graph.known:
        graph.known[key] = make()
    found: T = graph.known[key]
    return found


def as_card(value: Value) -> Card | None:
    """A value's fields, if it is a named tuple of integers."""
    kind = kind_of(value)
    if not (issubclass(kind, tuple) and field_names(kind)):
        return None
    card = tuple(value.fields.values() if isinstance(value, Record) else value)
    return card if all(type(part) in (int, terms.Int) for part in card) else None


def single(graph: Graph, there: Truth, kind: type, card: Card) -> Row:
    """A pile that has one card if it is `there`, and else none."""
    spans = [terms.narrowed(terms.span(part), there) for part in card]
    make = partial(Row, graph, kind, terms.count(there), spans, lambda _: card)
    return _once(graph, ("single", there, kind, card), make)


def joined(one: Row, other: Row) -> Row:
    """A pile with the cards of both."""

    def make(index: int) -> Card:
        starts = range(max(terms.least(one.size), index + 1 - other.room), min(index, one.room) + 1)
        if other.room == 1:
            beyond = other.slot(0)
        else:
            beyond = _select([(terms.equals(one.size, n), other.slot(index - n)) for n in starts])
        if index >= one.room or not beyond:
            return beyond or one.slot(index)
        return _choose(at_least(one.size, index + 1), one.slot(index), beyond)

    def pile() -> Row:
        spans = [terms.hull(pair) for pair in zip(one.spans, other.spans, strict=True)]
        row = one.like(terms.add(one.size, other.size), make, spans=spans, is_pile=True, kind=tuple)
        row.grown_from = one
        return row

    return _once(one.graph, ("joined", one, other), pile)


def changed(row: Row, size: Num, is_pile: bool, kind: type = tuple) -> Row:
    """The first `size` slots of a row."""

    def make() -> Row:
        result = row.like(size, row.slot, is_pile=is_pile, kind=kind)
        result.grown_from = row.grown_from
        return result

    if size is row.size and (is_pile, kind) == (row.is_pile, row.kind):
        return row
    return _once(row.graph, ("changed", row, size, is_pile, kind), make)


def part(row: Row, start: Num, size: Num) -> Row:
    """So many slots of a row that lies in its order, from `start` on."""

    def make(index: int) -> Card:
        starts = [(cond, n + index) for cond, n in terms.cases(start) if n + index < row.room]
        return _select([(cond, row.slot(n)) for cond, n in starts]) or row.slot(0)

    return _once(row.graph, ("part", row, start, size), lambda: row.like(size, make))


def drawn(row: Row, taken: Sequence[Truth]) -> Card:
    """The card in the slot that is taken."""

    def make() -> Card:
        exactly = cache(lambda: _select([(c, row.slot(n)) for n, c in enumerate(taken)]))
        card = _later(row, exactly)
        row.drawn[card] = taken
        return card

    return _once(row.graph, ("drawn", row, tuple(taken)), make)


def has(row: Row, card: Card) -> Truth:
    """Whether some slot holds this card."""
    slots = range(row.room)
    return terms.later(
        row.graph,
        lambda: terms.any_(and_(at_least(row.size, n + 1), same(row.slot(n), card)) for n in slots),
    )


def without(row: Row, card: Card) -> Row:
    """A row with one copy of a card taken out. Those after it close up."""
    taken = row.drawn.get(card) if row.is_pile else None

    def make(index: int) -> Card:
        upto = range(index + 1)
        closes = terms.any_(taken[n] if taken else same(row.slot(n), card) for n in upto)
        return _choose(closes, row.slot(index + 1), row.slot(index))

    return _once(
        row.graph, ("without", row, card), lambda: row.like(terms.fewer(row.size, True), make)
    )


def select(options: Sequence[tuple[Truth, Row | None]]) -> Row:
    """The row whose condition holds. `None` is an empty one."""
    full = [(cond, row) for cond, row in options if row is not None]
    first = full[0][1]

    def make(index: int) -> Card:
        long = [(cond, row) for cond, row in full if index < row.room]
        if len(long) == 2:
            (_, one), (_, other) = long
            if one.grown_from is other or other.grown_from is one:
                return (one if one.grown_from is other else other).slot(index)
        return _select([(cond, row.slot(index)) for cond, row in long])

    def merged() -> Row:
        size = terms.select((cond, 0 if row is None else row.size) for cond, row in options)
        fields = range(len(first.spans))
        spans = [terms.hull(terms.narrowed(row.spans[n], c) for c, row in full) for n in fields]
        return first.like(size, make, spans=spans)

    return _once(first.graph, ("select", tuple(options)), merged)


def in_order(row: Row, keys: Sequence[Card] | None = None) -> Row:
    """The row as it lies when sorted: by a key for each slot, if given, and then as it was."""
    if not row.is_pile and keys is None:
        return row

    @cache
    def rank(index: int) -> Num:
        return terms.total(
            terms.count(and_(at_least(row.size, n + 1), _before(key(n), key(index))))
            for n in range(row.room)
            if n != index
        )

    def key(index: int) -> Card:
        return *(keys[index] if keys else ()), *(row.slot(index) if row.is_pile else ()), index

    def make(index: int) -> Card:
        return _select(
            [
                (and_(at_least(row.size, n + 1), terms.equals(rank(n), index)), row.slot(n))
                for n in range(row.room)
            ]
        ) or row.slot(0)

    ordered = partial(row.like, row.size, make, is_pile=False)
    return _once(row.graph, ("in order", row, keys and tuple(keys)), ordered)


def same(one: Card, other: Card) -> Truth:
    return terms.all_(map(terms.equals, one, other))


def _before(one: Card, other: Card) -> Truth:
    result: Truth = False
    for a, b in zip(one[::-1], other[::-1], strict=True):
        result = and_(terms.reaches(b, a), terms.or_(terms.not_(terms.reaches(a, b)), result))
    return result


def _choose(cond: Truth, yes: Card, no: Card) -> Card:
    return tuple([terms.choose(cond, a, b) for a, b in zip(yes, no, strict=True)])


def _select(options: Sequence[tuple[Truth, Card]]) -> Card:
    """The card whose condition holds, or `()` if there are no options."""
    fields = range(len(options[0][1]) if options else 0)
    return tuple([terms.select([(cond, card[n]) for cond, card in options]) for n in fields])
