"""The intervals cover the truth as often as they say, where the usual ones do not."""

from collections import Counter
from math import comb, inf
from random import Random

import pytest

from mermaid_rules.verify.sampling.estimates import Scores, share
from mermaid_rules.verify.sampling.intervals import (
    Span,
    assumed,
    clopper_pearson,
    difference,
    gaffke,
)


def binomial(n, p):
    return [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def coverage(intervals, odds, truth):
    return sum(p for each, p in zip(intervals, odds, strict=True) if each.low <= truth <= each.high)


@pytest.mark.parametrize(("hits", "trials"), [(1, 5), (7, 20), (81, 263), (99, 100)])
def test_each_limit_of_a_share_leaves_the_binomial_tail_that_it_should(hits, trials):
    found = clopper_pearson(hits, trials)
    assert sum(binomial(trials, found.low)[hits:]) == pytest.approx(0.025, abs=1e-6)
    assert sum(binomial(trials, found.high)[: hits + 1]) == pytest.approx(0.025, abs=1e-6)
    assert sum(binomial(trials, clopper_pearson(hits, trials, 5).low)[hits:]) == pytest.approx(
        0.005, abs=1e-6
    )


@pytest.mark.parametrize("trials", [1, 1000, 10**7])
def test_what_was_never_seen_has_an_upper_limit(trials):
    never, always = clopper_pearson(0, trials), clopper_pearson(trials, trials)
    limit = pytest.approx(1 - 0.025 ** (1 / trials), abs=2e-9)
    assert (never.low, never.high, 1 - always.low, always.high) == (0, limit, limit, 1)


def test_a_share_is_covered_near_0_and_1_where_wilson_s_interval_fails():
    n, rare = 100, [k / 2000 for k in range(1, 100)]
    truths = [*rare, *(1 - p for p in rare), 0.2, 0.5]

    def least(interval):
        intervals = [interval(hits, n) for hits in range(n + 1)]
        return min(coverage(intervals, binomial(n, p), p) for p in truths)

    assert least(clopper_pearson) >= 0.95
    assert least(share) < 0.9


@pytest.mark.parametrize(("hits", "trials"), [(0, 9), (1, 50), (30, 100), (12, 12)])
def test_the_mean_of_zeros_and_ones_has_the_interval_of_their_share(hits, trials):
    mean, exact = (
        gaffke(+Counter({0: trials - hits, 1: hits}), Span(0, 1)),
        clopper_pearson(hits, trials),
    )
    assert (mean.low, mean.high) == pytest.approx((exact.low, exact.high), abs=1e-8)


def test_a_number_that_never_varied_has_a_real_interval():
    unseen = clopper_pearson(0, 500).high
    assert (assumed({3: 500}), assumed({-40: 500}, Span(most=0))) == ((-7, 13), (-80, 0))
    assert gaffke({3: 500}).high == pytest.approx(3 + 10 * unseen)
    assert gaffke({0: 500}, Span(0, 1000)).high == pytest.approx(1000 * unseen, rel=1e-6)
    assert gaffke({0: 500}, Span(0, inf)).low == 0
    assert gaffke({2: 500}, Span(2, 2)).as_json() == {"value": 2, "low": 2, "high": 2}


@pytest.mark.parametrize(("leap", "chance"), [(1, 0.002), (5, 0.005), (10, 0.02), (-8, 0.04)])
def test_the_mean_of_a_rare_leap_is_covered_where_student_s_interval_fails(leap, chance):
    n = 100
    samples = [+Counter({0: n - k, leap: k}) for k in range(25)]
    odds, truth = binomial(n, chance)[:25], leap * chance
    assert coverage(map(gaffke, samples), odds, truth) >= 0.95
    assert coverage((Scores(each).mean() for each in samples), odds, truth) < 0.92


@pytest.mark.slow
@pytest.mark.parametrize(
    "weights",
    [
        dict.fromkeys(range(1, 7), 1),
        {k: 0.7**k for k in range(60)},
        {0: 95, 1: 4, 8: 1},
        {-20: 1, 0: 60, 1: 30, 2: 9},
    ],
)
def test_a_skewed_mean_is_covered(weights):
    rng, truth = Random(0), sum(x * w for x, w in weights.items()) / sum(weights.values())
    draws = (Counter(rng.choices(list(weights), weights.values(), k=300)) for _ in range(200))
    assert sum(found.low <= truth <= found.high for found in map(gaffke, draws)) >= 186


def test_a_mean_of_many_ordinary_values_is_about_as_tight_as_student_s():
    counts = {k: comb(12, k) for k in range(13)}
    ours, usual = gaffke(counts), Scores(counts).mean()
    assert 1 < (ours.high - ours.low) / (usual.high - usual.low) < 1.05


def test_a_difference_of_shares_is_covered():
    n = 30
    each = [clopper_pearson(hits, n) for hits in range(n + 1)]
    differences = [difference(one, other) for one in each for other in each]
    for p, q in [(0.5, 0.5), (0.01, 0.01), (0.02, 0.3), (0.99, 0.9), (0.8, 0.1), (0.1, 0.001)]:
        odds = [a * b for a in binomial(n, p) for b in binomial(n, q)]
        assert coverage(differences, odds, p - q) >= 0.95
    assert difference(each[25], each[5]).low > 0.3
