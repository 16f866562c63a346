"""The search by itself, on games that are only tables."""

from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from mermaid_rules.verify.best_play.forks import BEST_DRAWN, MAX, MEAN, MIN, WORST_DRAWN, Fork
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.search import Search


class Table:
    is_chance = True

    def __init__(self, forks, kept=None):
        self.forks, self.kept, self.allowance = forks, kept, Allowance(1, 100)

    def key(self, position):
        return position if self.kept is None or position in self.kept else None

    def size(self, key):
        return 0

    def expand(self, position):
        return self.forks[position]

    def bounds(self, **limits):
        return Search(self, self.allowance).bounds((0,), **limits)


def random_forks(rng, size, is_cyclic):
    forks = {}
    for n in range(size):
        later = [(m,) for m in range(0 if is_cyclic else n + 1, size)]
        branches = rng.choices([*later, *later, 0, 1, Fraction(1, 3), Fraction(3, 4)], k=3)
        kind, odds = rng.choice([MAX, MIN, MAX, MIN, MEAN, BEST_DRAWN, WORST_DRAWN]), [1, 2, 4]
        forks[n,] = Fork(kind, branches, odds if kind is MEAN else [(0, 1), (0, 2), (1, 1)])
    return forks


def iterated(forks, sweeps, number):
    """Value iteration from nothing, with every way that the draws can fall."""
    values = dict.fromkeys(forks, 0)
    for at in [*reversed(forks)] * sweeps:
        kind, branches, weights = forks[at]
        terms = [values[each] if each in forks else number(each) for each in branches]
        if kind in (MAX, MIN):
            values[at] = (max if kind is MAX else min)(terms)
        elif kind is MEAN:
            values[at] = sum(map(prod, zip(terms, weights, strict=True))) / number(7)
        else:
            best, falls = max if kind is BEST_DRAWN else min, product([0, 1, 1], [2])
            values[at] = sum(best(terms[a], terms[b]) for a, b in falls) / number(3)
    return values[0,]


def test_pruning_and_a_depth_limit_leave_the_value_within_the_bounds():
    for rng in map(Random, range(200)):
        forks = random_forks(rng, 14, is_cyclic=False)
        value, kept = iterated(forks, 1, Fraction), {at for at in forks if rng.random() < 0.3}
        assert Table(forks, kept).bounds()[:2] == (value, value)
        for hasty in (None, MIN, MAX):
            low, high, _ = Table(forks, kept).bounds(depth=1, hasty=hasty)
            assert low <= value <= high


def test_cycles_get_close_bounds():
    for rng in map(Random, range(30)):
        forks = random_forks(rng, 6, is_cyclic=True)
        (low, high, is_cut), value = Table(forks).bounds(), iterated(forks, 400, float)
        assert not is_cut and high - low < 1e-8
        assert low - 1e-9 <= value <= high + 1e-12


@pytest.mark.parametrize(("kind", "value"), [(MAX, Fraction(1, 2)), (MIN, 0)])
def test_play_that_never_ends_earns_nothing(kind, value):
    forks = {(0,): Fork(kind, [(1,), Fraction(1, 2)]), (1,): Fork(kind, [(0,)])}
    assert Table(forks).bounds()[:2] == (value, value)


def test_what_comes_sooner_or_later_has_a_chance_of_exactly_one():
    assert Table({(0,): Fork(MEAN, [(0,), 1], [5, 1])}).bounds()[:2] == (1, 1)
