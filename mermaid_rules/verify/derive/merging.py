"""Joins the values of several branches into one, part by part wherever they have one shape."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, Final

from mermaid_rules.core.state import Action, Task
from mermaid_rules.verify.derive import piles, rows, terms
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.terms import Cond, Int, Symbolic, Truth, and_, any_, not_
from mermaid_rules.verify.derive.values import (
    Bag,
    Dict,
    Entry,
    Items,
    Knows,
    Opaque,
    Raised,
    Record,
    Union,
    Value,
    dictionary,
    field_names,
    fields_of,
    fixed,
    is_sequence_class,
    kind_of,
    options_of,
    record,
    sequence,
)

_MOST_TUPLES: Final = 256
"""More plain tuples than this are joined item by item, and no longer kept side by side."""
_DEEPEST: Final = 8
"""Joins that wait are worked out at this depth, so that reading a field takes little stack."""


class _Joined(Record):
    """One of several records of a class. Each field is joined only when it is read."""

    __slots__ = ("_read", "depth", "options")

    def __init__(self, kind: type, options: Sequence[Entry]) -> None:
        self.kind, self.options, self.slot = kind, options, None
        self._read: dict[str, Value] = {}
        self.depth: int = 1 + max(
            [each.depth if type(each) is _Joined else 0 for _, each in options]
        )
        """How many joins may wait, one inside the other."""
        if self.depth > _DEEPEST:
            self._finish()

    def field(self, name: str) -> Value:
        if name not in self._read:
            parts = [
                (cond, each.field(name) if isinstance(each, Record) else getattr(each, name))
                for cond, each in self.options
            ]
            is_pair = len(parts) == 2
            self._read[name] = merge(*parts[0], parts[1][1]) if is_pair else select(parts)
        return self._read[name]

    def _finish(self) -> dict[str, Value]:
        self.fields = {name: self.field(name) for name in field_names(self.kind) or ()}
        self.depth = 0
        return self.fields

    def __getattr__(self, name: str) -> dict[str, Value]:
        """Python asks for `fields` here until that slot has been filled."""
        if name != "fields":
            raise AttributeError(name)
        return self._finish()

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """To pickle it joins nothing."""
        return None, {
            name: getattr(self, name) for name in ("kind", "slot", "_read", "depth", "options")
        }


def fields_so_far(value: Record) -> Mapping[str, Value]:
    """A record's fields, without those that nothing has yet needed to be joined."""
    return value._read if isinstance(value, _Joined) else value.fields


def merge(cond: Truth, yes: Value, no: Value) -> Value:
    """`yes` if the condition holds, else `no`."""
    if yes is no or cond is True:
        return yes
    if cond is False:
        return no
    if type(yes) is _Joined and (change := _as_change(cond, yes, no)):
        return merge(*change, no)
    if type(no) is _Joined and (change := _as_change(cond.negation, no, yes)):
        return merge(*change, yes)
    return _join([(cond, yes), (cond.negation, no)])


def _as_change(cond: Truth, new: _Joined, old: Value) -> Entry | None:
    """If `new` is a join of `old` and another record: the other, and when `cond` leads to it."""
    if len(new.options) == 2:
        (inner, one), (_, other) = new.options
        # A test of an integer narrows its range in the join, and would not as part of another test.
        if (one is old or other is old) and not (_is_bound(cond) or _is_bound(inner)):
            return (and_(cond, inner), one) if other is old else (and_(cond, not_(inner)), other)
    return None


def _is_bound(cond: Truth) -> bool:
    return isinstance(cond, Cond) and terms.threshold(cond) is not None


def select(options: Sequence[Entry]) -> Value:
    """The value whose condition holds. No two of the conditions hold together."""
    groups: dict[Hashable, tuple[Value, list[Truth]]] = {}
    for cond, value in options:
        if cond is True:
            return value
        if cond is not False:
            groups.setdefault(key(value), (value, []))[1].append(cond)
    if not groups:
        raise Raised
    if len(groups) == 1:
        return next(iter(groups.values()))[0]
    if len(groups) == 2:
        (one, ours), (other, theirs) = groups.values()
        cond = any_(ours) if len(ours) <= len(theirs) else not_(any_(theirs))
        return merge(cond, one, other)
    found = [(any_(conds), value) for value, conds in groups.values()]
    sure = [value for cond, value in found if cond is True]
    return sure[0] if sure else _join(found)


def update(cond: Truth, new: Value, old: Value, current: Value) -> Value:
    """`current`, with the changes from `old` to `new` made if the condition holds.

    Wherever the condition holds, `old` must equal `current`.
    """
    if new is old:
        return current
    if old is not current and cond is not True:
        if type(new) is _Joined and (change := _as_change(cond, new, old)):
            return update(*change, old, current)
        three = new, old, current
        if all(isinstance(v, Record) and v.kind is new.kind for v in three):
            parts = [v.fields for v in three]
            return record(new.kind, {n: update(cond, *[p[n] for p in parts]) for n in new.fields})
        if all(isinstance(v, Items) and v.is_fixed and v.kind is tuple for v in three) and (
            len({len(v.entries) for v in three}) == 1
        ):
            columns = zip(*[v.entries for v in three], strict=True)
            return fixed(tuple, [update(cond, a[1], b[1], c[1]) for a, b, c in columns])
    return merge(cond, new, current)


