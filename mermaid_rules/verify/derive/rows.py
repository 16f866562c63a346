"""Sequences of cards that are named tuples of integers, as a row of slots.

What a slot holds is worked out only if a question needs it, and the size is kept apart. So a
question about how many cards lie where costs nothing for what they show. The work that waits is
held as plain functions and their arguments, not as closures, so that it can be pickled.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.terms import (
    Cond,
    Graph,
    Num,
    Span,
    Symbolic,
    Truth,
    and_,
    at_least,
)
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
        """A row whose cards are in the same slots here, in every game and whatever this size."""
        self.made_from: tuple[Row, Callable[[Row], Row]] | None = None
        """Another row, and the change that makes this one of it."""
        self.options: Sequence[tuple[Truth, Row]] = ()
        """If it is one of several rows: each with its condition."""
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
    graph, spans = row.graph, enumerate(row.spans)
    return tuple([terms.later_int(graph, partial(_field, make, n), at, True) for n, at in spans])


def _field(make: Callable[[], Card], index: int) -> Num:
    return make()[index]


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
    make = partial(Row, graph, kind, terms.count(there), spans, partial(_just, card))
    return _once(graph, ("single", there, kind, card), make)


def _just(card: Card, index: int) -> Card:
    return card


def joined(one: Row, other: Row) -> Row:
    """A pile with the cards of both."""

    def pile() -> Row:
        make = partial(_joined_slot, one, other)
        spans = [terms.hull(pair) for pair in zip(one.spans, other.spans, strict=True)]
        row = one.like(terms.add(one.size, other.size), make, spans=spans, is_pile=True, kind=tuple)
        row.grown_from, row.made_from = one, (one, partial(joined, other=other))
        return row

    return _once(one.graph, ("joined", one, other), pile)


def _joined_slot(one: Row, other: Row, index: int) -> Card:
    starts = range(max(terms.least(one.size), index + 1 - other.room), min(index, one.room) + 1)
    if other.room == 1:
        beyond = other.slot(0)
    else:
        beyond = _select([(terms.equals(one.size, n), other.slot(index - n)) for n in starts])
    if index >= one.room or not beyond:
        return beyond or one.slot(index)
    return _choose(at_least(one.size, index + 1), one.slot(index), beyond)


def changed(row: Row, size: Num, is_pile: bool, kind: type = tuple) -> Row:
    """The first `size` slots of a row."""

    def make() -> Row:
        result = row.like(size, partial(_nearest_slot, row), is_pile=is_pile, kind=kind)
        # The slots past a row's room are not read, so the first row's cards there would be lost.
        if row.grown_from is not None and row.grown_from.room <= row.room:
            result.grown_from = row.grown_from
        result.made_from = row, partial(changed, size=size, is_pile=is_pile, kind=kind)
        return result

    if size is row.size and (is_pile, kind) == (row.is_pile, row.kind):
        return row
    return _once(row.graph, ("changed", row, size, is_pile, kind), make)


def _nearest_slot(row: Row, index: int) -> Card:
    return row.slot(min(index, max(row.room - 1, 0)))


def part(row: Row, start: Num, size: Num) -> Row:
    """So many slots of a row that lies in its order, from `start` on."""
    make = partial(_slot_from, row, start)
    return _once(row.graph, ("part", row, start, size), lambda: row.like(size, make))


def _slot_from(row: Row, start: Num, index: int) -> Card:
    starts = [(cond, n + index) for cond, n in terms.cases(start) if n + index < row.room]
    return _select([(cond, row.slot(n)) for cond, n in starts]) or row.slot(0)


def drawn(row: Row, taken: Sequence[Truth]) -> Card:
    """The card in the slot that is taken."""

    def make() -> Card:
        card = _later(row, partial(_taken_slot, row, taken))
        row.drawn[card] = taken
        return card

    return _once(row.graph, ("drawn", row, tuple(taken)), make)


def _taken_slot(row: Row, taken: Sequence[Truth]) -> Card:
    return _select([(cond, row.slot(n)) for n, cond in enumerate(taken)])


def has(row: Row, card: Card) -> Truth:
    """Whether some slot holds this card."""
    return terms.later(row.graph, partial(_has, row, card))


def _has(row: Row, card: Card) -> Truth:
    slots = range(row.room)
    return terms.any_(and_(at_least(row.size, n + 1), same(row.slot(n), card)) for n in slots)


def without(row: Row, card: Card) -> Row:
    """A row with one copy of a card taken out. Those after it close up."""
    taken = row.drawn.get(card) if row.is_pile else None
    return _without(row, card, tuple(taken) if taken else None)


def _without(row: Row, card: Card, taken: tuple[Truth, ...] | None) -> Row:
    def make() -> Row:
        result = row.like(terms.fewer(row.size, True), partial(_slot_without, row, card, taken))
        result.made_from = row, partial(_without, card=card, taken=taken)
        return result

    return _once(row.graph, ("without", row, card, taken), make)


def _slot_without(row: Row, card: Card, taken: Sequence[Truth] | None, index: int) -> Card:
    found = taken[: index + 1] if taken else [same(row.slot(n), card) for n in range(index + 1)]
    # An empty slot is never read, so a bound on the size cuts off all the slots beyond it.
    moves = and_(at_least(row.size, index + 2), terms.any_(found))
    return _choose(moves, row.slot(index + 1), row.slot(index))


def select(options: Sequence[tuple[Truth, Row | None]]) -> Row:
    """The row whose condition holds. `None` is an empty one."""
    full = [(cond, row) for cond, row in options if row is not None]
    first = full[0][1]

    def merged() -> Row:
        size = terms.select((cond, 0 if row is None else row.size) for cond, row in options)
        fields = range(len(first.spans))
        spans = [terms.hull(terms.narrowed(row.spans[n], c) for c, row in full) for n in fields]
        row = first.like(size, partial(_selected_slot, full), spans=spans)
        row.options = full
        if len(full) == 1:
            row.made_from = first, partial(changed, size=size, is_pile=row.is_pile, kind=row.kind)
        return row

    return _once(first.graph, ("select", tuple(options)), merged)


def _selected_slot(options: Sequence[tuple[Truth, Row]], index: int) -> Card:
    plainest = [(cond, _given(row, cond)) for cond, row in options if index < row.room]
    long = [(cond, row) for cond, row in plainest if index < row.room]
    if not long:
        return _nearest_slot(options[0][1], index)
    if len(long) == 2:
        (_, one), (_, other) = long
        if one.grown_from is other or other.grown_from is one:
            return (one if one.grown_from is other else other).slot(index)
    return _select([(cond, row.slot(index)) for cond, row in long])


def _given(row: Row, cond: Truth, depth: int = 2) -> Row:
    """A row with the same cards where a condition holds, without the choices that it settles.

    So to write back a changed pile, at the place from which it was read, involves no other pile.
    """
    if not isinstance(cond, Cond):
        return row
    undone: list[tuple[Row, Row, Callable[[Row], Row]]] = []
    while True:
        if (settled := _settled(row, cond)) is not None:
            row = settled
        elif depth and len(row.options) == 2 and row.options[0][0] is terms.not_(row.options[1][0]):
            options = [(c, _given(option, and_(cond, c), depth - 1)) for c, option in row.options]
            row = row if options == row.options else select(options)
            break
        elif row.made_from:
            undone.append((row, *row.made_from))
            row = row.made_from[0]
        else:
            break
    for made, source, change in reversed(undone):
        row = made if row is source else change(row)
    return row


def _settled(row: Row, cond: Cond) -> Row | None:
    """The option that a row surely is where a condition holds."""
    for guard, option in row.options:
        if isinstance(guard, Cond) and terms.has_part(cond, guard, 3):
            return option
    return None


def in_order(row: Row, keys: Sequence[Card] | None = None) -> Row:
    """The row as it lies when sorted: by a key for each slot, if given, and then as it was."""
    if not row.is_pile and keys is None:
        return row
    ordered = partial(row.like, row.size, _Sorting(row, keys).slot, is_pile=False)
    return _once(row.graph, ("in order", row, keys and tuple(keys)), ordered)


class _Sorting:
    """Each card goes to the slot of its rank, which is how many cards come before it."""

    def __init__(self, row: Row, keys: Sequence[Card] | None) -> None:
        self._row, self._keys = row, keys
        self._ranks: dict[int, Num] = {}

    def slot(self, index: int) -> Card:
        row = self._row
        return _select(
            [
                (and_(at_least(row.size, n + 1), terms.equals(self._rank(n), index)), row.slot(n))
                for n in range(row.room)
            ]
        ) or row.slot(0)

    def _rank(self, index: int) -> Num:
        row, key = self._row, self._key
        if index not in self._ranks:
            self._ranks[index] = terms.total(
                terms.count(and_(at_least(row.size, n + 1), _before(key(n), key(index))))
                for n in range(row.room)
                if n != index
            )
        return self._ranks[index]

    def _key(self, index: int) -> Card:
        row, keys = self._row, self._keys
        return *(keys[index] if keys else ()), *(row.slot(index) if row.is_pile else ()), index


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
