"""Programs at the edges of the subset, each of which agrees with Python on every input."""

from itertools import product

import pytest

from mermaid_rules.core.values import minus
from mermaid_rules.verify.derive import calls
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.merging import select, update
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.terms import Pick, free
from mermaid_rules.verify.derive.values import NotDerivable
from tests.derive.comparing import Derived, program
from tests.derive.pieces import updated

CLASSES = """
from enum import IntEnum
from functools import cached_property, partial
import attrs

class Level(IntEnum):
    LOW = 1

class Odd:
    def __eq__(self, other): return True
    def __ne__(self, other): return True
    def __lt__(self, other): return True
    def __gt__(self, other): return False
    __hash__ = None

class Ring(tuple):
    def __getitem__(self, index): return tuple.__getitem__(self, index % len(self))
    def __contains__(self, item): return item == 2
    def __add__(self, other): return "joined"

class Doubled(Card):
    def __new__(cls, value): return super().__new__(cls, 2 * value, 0)

class Backward(Card):
    def __gt__(self, other): return self.value < other.value

class Counting(Card):
    def count(self, item): return 7

@attrs.frozen(eq=False)
class Tagged(Face):
    tag: int

@attrs.frozen(slots=False)
class Purse:
    coins: int
    LIMIT = 2
    @cached_property
    def worth(self): return 2 * self.coins
    @classmethod
    def of(cls, coins): return cls(coins)
    @cached
    def plus(self, more): return self.coins + more

def keywords(function, m=1, *rest, self=0, **others):
    return function, m, rest, self, others

def countdown(n):
    return () if n <= 0 else (n, *countdown(n - 1))

def until(n):
    yield 1
    yield 2 // n
    yield 3

def adder(n):
    return lambda x: x + n

def closed(n):
    def inner(x):
        return x - n
    return inner

@cached
def length(things):
    return len(things)

less_one = closed(1)
"""
EXAMPLES = {
    "a starred target": "first, *rest = (a, *nums)\nreturn first, rest",
    "a starred target in the middle": "first, *rest, last = nums\nreturn first, rest, last",
    "keywords with the interpreter's own names": "return keywords(function=a, m=b, self=p, z=w)",
    "starred arguments": "return keywords(*(a, b, p), **{'z': w})",
    "a missing argument": "return keywords(m=a) if p else 0",
    "an enum against an integer": "return a == Level.LOW, (a,) == (Level.LOW,)",
    "a float against an integer": "return a == 1.0, a / 2",
    "a class with its own inequality": "return a != Odd(), (Odd() if p else 1) != 1",
    "a class with its own order": "return Odd() > Odd(), Backward(a, 0) > Backward(b, 0)",
    "a tuple with operators": "return Ring((4, 5))[a], a in Ring((1,)), Ring((1,)) + (a,)",
    "a tuple's subclass against a tuple": "return Ring((1,)) == (a,)",
    "a named tuple with a constructor": "return Doubled(a).value",
    "a named tuple with a tuple's method": "return Counting(a, b).count(1), Card(a, b).count(1)",
    "a field that equality leaves out": "return Tagged('red', 1, a) == Tagged('red', 1, b)",
    "actions that are equal but differ": "return Take(1) if p else Take(True)",
    "keys that are equal but differ": "return {a: 0, p: 1}",
    "true and one": "return (1, True, 0, False)[a], max(p, b), min(b, p), p & p, True & b",
    "what a class gives": "x = Purse(a)\nreturn x.worth, x.LIMIT, x.of(b), x.plus(b)",
    "a missing attribute": "return seat.nothing if p else getattr(seat, '__name__', 1)",
    "a list that is looked for in a pile": "return [1] in nums, nums.count([a])",
    "a list for a cached function": "return length([a] if p else nums)",
    "a generator that raises after its user stops": "return next(x for x in until(a) if x)",
    "a test that stops before an error": "return any(2 // x for x in (b, a))",
    "a plain iterator that raises late": "return next(map(int, ('1', 'x')), a)",
    "a generator for a built-in": "return '-'.join(x for x in ('a', w or 'b'))",
    "recursion": "return countdown(a)",
    "closures": "return adder(a)(b), less_one(a), partial(adder, b)()(a)",
    "a set that is sorted": "return sorted(x + a for x in {3, 1}), sum(x * a for x in {1, 2})",
    "an f-string's effects": "f\"{(b := 7):3}{tell(Said, 'x', a, b)}\"\nreturn b",
    "a counter in a loop that may end early": (
        "n = 0\nwhile n < 3 and n != a:\n    n += 1\n    if n == b:\n        break\nreturn n"
    ),
    "variables as a loop left them": (
        "x = 0\nfor n in (1, 2, 3):\n    x += n\n    if n == a:\n        break\n"
        "    if n == b:\n        continue\n    x *= 2\nreturn x, n"
    ),
    "a break before an error": (
        "x = 0\nfor n in (1, 2):\n    x = 5\n    if p:\n        break\n    x = 6\n"
        "    raise ValueError\nreturn x"
    ),
    "a return after a break": (
        "for n in (0, 1, 2):\n    if n == a:\n        break\n    if n == b:\n        return n\n"
        "return 'on'"
    ),
    "a variable that is set in one operand": (
        "x = y = 0\nif p and (x := 5) > a or 0 < b < (y := 7):\n    a = (b := 9) if w else 1\n"
        "return x, y, a, b"
    ),
    "a variable that may be unset": "if p:\n    x = a\nreturn x",
    "a local that hides a global": "if a > 5:\n    import WORTH\nreturn WORTH if p else 0",
    "the first alternative captures": (
        "match Card(a, b):\n    case Card(x, 0) | Card(1, x):\n        return x\nreturn None"
    ),
    "a guard that fails": (
        "match w:\n    case x if p:\n        return 1\n    case 'red':\n        return x\nreturn 2"
    ),
    "a dict that is counted in": (
        "seen = {}\nfor x in words:\n    seen[x] = seen.get(x, 0) + 1\n"
        "return [pair for pair in seen.items()]"
    ),
    "one card fewer of a name that differs": "return minus(words, w).count(w)",
    "ranges in two branches": "return list(range(a) if p else range(b, 3))",
    "views in two branches": "return list({'x': a}.values() if p else {'y': b, 'z': 0}.values())",
    "the indexes of items that depend on bounds": (
        "return list(enumerate(x for x in (1, 2, 0, 1, 2) if (a + b if x == 2 else a) >= x))"
    ),
    "an index from the end": "return nums[a - 1], cards[-1], nums[-b:], cards[a:-1]",
    "ties": (
        "return max(cards, key=lambda c: c.marks, default=0), min((a, b, 1), key=abs),"
        " sorted((a, -1, b, 1), key=abs, reverse=True)"
    ),
    "the order of sorted records": "return [c.marks for c in sorted(plus(cards, Card(0, 2)))]",
    "a stable sort of records": "return sorted(plus(cards, Card(0, 1)), key=lambda c: c.marks)",
    "a card that was picked from its pile": "return without_last(plus(cards, Card(1)), b)",
    "a pile that may grow": "more = plus(cards, Card(3))\nreturn more if p else cards",
    "the length of each's actions": "return bool(each(Take, words)), len(each(Take, nums))",
    "sequences of several lengths in order": "return nums < (1, 2), nums >= (1,), (a,) <= nums",
    "a cached function that raises": "return steps(a, w or 'green'), steps(b, w)",
    "cached functions with other constants": "return steps(a, 'red'), steps(a, 'blue')",
    "zip of unequal lengths": "return list(zip(nums, words)), list(zip(nums, cards, strict=p))",
    "equal items in other places": "return [x for x in (1, 1) if p] == [1] * b",
    "a record that is changed within a change": (
        "old = seat\nif b == 1:\n    if p:\n        seat = evolve(seat, score=9)\n"
        "if w:\n    old = old if p else evolve(old, colour='x')\nreturn seat, old"
    ),
    "many joins of a record": (
        "for n in range(150):\n    seat = Seat(n % 2) if (p, not w, b == 1)[n % 3] else seat\n"
        "return seat"
    ),
}


