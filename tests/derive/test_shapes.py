"""A shape has just its values: each comes back from its bits, and any other is a misfit."""

from itertools import combinations_with_replacement, permutations, product

import pytest

from mermaid_rules.core.state import each
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.ship.actions import Cheese
from mermaid_rules.verify.derive import calls, merging, terms
from mermaid_rules.verify.derive.cycles import picks_of
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.shapes import (
    Between,
    Each,
    Fields,
    Hand,
    Just,
    Keyed,
    OneOf,
    Pile,
    Subset,
)
from mermaid_rules.verify.derive.unlisted import Unlisted, offered
from mermaid_rules.verify.derive.values import NotDerivable


def tuples(items, lengths, how=lambda items, n: product(items, repeat=n)):
    return [each for n in lengths for each in how(items, n)]


CASES = {
    "just": (Just(()), [()], [(1,)]),
    "between": (Between(2, 4), [2, 3, 4], [1, 5]),
    "one of": (OneOf("abc"), ["a", "b", "c"], ["d"]),
    "fields": (Fields(Cheese, {"value": Between(0, 1)}), [Cheese(0), Cheese(1)], [Cheese(2)]),
    "subset": (
        Subset(("b", "a")),
        [(), ("b",), ("a",), ("b", "a")],
        [("a", "b"), ("a", "a"), ("c",)],
    ),
    "keyed": (
        Keyed(FrozenDict, ("a", "b"), Between(1, 2)),
        [
            FrozenDict(zip(k, v, strict=True))
            for k in ("", "a", "b", "ab")
            for v in tuples((1, 2), [len(k)])
        ],
        [FrozenDict(b=1, a=1), FrozenDict(a=3), FrozenDict(c=1)],
    ),
    "each": (Each(OneOf(("a", "b")), 1, 2), tuples("ab", (1, 2)), [(), ("a",) * 3, ("a", "c")]),
    "pile": (
        Pile({1: 2, 3: 1}),
        [(), (1,), (3,), (1, 1), (1, 3), (1, 1, 3)],
        [(3, 1), (3, 3), (2,)],
    ),
    "hand": (
        Hand(Between(1, 3), 0, 2),
        tuples((1, 2, 3), range(3), combinations_with_replacement),
        [(2, 1), (1, 1, 1), (4,), (0, 1)],
    ),
}
every_shape = pytest.mark.parametrize(("shape", "inside", "outside"), CASES.values(), ids=CASES)


def run_with(arbitrary, bits):
    return Playthrough({p: {int(bit)} for p, bit in zip(picks_of(arbitrary), bits, strict=True)})


@every_shape
def test_an_arbitrary_value_is_any_of_the_shapes_and_no_other(shape, inside, outside):
    arbitrary = shape.arbitrary(Machine().graph)
    ways = product((0, 1), repeat=len(arbitrary.bits))
    assert {read(run_with(arbitrary, bits), arbitrary.value) for bits in ways} == set(inside)


@every_shape
def test_a_value_comes_back_from_its_bits_or_else_is_a_misfit(shape, inside, outside):
    """Each is tried by itself, and as one of two that differ by game."""
    for value, other in [
        *permutations([*inside, *outside], 2),
        *((v, v) for v in inside + outside),
    ]:
        m = Machine()
        arbitrary = shape.arbitrary(m.graph)
        fitted = shape.fit(m, merging.merge(terms.free(m.graph), other, value))
        run = Playthrough({})
        assert run.holds(fitted.misfit) == (not any(value is each for each in inside))
        if not run.holds(fitted.misfit):
            again = run_with(arbitrary, map(run.holds, fitted.bits))
            assert read(run, fitted.value) == read(again, arbitrary.value) == value


@pytest.mark.parametrize(
    ("shape", "value"),
    [(Between(0, 1), True), (Subset((1,)), [1]), (Keyed(FrozenDict, (), Just(1)), {})],
)
def test_a_value_of_another_type_is_refused(shape, value):
    with pytest.raises(NotDerivable):
        shape.fit(Machine(), value)


def test_unlisted_options_may_be_any_of_their_shape():
    m = Machine()
    (entry,) = offered(m, calls.call(m, each, [Cheese, Unlisted(Between(3, 5))])).entries
    value = entry[1].fields["value"]
    assert (entry[0], entry[1].kind, value.least, value.most) == (True, Cheese, 3, 5)


@pytest.mark.parametrize(
    "use",
    [
        lambda pile: len(pile),
        lambda pile: pile[0],
        lambda pile: 3 in pile,
        lambda pile: pile == (3,),
        lambda pile: [card for card in pile],  # noqa: C416
        lambda pile: pile.count(3),
        lambda pile: isinstance(pile, tuple),
    ],
)
def test_an_unlisted_collection_cannot_be_looked_into(use):
    with pytest.raises(NotDerivable):
        calls.call(Machine(), use, [Unlisted(Between(3, 5))])
