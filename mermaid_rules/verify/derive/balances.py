"""Tells when two large sums of cards are equal, without adding either up.

A sum is taken apart into unknowns, such as how many cards of one pile show a 2, each with a small
factor. Two sums are equal if their factors are. The only facts used are those of Python's tuples:
joining piles adds their counts, taking a card out lowers one, sorting changes none, and a slice has
the cards before its end less those before its start.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.rows import Card, Row
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Num, Truth, not_


class _Test(NamedTuple):
    """Which cards count: those with a field in a range."""

    field: int
    low: int
    high: int

    def of(self, card: Card) -> Truth:
        shown = card[self.field]
        return terms.and_(terms.at_least(shown, self.low), terms.reaches(self.high, shown))


class _Cards(NamedTuple):
    """How many of the first so many slots of a row pass a test."""

    row: Row
    slots: Num
    test: _Test


_Sum: TypeAlias = dict[Int | _Cards | None, Num]
"""The factor of each unknown. That of `None` is added as it is."""


class Balances:
    """The sums over the rows that have been made in a graph, and those that it was given."""

    def __init__(self, graph: Graph, given: Iterable[Row]) -> None:
        known = graph.known.items()
        self._made: dict[Row, Any] = {row: key for key, row in known if isinstance(row, Row)}
        self._slots = {
            shown: (row, index, field)
            for row in (*given, *self._made)
            for index in range(row.room)
            for field, shown in enumerate(row.slot(index))
            if isinstance(shown, Int)
        }
        self._sum: Callable[[Num], _Sum] = cache(self._taken_apart)
        self._tally: Callable[[Row, _Test], _Sum] = cache(self._counted)
        self._shown = cache(self._about_a_slot)

    def equal(self, one: Num, other: Num) -> Truth:
        """A condition under which two sums are equal."""
        ours, theirs = self._sum(one), self._sum(other)
        return terms.all_(
            terms.or_(terms.equals(ours.get(each, 0), theirs.get(each, 0)), _is_nil(each))
            for each in ours | theirs
        )

    def _taken_apart(self, number: Num) -> _Sum:
        parts: list[_Sum] = []
        groups: dict[tuple[Row, _Test, tuple[Cond, ...]], Counter[int]] = {}
        waiting = [number]
        while waiting:
            x = waiting.pop()
            if not isinstance(x, Int) or (x.most - x.least == 1 and x.op != "cases"):
                parts.append({None: x})
            elif x.op in ("add", "shift"):
                waiting += x.args
            elif x.op == "later" and not x.args.is_card:
                waiting.append(x.args.term)
            elif x.op == "cases" and (shown := self._shown(x)):
                groups.setdefault(shown[1:], Counter())[shown[0]] += 1
            else:
                parts.append(self._piece(x))
        parts += [self._group(*key, slots) for key, slots in groups.items()]
        return _total(parts)

    def _piece(self, x: Int) -> _Sum:
        if x.op == "choose":
            cond, yes, no = x.args
            return _select([(cond, self._sum(yes)), (not_(cond), self._sum(no))])
        if x.op == "select":
            return _select([(cond, self._sum(value)) for cond, value in x.args])
        if x.op == "fewer":
            taken = terms.count(terms.and_(x.args[1], terms.at_least(x.args[0], 1)))
            if terms.least(x.args[0]) >= 0:
                return _total([self._sum(x.args[0]), {None: terms.negate(taken)}])
        return {None: x} if x.op == "cases" else {x: 1}

    def _about_a_slot(self, x: Int) -> tuple[int, Row, _Test, tuple[Cond, ...]] | None:
        """If this counts one slot's card: the slot, its row, the test, and what else must hold."""
        (cond, value), (other, otherwise), *more = x.args
        if more or (value, otherwise) != (1, 0) or other is not not_(cond):
            return None
        parts = _conjuncts(cond)
        bounds = {p: t for p in parts if (t := terms.threshold(p)) and t[0] in self._slots}
        if len({shown for shown, _ in bounds.values()}) != 1:
            return None
        shown = next(iter(bounds.values()))[0]
        row, index, field = self._slots[shown]
        low = max([shown.least, *[n for p, (_, n) in bounds.items() if p.op != "not"]])
        high = min([shown.most, *[n - 1 for p, (_, n) in bounds.items() if p.op == "not"]])
        there = _conjuncts(terms.at_least(row.size, index + 1))
        if not there.keys() <= parts.keys():
            return None
        guard = tuple([part for part in parts if part not in bounds and part not in there])
        return index, row, _Test(field, low, high), guard

    def _group(self, row: Row, test: _Test, guard: Sequence[Cond], slots: Counter[int]) -> _Sum:
        """Some slots of a row: as the whole row, if they are most of it, and what is left over."""
        is_whole, when = 2 * len(slots) > row.room, terms.all_(guard)
        parts = [_select([(when, self._tally(row, test)), (not_(when), {})])] if is_whole else []
        for index in range(row.room):
            if more := slots[index] - is_whole:
                counts = [when, terms.at_least(row.size, index + 1), test.of(row.slot(index))]
                parts.append({None: terms.choose(terms.all_(counts), more, 0)})
        return _total(parts)

    def _counted(self, row: Row, test: _Test) -> _Sum:
        low, high, _, _ = row.spans[test.field]
        match self._made.get(row):
            case ("single", there, _, card):
                return {None: terms.count(terms.and_(there, test.of(card)))}
            case ("joined", one, other):
                return _total([self._tally(one, test), self._tally(other, test)])
            case ("without", whole, card, _):
                taken = terms.negate(terms.count(test.of(card)))
                return _total([self._tally(whole, test), {None: taken}])
            case ("select", options):
                return _select([(c, {} if r is None else self._tally(r, test)) for c, r in options])
            case ("in order", whole, _):
                return self._tally(whole, test)
            case ("changed", whole, size, _, _) if size is whole.size:
                return self._tally(whole, test)
            case ("part", whole, start, size):
                before = self._first(whole, start, test)
                upto = self._first(whole, terms.add(start, size), test)
                return _total([upto, {each: terms.negate(n) for each, n in before.items()}])
        if high < test.low or low > test.high:
            return {}
        if row.room == 1:
            return {
                None: terms.count(terms.and_(terms.at_least(row.size, 1), test.of(row.slot(0))))
            }
        return {_Cards(row, row.size, test): 1}

    def _first(self, row: Row, slots: Num, test: _Test) -> _Sum:
        """As `_counted`, of only the first so many cards."""
        whole = terms.reaches(slots, row.size)
        some: _Sum = {_Cards(row, n, test): terms.count(c) for c, n in terms.cases(slots) if n > 0}
        return _select([(whole, self._tally(row, test)), (not_(whole), some)])


