"""Makes one value that may be any of several, and much else of the same shape.

Only ranges are kept: of each number, of each count of cards, and of the names that may stand in a
place. How the parts hang together is forgotten, so the new value shares no term with the old.
"""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Final

from mermaid_rules.verify.derive import merging, piles, terms
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Num, Pick, Symbolic
from mermaid_rules.verify.derive.values import (
    Bag,
    Items,
    NotDerivable,
    Opaque,
    Union,
    Value,
    field_names,
    fields_of,
    fixed,
    kind_of,
    options_of,
    record,
)

_WIDE: Final = 16


def loosened(graph: Graph, values: Sequence[Value], source: Graph) -> Value:
    """A value in `graph` that can be whatever one of these values of `source` can be."""
    families: dict[Hashable, dict[Hashable, Value]] = {}
    for value in values:
        for _, option in options_of(value):
            families.setdefault(_family(option), {})[merging.key(option)] = option
    found = [_alike(graph, list(members.values()), source) for members in families.values()]
    options = Pick(graph, [True] * len(found)).options
    return found[0] if len(found) == 1 else Union(list(zip(options, found, strict=True)))


def _family(value: Value) -> Hashable:
    kind = {Int: int, Cond: bool}.get(type(value)) or kind_of(value)
    has_parts = kind in (int, bool, tuple) or isinstance(value, Symbolic) or field_names(kind)
    return kind if has_parts else merging.key(value)


def _alike(graph: Graph, values: Sequence[Value], source: Graph) -> Value:
    first, kind = values[0], _family(values[0])
    if isinstance(first, Opaque) or (len(values) == 1 and not isinstance(first, Symbolic)):
        return first
    if kind is int:
        return _number(graph, values)
    if kind is bool:
        return terms.free(graph)
    if kind is tuple:
        return _tuple(graph, values, source)
    parts = [fields_of(value) for value in values]
    fields = {name: loosened(graph, [each[name] for each in parts], source) for name in parts[0]}
    return record(kind_of(first), fields)


def _range(numbers: Sequence[Num]) -> tuple[int, int]:
    return min(map(terms.least, numbers)), max(map(terms.most, numbers))


def _number(graph: Graph, numbers: Sequence[Num]) -> Num:
    return terms.between(graph, *_range(numbers))


def _copies(graph: Graph, numbers: Sequence[Num]) -> Num:
    """As `_number`. A wide one is made only when needed, and may be left free as a card may."""
    low, high = _range(numbers)
    make = partial(terms.between, graph, low, high)
    return terms.later_int(graph, make, (low, high, 0, 0), True) if high > _WIDE else make()


def _tuple(graph: Graph, values: Sequence[Value], source: Graph) -> Value:
    if all(v.is_fixed if isinstance(v, Items) else isinstance(v, tuple) for v in values):
        lists = [[item for _, item in merging.entries(value)] for value in values]
        if len(set(map(len, lists))) == 1:
            return fixed(tuple, [loosened(graph, c, source) for c in zip(*lists, strict=True)])
    if not all(map(piles.is_sorted, values)):
        return Opaque("a tuple of varying length that is not a pile")
    found = [piles.as_pile(source, value) for value in values]
    low, high = _range([pile.size if pile is not None else 0 for pile in found])
    rows, bags = [p for p in found if isinstance(p, Row)], [p for p in found if isinstance(p, Bag)]
    if len({piles.sort_of(pile) for pile in found if pile is not None}) > 1 or (rows and bags):
        raise NotDerivable("a pile with cards of several types")
    if rows:
        return piles.as_kind(tuple, _row(graph, rows, terms.between(graph, low, high)))
    counts = {
        card: _copies(graph, [p.counts.get(card, 0) if isinstance(p, Bag) else 0 for p in found])
        for card in sorted({card for bag in bags for card in bag.counts})
    }
    size = terms.lesser(terms.greater(terms.total(counts.values()), low), high)
    return piles.as_kind(tuple, Bag(tuple, counts, size))


def _row(graph: Graph, rows: Sequence[Row], size: Num) -> Row:
    fields = zip(*[row.spans for row in rows], strict=True)
    spans = [(*terms.hull(field)[:2], 0, 0) for field in fields]

    def card(index: int) -> tuple[Num, ...]:
        return tuple([terms.between(graph, low, high) for low, high, _, _ in spans])

    return Row(graph, rows[0].card, size, spans, card)