def key(value: Value) -> Hashable:
    """Equal for two values only if nothing can tell them apart."""
    kind: type = type(value)
    if kind is int or kind is str or kind is bool:
        return kind, value
    if isinstance(value, tuple):
        return (kind, *map(key, value)) if is_sequence_class(kind) else id(value)
    if kind is frozenset:
        return kind, frozenset(map(key, value))
    if isinstance(value, Task | Action) and (names := field_names(kind)) is not None:
        return kind, *[key(getattr(value, name)) for name in names]
    return id(value)


def _join(options: Sequence[Entry]) -> Value:
    """As `select`, of two or more options that are all possible."""
    kinds = {type(value) for _, value in options}
    if kinds <= {int, Int}:
        return terms.select(options)
    if kinds <= {bool, Cond}:
        return _truth(options)
    if kinds <= _WITH_PARTS and len({value.kind for _, value in options}) == 1:
        first = options[0][1]
        if isinstance(first, Record) and kinds <= {Record, _Joined}:
            return _fields(options)
        if first.kind in (tuple, list):
            return _sequences(first.kind, options)
    if Opaque in kinds:
        return next(value for _, value in options if isinstance(value, Opaque))
    flat = [(cond, inner, each) for cond, value in options for inner, each in options_of(value)]
    are_names = all(type(each) is str or each is None for _, _, each in flat)
    whole = None if are_names else _kept_whole([each for _, _, each in flat])
    families: dict[Hashable, list[tuple[Truth, Truth, Value]]] = {}
    for member in flat:
        each = member[2]
        family = each if whole is None else ("just", key(each)) if whole(each) else _family(each)
        families.setdefault(family, []).append(member)
    joined: list[Entry] = []
    for family, members in families.items():
        if len(options) == len(members) == 2 and members[0][0] is not members[1][0]:
            there = _truth([(cond, inner) for cond, inner, _ in members])
        else:
            there = any_([and_(cond, inner) for cond, inner, _ in members])
        if there is False:
            continue
        if len(members) > 1 and isinstance(family, type):
            found = [(and_(cond, inner), each) for cond, inner, each in members]
            joined += [(and_(there, c), v) for c, v in options_of(_alike(found, members[0][2]))]
        else:
            joined.append((there, members[0][2]))
    return joined[0][1] if len(joined) == 1 else Union(joined)


_WITH_PARTS: Final = {Record, _Joined, Items, Bag, Row}


def _truth(options: Sequence[Entry]) -> Truth:
    if len(options) == 2:
        return terms.either(options[0][0], options[0][1], options[1][1])
    return any_([and_(cond, value) for cond, value in options])


def _family(value: Value) -> Hashable:
    return {Int: int, Cond: bool}.get(type(value)) or kind_of(value)


def _kept_whole(values: Sequence[Value]) -> Callable[[Value], bool]:
    """A test for those of these values that stay as they are, side by side in a union."""
    opened = {_family(value) for value in values if _can_open(value)}
    if sum(type(value) is tuple for value in values) > _MOST_TUPLES:
        opened.add(tuple)

    def whole(value: Value) -> bool:
        kind = _family(value)
        if kind in (int, bool):
            return False
        if isinstance(value, Symbolic):
            return not _can_open(value)
        if kind in (tuple, list):
            return kind not in opened and not any(map(_has_parts, value[:1]))
        return kind not in opened and not _has_parts(value)

    return whole


def _can_open(value: Value) -> bool:
    """Whether this is a symbolic value that is joined part by part."""
    if isinstance(value, Items):
        return value.kind in (tuple, list)
    return isinstance(value, Record | Bag | Row | Dict)


def _has_parts(value: Value) -> bool:
    """Whether a plain value is better joined field by field. Tasks and actions are not."""
    return not isinstance(value, Task | Action) and bool(field_names(kind_of(value)))


def _alike(options: Sequence[Entry], first: Value) -> Value:
    """Joins values of one class."""
    options = [option for option in options if option[0] is not False]
    if len(options) < 2:
        return options[0][1] if options else first
    kind = _family(first)
    if kind in (int, bool):
        return select(options)
    if kind in (tuple, list):
        return _sequences(kind_of(first), options)
    if issubclass(kind_of(first), dict):
        rows_ = [(c, [(there, (k, v)) for there, k, v in dict_entries(d)]) for c, d in options]
        aligned = align(rows_, lambda pair: key(pair[0]))
        return dictionary(
            kind_of(first),
            [
                (there, found[0][1][0], select([(c, v) for c, (_, v) in found]))
                for there, found in aligned
            ],
        )
    return _fields(options)


