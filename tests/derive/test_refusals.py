"""Code outside the subset is refused, with its file and line."""

import importlib.util
import pickle

import pytest

from mermaid_rules.verify.derive import calls, terms
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.values import NotDerivable
from tests.derive.comparing import Derived, program

AROUND = """
import bisect, collections, itertools, random, time
import attrs

SHARED, ITERATOR, DEFAULTS = [], iter(range(9)), collections.defaultdict(int)

@attrs.frozen
class Broken:
    n: int
    @property
    def lost(self): return self.missing

def grow(things): things.append(1)
def first(things): return next(iter(things))
def told(tell): yield tell(Said, "x", 0, 0)

@cached
def once(tell): tell(Said, "x", 0, 0)
"""
# A body, in which `#` marks the line unless it is the last, and some of the error's words.
REFUSED = (
    ("try:  #\n    pass\nfinally:\n    pass", "`try:`"),
    ("with seat:  #\n    pass", "`with seat:`"),
    ("import math", "`import math`"),
    ("del a", "`del a`"),
    ("def inner():  #\n    pass", "`def inner():`"),
    ("for x in nums:  #\n    pass\nelse:\n    pass", "`for x in nums:`"),
    ("if a > 5:\n    global SHARED  #\nSHARED = a", "`global SHARED`"),
    ("seat.score = 1", "an assignment to `seat.score`"),
    ("return seat.__score", "the private name"),
    ("return a << 1", "`a << 1`"),
    ("return {x for x in nums}", "for x in nums}`"),
    ("return [y := x for x in nums]", "y := x"),
    ("match nums:\n    case (x, y):  #\n        pass", "the pattern"),
    ("raise StopIteration", "StopIteration"),
    ("return dict(value=((a, b),))", "`dict` with these arguments"),
    ("return {'x': a} == collections.OrderedDict(x=1)", "`eq` of a dict"),
    ("return a is b", "`is`"),
    ("return f'{a}' == '1'", "text that is formatted"),
    ("return nums[slice(1)]", "a slice as an integer"),
    ("return cards[::2]", "_slice"),
    ("x = a\nwhile x != 9:  #\n    x = x // 2", "more than 64 passes"),
    # Changes to what may be shared.
    ("SHARED.append(a)", "a change to `SHARED`"),
    ("x = []\ny = x\nx.append(a)", "a change to `x`"),
    ("x = y = []\nx.append(a)", "a change to `x`"),
    ("x = []\ny = (x,)\nx += [a]", "a change to `x`"),
    ("x = []\ny = x.count\nx.append(a)", "a change to `x`"),
    ("x = {}\ny = x.keys()\nx[a] = 1", "a change to `x`"),
    ("x = []\ny = zip(x)\nx.append(a)", "a change to `x`"),
    ("x = [1]\nfor y in x:\n    x.append(a)", "a change to `x`"),
    ("x = [[]]\nx[0] += [a]", "a change to `x[0]`"),
    ("x = []\ngrow(x)", "changes its argument"),
    ("x = []\ngrow(things=x)", "changes its argument"),
    ("x = [[]]\ngrow(x[0])", "changes its argument"),
    ("x = []\nbisect.insort(x, a)", "changes its argument"),
    ("x = collections.Counter()\nx.subtract('a')", "changes its argument"),
    ("return DEFAULTS[w]", "changes its argument"),
    ("x = collections.deque()\nx.extendleft('a')", "not a pure function"),
    ("x = []\nlist(map(x.append, (1, 2)))", "not a pure function"),
    ("x = [1]\nx.pop()", "not a pure function"),
    # The world outside.
    ("return random.random()", "not a pure function"),
    ("return random.randrange(b + 1)", "not a pure function"),
    ("return time.time()", "not a pure function"),
    ("print(a)", "not a pure function"),
    ("return super()", "not a pure function"),
    # Code that runs later than it stands.
    ("f = lambda: a  #\na = 1", "reads `a` later"),
    ("f = lambda: x; x = 1", "reads `x` later"),
    ("f = lambda n: f(n - 1) if n else 0", "reads `f` later"),
    ("x = dict(key=lambda: a)  #\na = 1", "reads `a` later"),
    ("return [lambda: x for x in nums]", "reads `x` later"),
    ("x = (n + a for n in nums)  #\na = 1", "reads `a` later"),
    ("return [y for x in (0, 1) for y in ((y,) if x else nums)]", "before its loop sets it"),
    ("return any(tell(Said, 'x', 0, x) for x in nums)", "told from a generator"),
    ("return list(map(lambda x: tell(Said, 'x', 0, x), nums))", "an event that is told"),
    ("once(tell)", "told from a cached function"),
    # Iterators.
    ("x = iter(nums)\nreturn list(x), list(x)", "used twice"),
    ("return next(ITERATOR)", "made elsewhere"),
    ("return next(ITERATOR, a)", "`next` of a"),
    ("return itertools.count()", "more than 100000 items"),
    ("return list(map(first, (nums, words)))", "StopIteration"),
    ("return list(map(first, ((), (a,))))", "StopIteration"),
    ("return isinstance(zip(nums), zip)", "the class of a"),
    ("return put(iter(nums), 0, 1)", "a change to an item"),
    # Orders that are not known.
    ("for x in {'red', 'blue'}:  #\n    pass", "the order of a set"),
    ("return tuple(frozenset('ab'))[0]", "the order of"),
    ("return [c.value for c in cards][0]", "the order of"),
    ("return len(each(Take, plus(cards, Card(1))))", "the number or order"),
    ("return sorted(nums, key=lambda n: n * a)", "not a function of the item alone"),
    ("return sorted(nums, key=lambda n: frozenset((n,)))", "a sort by a key"),
    ("return sum(x / 10 for x in nums)", "a sum with a float"),
    # Piles and keys.
    ("return plus((), 1 if p else True)", "several types"),
    ("return plus(nums, p)", "several types"),
    ("return plus(nums, w or 'red')", "several types"),
    ("return plus(cards, a)", "several types"),
    ("return plus((), (1,) if p else (True,))", "several types"),
    ("return sorted([frozenset((a,)), frozenset((b,))])", "a pile of anything but"),
    ("return plus([a], 1)", "where a tuple is needed"),
    ("return {([] if p else 1): 0}", "cannot be hashed"),
    ("return getattr(Broken(a), 'lost', 0)", "a property that may raise"),
)


