"""Piles that are changed, cut short and chosen between, many times over, on a few conditions.

The derivation simplifies a pile under the condition on which it is chosen. That only comes into
play where a program tests the same thing again, which the other written programs seldom do.
"""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from mermaid_rules.verify.derive import calls, rows
from mermaid_rules.verify.derive.lowering import Playthrough
from tests.derive.comparing import Derived, effort, program

CHANGES = (
    "plus({x}, Card({n}))",
    "plus({x}, Card({n})) if {c} else plus({x}, Card(6))",
    "plus({x}, Card(a), Card({n}))",
    "minus({x}, Card(1)) if Card(1) in {x} else {x}",
    "minus({x}, {x}[-1]) if {x} else {y}",
    "{x} if {c} else {y}",
    "{y} if {c} else {x}",
    "{x} if {c} else cards",
    "{x} if {c} else ()",
    "{x} if len({x}) < {n} else ()",
    "{x} if len({x}) < {n} and {c} else {y}",
    "tuple(sorted({x}[:{n}]))",
)
CONDITIONS = ("p", "p", "p", "not p", "b", "p and b", "len(cards) < 2")


def pile_program(random):
    """Each pile is made of the one before it, `x`, and of any earlier one, `y`."""
    names, lines = ["cards"], []
    for index in range(random.randint(3, 7)):
        holes = {"x": names[-1], "y": random.choice(names), "n": random.randint(2, 3)}
        change = random.choice(CHANGES).format(c=random.choice(CONDITIONS), **holes)
        names.append(f"pile{index}")
        lines.append(f"{names[-1]} = {change}")
    chosen = ", ".join(f"{name} if p else cards" for name in names[2:])
    return program("\n".join([*lines, f"return {chosen}"]))


def test_a_chain_of_changes_agrees_with_python():
    @effort(12)
    @given(st.randoms(use_true_random=True).map(pile_program))
    def agrees(source):
        assert Derived(source).compare() == 1

    agrees()


def test_a_pile_that_was_cut_short_does_not_stand_in_for_the_one_that_it_grew_from():
    body = """\
x = plus(cards, Card(5)) if p else plus(cards, Card(6))
x = x if len(x) < 2 else ()
y = x if p else cards
y = y if b else ()
return y if p else cards"""
    assert Derived(program(body)).compare() == 1


def test_a_row_has_the_cards_of_the_row_that_it_grew_from_whatever_its_own_size():
    """One is read in place of the other, so this must hold where the row itself is not chosen."""
    derived = Derived(program("return cards, plus((), Card(5)), b, int(p)"))
    cards, five, *sizes = calls.unpacked(derived.machine, derived.value, 4)
    five = rows.single(cards.graph, True, cards.card, five[0])
    made = [cards]
    for _ in range(3):
        made += [rows.joined(row, five) for row in made] + [
            rows.changed(row, size, True) for row in made for size in (*sizes, cards.size)
        ]
    grown = {row for row in made if row.grown_from is not None}
    assert len(grown) > 10
    for case in product(*[range(len(pick.options)) for pick in derived.picks]):
        run = Playthrough({pick: {n} for pick, n in zip(derived.picks, case, strict=True)})
        for row in grown:
            for index in range(run.number(row.grown_from.size)):
                own, first = row.slot(index), row.grown_from.slot(index)
                assert [*map(run.number, own)] == [*map(run.number, first)]


def test_a_long_chain_of_changes_is_followed_back_without_recursion():
    body = "x = cards\nfor _ in range(600):\n    x = minus(plus(x, Card(2)), Card(2))\n"
    chosen = Derived(program(body + "return x if p else cards")).value
    for cond, row in chosen.options:
        assert rows._given(row, cond) is row
