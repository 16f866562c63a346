from fractions import Fraction

import pytest

from mermaid_rules.runtime.workers import workers
from mermaid_rules.verify.sampling.estimates import Scores
from mermaid_rules.workbench.ratings import Ratings, Setup, rate, shipped_ratings
from mermaid_rules.workbench.simulate import simulate
from mermaid_rules.workbench.solve import random_setup, solve
from tests.workbench.games import STANDARD

SHORT = STANDARD.changed(house={"rounds": 2})


def table(counts):
    ratings = Ratings(STANDARD, 0, (Setup("otter", Fraction(0), Scores(counts)),) * 2)
    return [rating.proposed for rating in ratings.table]


def test_each_rating_goes_to_the_score_nearest_its_aim():
    assert table(dict.fromkeys(range(1, 101), 1)) == [26, 71, 96]


def test_ratings_rise_and_were_all_earned():
    assert table({1: 1, 2: 97, 5: 1, 9: 1}) == [2, 5, 9]
    assert table({1: 50, 3: 50}) == [3, None, None]
    assert table({0: 9}) == [None, None, None]


def test_a_seed_gives_one_result_on_any_executor():
    with workers(2) as executor:
        assert rate(SHORT, 5, games=9, seed=1, executor=executor) == rate(SHORT, 5, games=9, seed=1)


def test_a_kept_search_changes_no_value_and_no_limit():
    alone = [solve(random_setup(SHORT, "otter", 0, number)) for number in range(4)]
    limit = max(solution.positions for solution in alone) + 1  # One more for the start itself.
    rated = rate(SHORT, 4, character="otter", games=1, limit=limit)
    assert [setup.expected for setup in rated.setups] == [s.expected for s in alone]


@pytest.mark.slow
def test_the_shipped_sample_is_reproduced():
    shipped = shipped_ratings()
    first = shipped.setups[0]
    assert rate(STANDARD, 1, games=first.scores.size, seed=shipped.seed).setups == (first,)


def test_the_shipped_sample_holds_together():
    shipped = shipped_ratings()
    assert shipped.scores.mean().value == pytest.approx(shipped.expected.value, abs=0.15)
    assert [rating.proposed for rating in shipped.table] == [4, 6, 7]
    assert shipped.scores.typical == (3, 6)
    bot = simulate(STANDARD, ["usagi"], games=150).mean
    assert 0.75 * shipped.expected.value < bot.value < 1.15 * shipped.expected.value


def test_the_command_proposes_a_table(cli, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('format = 1\ngame = "mermaid-island"\n[house]\nrounds = 2\n')
    arguments = ("solve", "--setups", 2, "--games", 20, "--house", house, "--workers", 1)
    (line,) = cli(*arguments, "--json").lines
    assert (line["label"], line["games"], line["house"]) == ("sampled", 40, {"rounds": 2})
    assert [(r["book"], r["book_share"]["value"]) for r in line["ratings"]] == [
        (12, 0),
        (18, 0),
        (24, 0),
    ]
    assert "Legend" in cli(*arguments).out
    assert "传说" in cli(*arguments, "--lang", "zh").out