@pytest.mark.parametrize(("body", "words"), REFUSED)
def test_it_is_refused_with_its_line(body, words):
    source = program(body, AROUND)
    lines = source.splitlines()
    line = next((n for n, text in enumerate(lines, 1) if text.endswith("#")), len(lines))
    with pytest.raises(NotDerivable) as refusal:
        Derived(source)
    assert words in refusal.value.what
    file, _, number = refusal.value.place.partition(":")
    assert (file.startswith("program_"), int(number)) == (True, line)
    assert str(refusal.value).startswith(refusal.value.place)


@pytest.mark.parametrize(
    ("body", "function", "words"),
    [("return told(tell)", "told", "told from a generator"), ("return up(a)", "up", "deep")],
)
def test_a_whole_function_is_refused_with_its_first_line(body, function, words):
    source = program(body, AROUND + "def up(n): return up(n + 1)")
    with pytest.raises(NotDerivable, match=words) as refusal:
        Derived(source)
    line = int(refusal.value.place.partition(":")[2])
    assert source.splitlines()[line - 1].startswith(f"def {function}(")


def test_what_no_game_reaches_is_not_refused():
    assert Derived(program("if a > 2:\n    print(a << 1)\nreturn a")).compare() == 1


@pytest.mark.parametrize(
    "now",
    ["def rule(n):\n    return n + 2\n", "def rule(n):\n    return n + True\n", "def rule(", None],
)
def test_a_file_that_has_changed_since_its_import_is_refused(tmp_path, now):
    path = tmp_path / "rules.py"
    path.write_text("def rule(n):\n    return n + 1\n")
    spec = importlib.util.spec_from_file_location("rules", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    if now is None:
        path.unlink()
    else:
        path.write_text(now)
    m = Machine()
    with pytest.raises(NotDerivable, match="missing or has changed") as refusal:
        calls.call(m, module.rule, [terms.between(m.graph, 0, 1)])
    assert refusal.value.place == f"{path}:1"


def test_a_refusal_can_come_back_from_another_process():
    error = NotDerivable("`del a`", "rules.py:3")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
