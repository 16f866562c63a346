"""The circuit, its numbers and its SMT-LIB, against brute force."""

import operator
from itertools import combinations, permutations, product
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
            bits.append(
                rng.choice([a & b, a | b, a.choose(b, ~b), a.choose(b, c), all_of([a, b, c])])
            )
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
    x, y, z = circuit.free(), circuit.free(), circuit.free()
    for a, b, c in product([TRUE, FALSE, x, ~x, y, ~y, z, ~z], repeat=3):
        made = [a & b, a | b, a.choose(b, ~b), a.choose(b, c), all_of([a, b, c]), any_of([a, b, c])]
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


@pytest.mark.parametrize("assumed", ["", "a", "b"])
def test_z3_reads_a_multiplexer_as_a_run_does(assumed):
    """Under an assumption, any of its three bits may be known."""
    circuit = Circuit()
    switch = circuit.pick(dict.fromkeys("ab", TRUE))
    bits = [switch["a"], switch["b"], circuit.free(), ~circuit.free(), circuit.free()]
    muxes = {(a, b, c): a.choose(b, c) for a, b, c in permutations(bits, 3)}
    wrong = [
        (mux & ~plain) | (~mux & plain)
        for (a, b, c), mux in muxes.items()
        for plain in [(a & b) | (~a & c)]
    ]
    given = Assumptions(circuit, [switch[option] for option in assumed])
    assert solve(any_of(wrong), given).impossible
    assert solve(muxes[tuple(bits[2:])], given).run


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


@pytest.mark.parametrize("width", [2, 5, 6, 8, 9, 13])
def test_a_pick_takes_any_one_option_and_never_two(width):
    circuit = Circuit()
    options = list(circuit.pick(dict.fromkeys(range(width), TRUE)).values())
    assumed = Assumptions(circuit)
    assert solve(any_of(a & b for a, b in combinations(options, 2)), assumed).impossible
    assert solve(~any_of(options), assumed).impossible
    assert all(solve(option, assumed).run for option in options)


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
        steps = [(v, any_of(cases[w] for w in values if w >= v)) for v in values[1:]]
        return Number([(values[0], TRUE), *steps])

    a, b, flag = unknown(left), unknown(right), circuit.free()
    numbers = [
        (a + b, operator.add),
        (a + -b, operator.sub),
        (-a, lambda x, _: -x),
        (a.max(b), max),
        (Number.of(a.reaches(b)), operator.ge),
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