def _fields(options: Sequence[Entry]) -> Value:
    slots = [
        getattr(value, "slot", None) if isinstance(value, Record) else None for _, value in options
    ]
    if (first := slots[0]) and all(slot and slot[0] is first[0] for slot in slots):
        row, taken = first[0], list[Truth]([False] * first[0].room)
        for cond, value in options:
            taken[value.slot[1]] = terms.or_(taken[value.slot[1]], cond)
        return row.value(rows.drawn(row, taken))
    if any(isinstance(value, Record) for _, value in options):
        return _Joined(kind_of(options[0][1]), options)
    parts = [(cond, fields_of(value)) for cond, value in options]
    if len(parts) == 2:
        (cond, one), (_, other) = parts
        fields = {name: merge(cond, value, other[name]) for name, value in one.items()}
    else:
        fields = {name: select([(c, each[name]) for c, each in parts]) for name in parts[0][1]}
    return record(kind_of(options[0][1]), fields)


def _sequences(kind: type, options: Sequence[Entry]) -> Value:
    values = [value for _, value in options]
    graph = next((cond.graph for cond, _ in options if isinstance(cond, Cond)), None)
    if graph is None:
        return values[0]
    if all(
        type(value) is Row and value.is_pile and value.card is values[0].card for value in values
    ):
        return piles.as_kind(kind, rows.select(options))
    has_pile = any(isinstance(value, Bag | Row) for value in values)
    if not has_pile and all(not isinstance(value, Items) or value.is_fixed for value in values):
        lists = [(cond, [item for _, item in entries(value)]) for cond, value in options]
        length = len(lists[0][1])
        if all(len(each) == length for _, each in lists):
            if len(lists) == 2:
                (cond, one), (_, other) = lists
                return fixed(kind, [merge(cond, a, b) for a, b in zip(one, other, strict=True)])
            return fixed(kind, [select([(c, each[n]) for c, each in lists]) for n in range(length)])
    if (has_pile or all(map(_holds_cards, values))) and all(map(piles.is_sorted, values)):
        as_piles = [(cond, piles.as_pile(graph, value)) for cond, value in options]
        if len({piles.sort_of(pile) for _, pile in as_piles if pile is not None}) < 2:
            return piles.as_kind(kind, piles.select(as_piles))
    return side_by_side(kind, options)


def _holds_cards(value: Value) -> bool:
    return all(rows.as_card(item) for _, item in entries(value))


def side_by_side(kind: type, options: Sequence[Entry]) -> Value:
    """One sequence that holds each of these in its order. They share what they have in common."""
    knows = min(getattr(value, "knows", Knows.ORDER) for _, value in options)
    aligned = align([(cond, entries(value)) for cond, value in options], key)
    return sequence(kind, [(there, found[0][1]) for there, found in aligned], knows)


def entries(value: Value) -> Sequence[Entry]:
    """The entries of a tuple or a list, in order."""
    if isinstance(value, Items):
        return value.entries
    if isinstance(value, Bag):
        return piles.bag_entries(value)
    if isinstance(value, Row):
        return rows.in_order(value).entries()
    return [(True, item) for item in value]


def dict_entries(value: Value) -> Sequence[tuple[Truth, Hashable, Value]]:
    return value.entries if isinstance(value, Dict) else [(True, k, v) for k, v in value.items()]


def align(
    options: Sequence[tuple[Truth, Sequence[Entry]]], by: Any
) -> list[tuple[Truth, list[Entry]]]:
    """Lines up sequences on their common items. Gives each line's condition, and its items."""
    lines: list[tuple[Hashable, list[tuple[Truth, Truth, Value]]]] = []
    for cond, items in options:
        new = [(by(item), [(cond, there, item)]) for there, item in items]
        lines = list(_interleave(lines, new))
    found = []
    for _, members in lines:
        if len(members) == len(options):
            same = all(there is members[0][1] for _, there, _ in members)
            there = members[0][1] if same else _truth([(c, inner) for c, inner, _ in members])
        else:
            there = any_([and_(cond, inner) for cond, inner, _ in members])
        found.append((there, [(cond, item) for cond, _, item in members]))
    return found


def _interleave(old: list[Any], new: list[Any]) -> Iterator[Any]:
    start = 0
    while start < min(len(old), len(new)) and old[start][0] == new[start][0]:
        yield old[start][0], old[start][1] + new[start][1]
        start += 1
    old, new = old[start:], new[start:]
    blocks: Sequence[tuple[int, int, int]] = [(len(old), len(new), 0)]
    if old and new:
        names = [line[0] for line in old], [line[0] for line in new]
        blocks = SequenceMatcher(None, *names, autojunk=False).get_matching_blocks()
    i = j = 0
    for a, b, size in blocks:
        yield from (*old[i:a], *new[j:b])
        i, j = a + size, b + size
        yield from ((x[0], x[1] + y[1]) for x, y in zip(old[a:i], new[b:j], strict=True))
