"""The forms that a field of a state may take, such as a number in a range or a subset in order.

A shape gives an arbitrary value, made of free bits. It also gives the bits that stand for a value
which the rules have worked out, and the condition under which no bits do. That is a misfit, and
whoever uses a shape must prove that it never comes about.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from typing import Any, NamedTuple

from attrs import frozen

from mermaid_rules.verify.derive import calls, merging, piles, sequences, terms
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.operators import equal
from mermaid_rules.verify.derive.terms import Graph, Int, Num, Truth, and_, any_, at_least, not_
from mermaid_rules.verify.derive.values import (
    Bag,
    Entry,
    NotDerivable,
    Value,
    describe,
    dictionary,
    fixed,
    kind_of,
    options_of,
    record,
    sequence,
)


class Coded(NamedTuple):
    """A value in the form of a shape, and its bits. Neither means anything in a misfit."""

    value: Value
    bits: Sequence[Truth]
    misfit: Truth = False


class Shape(ABC):
    """A set of values. Those of one shape all have the same number of bits."""

    @abstractmethod
    def arbitrary(self, graph: Graph) -> Coded:
        """A value that may be any of the set. Each of its bits is a `terms.free` one."""

    @abstractmethod
    def fit(self, m: Machine, value: Value) -> Coded:
        """The same value, with the bits for which `arbitrary` is that value."""


@frozen
class Just(Shape):
    """One value."""

    value: Value

    def arbitrary(self, graph: Graph) -> Coded:
        return Coded(self.value, ())

    def fit(self, m: Machine, value: Value) -> Coded:
        return Coded(self.value, (), not_(equal(m, value, self.value)))


@frozen
class Between(Shape):
    """An integer from `least` to `most`."""

    least: int
    most: int

    def arbitrary(self, graph: Graph) -> Coded:
        number = terms.between(graph, self.least, self.most)
        return Coded(number, self._bits(number))

    def fit(self, m: Machine, value: Value) -> Coded:
        if type(value) not in (int, Int):
            raise NotDerivable(f"a {describe(value)} where a shape has an int")
        outside = terms.or_(not_(at_least(value, self.least)), at_least(value, self.most + 1))
        inside = terms.lesser(terms.greater(value, self.least), self.most)
        return Coded(inside, self._bits(value), outside)

    def _bits(self, number: Num) -> list[Truth]:
        return [at_least(number, n + 1) for n in range(self.least, self.most)]


@frozen
class OneOf(Shape):
    """One of some plain values, which all differ."""

    options: Sequence[Any]

    def arbitrary(self, graph: Graph) -> Coded:
        bits, none = list[Truth](), terms.all_(())
        for _ in self.options[1:]:
            bits.append(terms.free(graph, none))
            none = and_(none, not_(bits[-1]))
        return Coded(merging.select(list(zip([*bits, none], self.options, strict=True))), bits)

    def fit(self, m: Machine, value: Value) -> Coded:
        if (cases := piles.cases(value)) is None:
            found = [equal(m, value, option) for option in self.options]
            return Coded(value, found[:-1], not_(any_(found)))
        found = [any_([c for c, plain in cases if plain == option]) for option in self.options]
        return Coded(value, found[:-1], _stray(cases, self.options))


@frozen(eq=False)
class Fields(Shape):
    """A record of some `kind`, with a shape for each field."""

    kind: type
    shapes: Mapping[str, Shape]

    def arbitrary(self, graph: Graph) -> Coded:
        return self._of({name: shape.arbitrary(graph) for name, shape in self.shapes.items()})

    def fit(self, m: Machine, value: Value) -> Coded:
        _expect(value, self.kind)
        fields = {name: calls.attribute(m, value, name) for name in self.shapes}
        return self._of({name: shape.fit(m, fields[name]) for name, shape in self.shapes.items()})

    def _of(self, parts: Mapping[str, Coded]) -> Coded:
        fields = {name: part.value for name, part in parts.items()}
        return _whole(record(self.kind, fields), list(parts.values()))


@frozen
class Places(Shape):
    """A tuple of a fixed length, with a shape for each place."""

    shapes: Sequence[Shape]

    def arbitrary(self, graph: Graph) -> Coded:
        return self._of([shape.arbitrary(graph) for shape in self.shapes])

    def fit(self, m: Machine, value: Value) -> Coded:
        found = sequences.numbered(_entries(m, value))
        wrong_length = not_(terms.equals(sequences.size(m, value), len(self.shapes)))
        parts = [_fit_one(m, shape, _at(found, n)) for n, shape in enumerate(self.shapes)]
        whole = self._of(parts)
        return whole._replace(misfit=terms.or_(whole.misfit, wrong_length))

    def _of(self, parts: Sequence[Coded]) -> Coded:
        return _whole(fixed(tuple, [part.value for part in parts]), parts)


@frozen
class Subset(Shape):
    """A tuple of some of these plain values, each once at most, and in this order."""

    members: Sequence[Any]

    def arbitrary(self, graph: Graph) -> Coded:
        return self._of([terms.free(graph) for _ in self.members])

    def fit(self, m: Machine, value: Value) -> Coded:
        found = sequences.plain_entries(_entries(m, value))
        bits = [any_([cond for cond, item in found if item == each]) for each in self.members]
        ranked = [(cond, self.members.index(item)) for cond, item in found if item in self.members]
        misfit = terms.or_(_stray(found, self.members), _any_pair(ranked, lambda a, b: a >= b))
        return self._of(bits)._replace(misfit=misfit)

    def _of(self, bits: Sequence[Truth]) -> Coded:
        return Coded(sequence(tuple, zip(bits, self.members, strict=True)), bits)


@frozen
class Keyed(Shape):
    """A dict of some `kind`, whose keys are a `Subset` of these."""

    kind: type
    keys: Sequence[Any]
    item: Shape

    def arbitrary(self, graph: Graph) -> Coded:
        keys = Subset(self.keys).arbitrary(graph)
        items = [self.item.arbitrary(graph) for _ in self.keys]
        return self._of(keys, items)

    def fit(self, m: Machine, value: Value) -> Coded:
        _expect(value, self.kind)
        entries = [
            (and_(cond, there), key, item)
            for cond, option in options_of(value)
            for there, key, item in merging.dict_entries(option)
        ]
        keys = Subset(self.keys).fit(m, sequence(tuple, [(c, key) for c, key, _ in entries]))
        found = [[(c, item) for c, key, item in entries if key == each] for each in self.keys]
        return self._of(keys, [_fit_one(m, self.item, options) for options in found])

    def _of(self, keys: Coded, items: Sequence[Coded]) -> Coded:
        entries = zip(keys.bits, self.keys, [item.value for item in items], strict=True)
        return _whole(dictionary(self.kind, entries), [keys, *items])


@frozen
class Each(Shape):
    """A tuple of `least` to `most` items of one shape, in any order."""

    item: Shape
    least: int
    most: int

    def arbitrary(self, graph: Graph) -> Coded:
        size = Between(self.least, self.most).arbitrary(graph)
        return self._of(size, [self.item.arbitrary(graph) for _ in range(self.most)])

    def fit(self, m: Machine, value: Value) -> Coded:
        found = sequences.numbered(_entries(m, value))
        size = Between(self.least, self.most).fit(m, sequences.size(m, value))
        return self._of(size, [_fit_one(m, self.item, _at(found, n)) for n in range(self.most)])

    def _of(self, size: Coded, items: Sequence[Coded]) -> Coded:
        entries = [(at_least(size.value, n + 1), item.value) for n, item in enumerate(items)]
        return _whole(sequence(tuple, entries), [size, *items])


@frozen
class Pile(Shape):
    """A sorted tuple with at most so many copies of each plain value. Its bits count them."""

    copies: Mapping[Any, int]

    def arbitrary(self, graph: Graph) -> Coded:
        parts = [Between(0, most).arbitrary(graph) for most in self.copies.values()]
        counts = {card: part.value for card, part in zip(self.copies, parts, strict=True)}
        return _whole(piles.as_kind(tuple, Bag(tuple, counts, terms.total(counts.values()))), parts)

    def fit(self, m: Machine, value: Value) -> Coded:
        bag, misfit = _bag(m, value, tuple(self.copies))
        parts = [Between(0, n).fit(m, bag.counts.get(card, 0)) for card, n in self.copies.items()]
        return _whole(value, [*parts, Coded(None, (), misfit)])


@frozen
class Hand(Shape):
    """A sorted tuple of `least` to `most` integers. Its bits list them, as suits a few of many."""

    item: Between
    least: int
    most: int

    def arbitrary(self, graph: Graph) -> Coded:
        listed = Each(self.item, self.least, self.most).arbitrary(graph)
        return Coded(piles.as_kind(tuple, piles.as_pile(graph, listed.value)), listed.bits)

    def fit(self, m: Machine, value: Value) -> Coded:
        values = range(self.item.least, self.item.most + 1)
        bag, misfit = _bag(m, value, values)
        size = Between(self.least, self.most).fit(m, bag.size)
        below = list(accumulate([bag.counts.get(each, 0) for each in values[:-1]], terms.add))
        entries, bits = list[Entry](), list[Truth]()
        for n in range(self.most):
            steps = [not_(at_least(lower, n + 1)) for lower in below]
            cases = [and_(this, not_(more)) for this, more in pairwise([True, *steps, False])]
            entries.append(
                (at_least(size.value, n + 1), terms.select(zip(cases, values, strict=True)))
            )
            bits += steps
        return _whole(sequence(tuple, entries), [size, Coded(None, bits, misfit)])


def _whole(value: Value, parts: Sequence[Coded]) -> Coded:
    bits = [bit for part in parts for bit in part.bits]
    return Coded(value, bits, any_([part.misfit for part in parts]))


def _at(numbered: Sequence[tuple[Truth, Num, Value]], place: int) -> list[Entry]:
    """Each item of a sequence, with whether it is the one at a place."""
    return [(and_(cond, terms.equals(index, place)), item) for cond, index, item in numbered]


def _fit_one(m: Machine, shape: Shape, options: Sequence[Entry]) -> Coded:
    """Fits whichever option is there. Where none is, every bit is false."""
    if (there := any_([cond for cond, _ in options])) is False:
        unused = shape.arbitrary(m.graph)
        return Coded(unused.value, [False] * len(unused.bits))
    value, bits, misfit = shape.fit(m, merging.select(options))
    return Coded(value, [and_(there, bit) for bit in bits], and_(there, misfit))


def _expect(value: Value, kind: type) -> None:
    if any(kind_of(option) is not kind for _, option in options_of(value)):
        raise NotDerivable(f"a {describe(value)} where a shape has a {kind.__name__}")


def _entries(m: Machine, value: Value) -> Sequence[Entry]:
    _expect(value, tuple)
    return sequences.items(m, value).entries


def _stray(entries: Sequence[Entry], allowed: Sequence[Any]) -> Truth:
    return any_([cond for cond, plain in entries if plain not in allowed])


def _any_pair(entries: Sequence[Entry], test: Callable[[Any, Any], bool]) -> Truth:
    """Whether some item and a later one pass a test."""
    return any_([and_(c, d) for (c, a), (d, b) in combinations(entries, 2) if test(a, b)])


def _bag(m: Machine, value: Value, allowed: Sequence[Any]) -> tuple[Bag, Truth]:
    """A tuple's items, and whether they are out of order or one is not allowed."""
    entries, disorder = _entries(m, value), terms.any_(())
    if not all(piles.is_sorted(option) for _, option in options_of(value)):
        disorder = _any_pair(sequences.plain_entries(entries), lambda a, b: a > b)
    bag = piles.as_pile(m.graph, value)
    if bag is None:
        return Bag(tuple, {}, 0), False
    if not isinstance(bag, Bag):
        raise NotDerivable("a pile of records in a shape")
    held = [(at_least(copies, 1), card) for card, copies in bag.counts.items()]
    return bag, terms.or_(disorder, _stray(held, allowed))