def _is_of_cards(number: Num) -> bool:
    """Whether some part of a sum is left until it is needed, as a count over many cards is."""
    waiting = [number]
    while waiting:
        if isinstance(x := waiting.pop(), Int):
            if x.op == "later" and not x.args.is_card:
                return True
            waiting += x.args if x.op in ("add", "shift") else ()
    return False


def compared(cond: Truth) -> dict[Int, list[int]]:
    """The sums of cards that a condition compares, in order, each with the bounds tested."""
    found: dict[Int, list[int]] = {}
    seen, waiting = set(), [cond]
    while waiting:
        if isinstance(each := waiting.pop(), Cond) and each not in seen:
            seen.add(each)
            if each.op in ("and", "not"):
                waiting += each.args or [each.negation]
            elif each.op == "at_least" and _is_of_cards(each.args[0]):
                found.setdefault(each.args[0], []).append(each.args[1])
    return found


def _is_nil(unknown: Int | _Cards | None) -> Truth:
    if isinstance(unknown, _Cards):
        return not_(terms.at_least(unknown.slots, 1))
    return unknown is not None and terms.equals(unknown, 0)


def _conjuncts(cond: Truth) -> dict[Cond, None]:
    if not isinstance(cond, Cond):
        return {}
    if cond.op != "and":
        return {cond: None}
    return {each: None for part in cond.args for each in _conjuncts(part)}


def _total(parts: Iterable[_Sum]) -> _Sum:
    found: _Sum = {}
    for part in parts:
        for unknown, factor in part.items():
            found[unknown] = terms.add(found.get(unknown, 0), factor)
    return found


def _select(options: Sequence[tuple[Truth, _Sum]]) -> _Sum:
    unknowns = {unknown: None for _, each in options for unknown in each}
    return {u: terms.select([(cond, each.get(u, 0)) for cond, each in options]) for u in unknowns}
