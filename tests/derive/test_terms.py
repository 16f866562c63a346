"""Terms agree with arithmetic in every run, and so do their ranges and masks."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Pick
from mermaid_rules.verify.logic.circuit import FALSE
from tests.derive.comparing import CircuitRun, Shared, effort

SIZES = (3, 3, 2)
RUNS = list(product(*map(range, SIZES)))
FUNCTIONS = (abs, lambda n: n // 2, lambda n: 2 * n, lambda n: n % 3, lambda n: min(n, 1))


def one_of_three(c, d, x, y, z):
    rest = terms.not_(c)
    return terms.select([(c, x), (terms.and_(rest, d), y), (terms.and_(rest, terms.not_(d)), z)])


def changed_twice(c, d, x, y):
    return terms.choose(c, terms.choose(d, y, x), x)


def written_back(c, d, x, y):
    return terms.choose(terms.and_(c, d), terms.add(terms.choose(d, x, y), 1), x)


def taken_if(c, d, x):
    x = terms.greater(x, 0)
    return terms.choose(c, terms.fewer(x, d), x)


def taken_at(x, n):
    x = terms.greater(x, 0)
    return terms.fewer(x, terms.at_least(x, n))


# The sorts of the result and the operands (condition, integer or constant), a term, and its value.
OPERATIONS = (
    ("c:c", terms.not_, lambda c: not c),
    ("c:cc", terms.and_, lambda c, d: c and d),
    ("c:cc", terms.or_, lambda c, d: c or d),
    ("c:ccc", lambda *parts: terms.all_(parts), lambda *parts: all(parts)),
    ("c:ccc", lambda *parts: terms.any_(parts), lambda *parts: any(parts)),
    ("c:ccc", terms.either, lambda c, d, e: d if c else e),
    (
        "c:cccc",
        lambda c, d, e, f: terms.either(c, terms.either(d, e, f), f),
        lambda c, d, e, f: e if c and d else f,
    ),
    ("c:in", terms.at_least, lambda x, n: x >= n),
    (
        "c:inn",
        lambda x, n, k: terms.any_([terms.at_least(x, n), terms.at_least(x, k)]),
        lambda x, n, k: x >= min(n, k),
    ),
    ("c:ii", terms.reaches, lambda x, y: x >= y),
    ("c:ii", terms.equals, lambda x, y: x == y),
    ("c:in", terms.equals, lambda x, n: x == n),
    ("i:c", terms.count, int),
    ("i:ii", terms.add, lambda x, y: x + y),
    ("i:in", terms.add, lambda x, n: x + n),
    ("i:ic", lambda x, c: terms.add(x, terms.count(c)), lambda x, c: x + c),
    ("i:i", terms.negate, lambda x: -x),
    ("i:ic", lambda x, c: terms.fewer(terms.greater(x, 0), c), lambda x, c: max(x - c, 0)),
    ("i:in", taken_at, lambda x, n: max(max(x, 0) - (max(x, 0) >= n), 0)),
    ("i:cci", taken_if, lambda c, d, x: max(x - (c and d), 0)),
    ("i:in", lambda x, n: terms.mapped(x, FUNCTIONS[n]), lambda x, n: FUNCTIONS[n](x)),
    ("i:ii", terms.greater, max),
    ("i:ii", terms.lesser, min),
    ("i:cii", terms.choose, lambda c, x, y: x if c else y),
    ("i:cin", terms.choose, lambda c, x, n: x if c else n),
    (
        "i:ini",
        lambda x, n, y: terms.choose(terms.at_least(x, n), y, x),
        lambda x, n, y: y if x >= n else x,
    ),
    (
        "i:ini",
        lambda x, n, y: terms.choose(terms.at_least(x, n), x, y),
        lambda x, n, y: x if x >= n else y,
    ),
    ("i:ccii", changed_twice, lambda c, d, x, y: y if c and d else x),
    ("i:ccii", written_back, lambda c, d, x, y: x + (c and d)),
    ("i:cciii", one_of_three, lambda c, d, x, y, z: x if c else y if d else z),
    ("i:i", lambda x: terms.watched(x, "label", True), lambda x: x),
)


def build(steps):
    """The picks, and each term with its value in each run."""
    graph = Graph()
    first, second = (Pick(graph, [True] * size) for size in SIZES[:2])
    last = Pick(graph, [True, terms.not_(first.options[0])], when=terms.not_(second.options[0]))
    taken = [(i, j, None if j == 0 else k if i else 0) for i, j, k in RUNS]
    pools = {"c": [], "i": [], "n": [(n, [n] * len(RUNS)) for n in range(-1, 4)]}
    for index, pick in enumerate((first, second, last)):
        pools["c"] += [(c, [run[index] == n for run in taken]) for n, c in enumerate(pick.options)]
    for index, pick in enumerate((first, second)):
        number = terms.select([(cond, n) for n, cond in enumerate(pick.options)])
        pools["i"].append((number, [run[index] for run in taken]))
    for (sorts, make, work_out), choices in steps:
        pairs = zip(sorts[2:], choices, strict=False)
        operands = [pools[sort][-1 - n % len(pools[sort])] for sort, n in pairs]
        values = [work_out(*each) for each in zip(*[own for _, own in operands], strict=True)]
        pools[sorts[0]].append((make(*[term for term, _ in operands]), values))
    return (first, second, last), pools["c"] + pools["i"]


def check(term, value, run, taken):
    """`taken` is the mask of the options that the run takes."""
    if isinstance(term, Cond):
        assert run.holds(term) is value
        known = term if value else term.negation
    elif isinstance(term, Int):
        assert run.number(term) == value and term.least <= value <= term.most
        known = term if value == term.most else None
    else:
        assert term == value
        known = None
    assert known is None or (known.yes & ~taken, known.no & taken) == (0, 0)


OPERANDS = st.lists(st.integers(0, 11), min_size=5, max_size=5)


@effort(150)
@given(st.lists(st.tuples(st.sampled_from(OPERATIONS), OPERANDS), min_size=20, max_size=30))
def test_each_term_has_its_value_and_keeps_to_what_it_knows(steps):
    picks, made = build(steps)
    circuit = Shared(picks)
    for index, indexes in enumerate(RUNS):
        wanted = {pick: {n} for pick, n in zip(picks, indexes, strict=True)}
        truth = Playthrough(wanted)
        taken = picks[0].options[indexes[0]].yes | picks[1].options[indexes[1]].yes
        for run in (truth, CircuitRun(circuit, truth)):
            for term, values in made:
                check(term, values[index], run, taken)


def test_a_count_that_either_of_two_options_may_raise_rises_by_one():
    options = Pick(Graph(), [True] * 5).options[:2]
    assert terms.most(terms.total(map(terms.count, options))) == 1


def test_a_term_may_be_far_deeper_than_the_stack():
    graph, number = Graph(), 0
    frees = [terms.free(graph) for _ in range(1501)]
    for cond in frees:
        number = terms.add(terms.negate(terms.lesser(number, 1)), terms.count(cond))
        number = terms.greater(terms.greater(number, terms.negate(number)), 0)
    assert Playthrough({cond.args[0]: {1} for cond in frees}).number(number) == 1


def test_a_watched_integer_is_cut_off_only_above_its_limit():
    number = terms.watched(terms.between(Graph(), 0, 5), "size", True)
    lowering = Lowering(limit={"size": 2}.get)
    assert lowering.at_least(number, 2) is not FALSE
    assert lowering.at_least(number, 3) is FALSE