@pytest.mark.parametrize("body", EXAMPLES.values(), ids=EXAMPLES)
def test_it_agrees_with_python(body):
    assert Derived(program(body, CLASSES)).compare() > 0


CHANGES = [
    "pile",
    "plus(pile, Card(a))",
    "minus(pile, Card(2)) if Card(2) in pile else pile",
    "minus(plus(pile, Card(0), Card(b)), Card(0))",
    "plus(pile if p else (), Card(4))",
    "plus(pile if w else plus(pile, Card(5)), Card(4))",
    "plus(tuple(sorted(pile))[:b], Card(4))",
]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("place", ["b, a % 2", "b, int(p)", "2 - b, a % 2"])
def test_a_pile_is_changed_and_written_back_to_its_own_place_or_another(change, place):
    body = f"""\
top, low = (Cell(cards), Cell(())), (Cell(plus(cards, Card(2))), Cell(plus((), Card(a), Card(3))))
grid = top, low, (Cell((Card(2),)), Cell((Card(1), Card(2), Card(2))))
for _ in range(2):
    pile = grid[b][a % 2].cards
    grid = put_within(grid, {place}, Cell({change}))
return grid"""
    assert Derived(program(body)).compare() > 0


def test_the_card_that_a_player_picks_is_the_one_that_leaves_the_pile():
    derived = Derived(program("x = plus(cards, Card(b), Card(2, 2))\nreturn x, each(Take, x)"))
    m = derived.machine
    pile, options = calls.unpacked(m, derived.value, 2)
    available, actions = zip(*options.entries, strict=True)
    pick = Pick(m.graph, available)
    card = calls.attribute(m, select(list(zip(pick.options, actions, strict=True))), "thing")
    left = calls.call(m, minus, [pile, card])
    for case in product(*[range(len(each.options)) for each in derived.picks]):
        wanted = {each: {index} for each, index in zip(derived.picks, case, strict=True)}
        runs = [Playthrough(wanted | {pick: {index}}) for index in range(len(actions))]
        assert {read(run, card) for run in runs} == set(read(runs[0], pile))
        for run in runs:
            assert read(run, left) == minus(read(run, pile), read(run, card))


@pytest.mark.parametrize("new", ["changed", "changed if w else old", "old if w else changed"])
def test_one_task_changes_a_state_that_other_games_have_changed_since(monkeypatch, new):
    monkeypatch.setitem(calls.LIBRARY, updated, lambda m, *args: update(*args))
    body = f"""\
old = Seat(a, w, (seat, Seat(b)))
current = old if p else evolve(old, score=b, hand=put(old.hand, 0, Seat(7)))
changed = evolve(old, colour="green", hand=put(old.hand, b % 2, Seat(a, cards=cards)))
return updated(p, {new}, old, current)"""
    assert Derived(program(body)).compare() == 1


def test_an_error_is_not_reported_where_none_is_possible():
    derived = Derived(program("return 6 // b if b else nums[-1] if nums else WORTH[w or 'red']"))
    assert derived.compare() == 1 and derived.false_alarms == 0


def test_a_symbolic_value_that_reaches_python_is_not_taken_for_an_error_of_the_engine():
    m = Machine()
    with pytest.raises(NotDerivable):
        m.native(sorted, [(free(m.graph),), (free(m.graph),)])
    assert m.raises is False
