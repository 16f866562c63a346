"""The circuit, its numbers and its SMT-LIB, against brute force."""

import operator
from itertools import product
from random import Random

import pytest

from mermaid_rules.verify.logic import circuit as circuits
from mermaid_rules.verify.logic.circuit import (
    FALSE,
    TRUE,
    Circuit,
    Pick,
    Run,
    TooLarge,
    all_of,
    any_of,
)
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import solve


def every_run(circuit):
    picks = dict.fromkeys(node for node in circuit.nodes if isinstance(node, Pick))
    return [Run(circuit, wanted) for wanted in product(*(pick.nodes for pick in picks))]


def random_circuit(rng):
    circuit = Circuit()
    switch = circuit.pick(dict.fromkeys("abc", TRUE))
    bits = [TRUE, *switch.values(), circuit.free()]

    def some(count):
        return [~bit if rng.random() < 0.5 else bit for bit in rng.choices(bits, k=count)]

    for step in range(14):
        if step % 4 == 3:
            bits += circuit.pick(dict(enumerate(some(3))), *some(1)).values()
        else:
            a, b, c = some(3)
            bits.append(rng.choice([a & b, a | b, a.iff(b), a.choose(b, c), all_of([a, b, c])]))
    return circuit, switch, some


@pytest.mark.parametrize("seed", range(40))
def test_z3_finds_a_run_exactly_when_there_is_one(seed):
    circuit, switch, some = random_circuit(Random(seed))
    goals = [all_of(some(3)) for _ in range(4)]
    runs = every_run(circuit)
    for assumed in ([], [switch["b"]]):
        for goal in goals:
            answer = solve(goal, Assumptions(circuit, assumed))
            exists = any(run[goal] and all(run[bit] for bit in assumed) for run in runs)
            assert (answer.run is not None, answer.impossible) == (exists, not exists)
            assert not exists or all(answer.run[bit] for bit in [goal, *assumed])


def test_the_connectives_mean_what_they_say():
    circuit = Circuit()
    x, y = circuit.free(), circuit.free()
    for a, b, c in product([TRUE, FALSE, x, ~x, y], repeat=3):
        made = [a & b, a | b, a.iff(b), a.choose(b, c), all_of([a, b, c]), any_of([a, b, c])]
        for run in every_run(circuit):
            p, q, r = run[a], run[b], run[c]
            assert [run[bit] for bit in made] == [
                p and q,
                p or q,
                p == q,
                q if p else r,
                p and q and r,
                p or q or r,
            ]


def test_a_pick_with_nothing_available_leaves_no_dead_end():
    circuit = Circuit()
    blocked = circuit.free()
    options = circuit.pick({"a": ~blocked, "b": ~blocked})
    assert solve(blocked, Assumptions(circuit)).run is not None
    assert solve(blocked & any_of(options.values()), Assumptions(circuit)).impossible
    assert solve(~blocked & ~any_of(options.values()), Assumptions(circuit)).impossible


def test_an_option_that_may_be_unavailable_cannot_be_assumed():
    circuit = Circuit()
    options = circuit.pick({"a": circuit.free(), "b": TRUE})
    with pytest.raises(ValueError, match="always available"):
        Assumptions(circuit, [options["a"]])


def test_a_bit_refuses_to_be_a_python_truth_value():
    with pytest.raises(TypeError, match="no truth value"):
        bool(Circuit().free())


def test_scratch_work_leaves_the_circuit_as_it_was():
    circuit = Circuit()
    x, y = circuit.free(), circuit.free()
    before = list(circuit.nodes)
    with circuit.scratch():
        assert (x & y) is (y & x)
    assert circuit.nodes == before
    either, both = x | y, x & y
    assert sorted((run[either], run[both]) for run in every_run(circuit)).count((True, False)) == 2


def test_a_circuit_has_a_greatest_size(monkeypatch):
    monkeypatch.setattr(circuits, "MOST_NODES", 4)
    circuit = Circuit()
    circuit.free()
    with pytest.raises(TooLarge):
        circuit.free()


@pytest.mark.parametrize(
    ("left", "right"),
    [([0, 1, 2], [0, 1, 2, 3]), ([-3, 0, 7], [1, 2]), ([5], [0, 2, 4]), ([-1, 10**9], [-2, -1, 4])],
)
def test_arithmetic_is_exact(left, right):
    circuit = Circuit()

    def unknown(values):
        cases = circuit.pick(dict.fromkeys(values, TRUE))
        return Number.select((bit, v - values[0]) for v, bit in cases.items()) + values[0]

    a, b, flag = unknown(left), unknown(right), circuit.free()
    numbers = [
        (a + b, operator.add),
        (a - b, operator.sub),
        (-a, lambda x, _: -x),
        (a.max(b), max),
        (a.min(b), min),
        (a.times(3), lambda x, _: 3 * x),
        (b.times(0), lambda *_: 0),
        (a.clamp(0, 1), lambda x, _: max(0, min(x, 1))),
        (Number.of(a.reaches(b)), operator.ge),
        (Number.of(a.equals(b)), operator.eq),
    ]
    swapped, seen = a.unless(flag, b), set()
    for run in every_run(circuit):
        x, y = a.read(run), b.read(run)
        seen.add((x, y))
        assert [number.read(run) for number, _ in numbers] == [f(x, y) for _, f in numbers]
        assert swapped.read(run) == (y if run[flag] else x)
        for number, _ in numbers:
            assert [run[bit] for bit in number.bits] == [
                v <= number.read(run) for v in number.values
            ]
    assert seen == set(product(left, right))
