from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.bot import choose
from mermaid_rules.runtime.workers import workers
from mermaid_rules.verify.policies.playout import play
from mermaid_rules.verify.sampling.estimates import Scores, mean, share
from mermaid_rules.workbench.sampled import judge, statements
from mermaid_rules.workbench.simulate import Group, simulate
from tests.policies import Picking
from tests.workbench.games import CHARACTERS, STANDARD, small_edition

ISLAND, SHIP = "mermaid-island", "abandon-ship"


def test_the_bot_clearly_beats_random():
    run = simulate(
        STANDARD, ["otter", "usagi", "chiikawa"], policies=["random", "random", "bot"], games=60
    )
    assert run.seats[2].win_share().low > 0.6
    assert run.seats[2].scores.mean().low > 2 * run.seats[0].scores.mean().value


@pytest.mark.parametrize("seed", range(30))
def test_the_bot_finishes_a_game_under_any_rules(seed):
    rng = Random(seed)
    cast = rng.sample(CHARACTERS, rng.choice([1, 3, 6]))
    run = simulate(small_edition(rng), cast, games=4, seed=seed)
    assert run.finished == 4


def test_the_bot_waits_for_its_turn():
    with pytest.raises(ValueError, match="turn"):
        choose(mr.new_game(ISLAND, 3).view(0), Random(0))


def test_a_policy_is_handed_only_its_own_view():
    seen = set()

    def spy(seat):
        def policy(view, rng):
            seen.add((type(view).__name__, view.seat == seat))
            return view.legal_actions()[0]

        return policy

    assert play(mr.new_game(ISLAND, 3), [Picking(spy(n)) for n in range(3)], Random(0), 999).is_over
    assert seen == {("View", True)}


def test_a_seed_gives_one_result_on_any_executor():
    def run(executor=None, seed=7):
        short = STANDARD.changed(house={"rounds": 3})
        return simulate(short, 3, games=110, seed=seed, executor=executor)

    with workers(3) as processes, ThreadPoolExecutor(2) as threads:
        assert run(processes) == run(threads) == run()
    assert run().seats != run(seed=8).seats


def test_every_win_and_every_seat_is_counted_once():
    run = simulate(STANDARD, 4, policies="random", games=240)
    assert sum(g.wins for g in run.seats) == sum(g.wins for g in run.characters) == 240
    assert run.scores.size == sum(g.scores.size for g in run.characters) == 4 * 240
    assert all(130 < group.scores.size < 190 for group in run.characters)
    assert run.mean.value == pytest.approx(run.scores.mean().value)


def test_a_tie_is_split():
    idle = STANDARD.changed(house={"rounds": 1, "bento_points": 0})
    run = simulate(idle, 3, policies="random", games=10)
    assert (run.ties, run.scores.counts) == (10, {0: 30})
    assert [group.wins for group in run.seats] == [Fraction(10, 3)] * 3


def test_intervals_match_the_textbook():
    assert share(0, 10).high == pytest.approx(0.2775, abs=1e-4)
    assert (share(81, 263).low, share(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share(50, 100, 6).low < share(50, 100).low
    for n, t in [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042), (1001, 1.962)]:
        values = [0] * (n - 1) + [n]  # Their mean is 1, and so is its standard error.
        assert mean(values).high == pytest.approx(1 + t, abs=1e-3)
        assert Scores({0: n - 1, n: 1}).mean().low == pytest.approx(1 - t, abs=1e-3)
    assert mean([3]).as_json() == {"value": 3, "low": None, "high": None}
    assert Scores(dict.fromkeys(range(1, 101), 1)).typical == (10, 90)


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [
        ([1000] * 6, 6000, "supported"),
        ([10] * 6, 60, "undecided"),
        ([500] + [1100] * 5, 6000, "contradicted"),
    ],
)
def test_balance_needs_enough_games_either_way(wins, games, verdict):
    groups = [
        Group(name, Scores({1: games}), Fraction(won))
        for name, won in zip(CHARACTERS, wins, strict=True)
    ]
    run = evolve(simulate(STANDARD, 6, policies="random", games=1), characters=tuple(groups))
    assert judge(statements(ISLAND)[2], run).verdict == verdict


@pytest.mark.slow
def test_the_shipped_findings_are_reproduced(cli):
    run = cli("simulate", "--book", "--json", "--workers", 1)
    assert run.status == 0
    for line, said in zip(run.lines, statements(ISLAND), strict=True):
        assert (line["statement"], line["verdict"]) == (said.id, said.expect)
        found = {name: figure["value"] for name, figure in line["figures"].items()}
        assert found == pytest.approx(dict(said.figures), abs=1e-4)


def test_a_changed_verdict_is_a_finding(cli):
    run = cli("simulate", "--book", "--policy", "random", "--games", 40, "--workers", 1)
    assert run.status == 1
    assert "typical-table-total: contradicted (sampled)" in run.out
    assert "(line 112)" in run.out


def test_the_command_prints_a_line_for_each_count(cli):
    quick = ("simulate", "--policy", "Random", "--games", 1, "--workers", 1)
    lines = cli(*quick, "--json", "--ruling", "wash_rounding=up").lines
    assert [line["players"] for line in lines] == [1, 3, 4, 5, 6]
    assert {(n["label"], n["rulings"]["wash_rounding"]) for n in lines} == {("sampled", "up")}
    told = cli(*quick, "--ruling", "shared_rest=off").out
    assert "Rules changed: shared_rest=off.\n  Who " in told
    assert "Rules changed: prank_fest." in cli(*quick, "--variant", "prank_fest").out
    assert "鼯鼠" in cli(*quick, "--character", "momonga", "--lang", "zh").out


def test_games_that_are_cut_off_are_left_out(cli):
    cut = ("simulate", "--players", 3, "--policy", "random", "--games", 5, "--max-turns", 2)
    (line,) = cli(*cut, "--json", "--workers", 1).lines
    assert (line["unfinished"], line["mean"], line["seats"]) == (5, None, [])
    assert "5 games got stuck or passed 2 turns" in cli(*cut, "--workers", 1).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--policy", "randon"], "random"),
        (["--games", "0"], "games"),
        (["--seed", "-1"], "seed"),
        (["--players", "2"], "--players 2"),
        (["--players", "3", "--character", "otter"], "disagrees"),
        (["--character", "otter", "--policy", "bot", "--policy", "bot"], "each of the 1 seats"),
        (["--character", "otter"] * 3, "two players"),
        (["--book", "--players", "3"], "leave out --players"),
    ],
)
def test_bad_input(cli, arguments, cause):
    run = cli("simulate", *arguments, "--workers", 1)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_the_ship_s_bot_beats_random():
    run = simulate(
        definition_of(SHIP).standard(), 3, policies=["random", "bot", "random"], games=50
    )
    assert run.seats[1].win_share().low > 1 / 3
    assert (run.finished, run.characters) == (50, ())


@pytest.mark.parametrize("seed", range(8))
def test_the_ship_s_bot_plays_under_any_rules(seed):
    rng, rules = Random(seed), definition_of(SHIP)
    rulings = {name: rng.choice(list(r.options)) for name, r in rules.spec.rulings.items()}
    edition = rules.standard().changed(rulings, house=rules.random_house(rng))
    run = simulate(edition, edition.numbers.players[0], games=2, seed=seed, max_turns=60)
    assert sum(seat.wins for seat in run.seats) == run.finished


def test_a_deadlocked_game_is_left_out():
    literal = (
        definition_of(SHIP)
        .standard()
        .changed({"sink_trigger": "exactly_one"}, house={"sinking_dice": 7})
    )
    run = simulate(literal, 3, policies="random", games=10)
    assert run.unfinished > 0
    assert sum(seat.wins for seat in run.seats) == 10 - run.unfinished


def test_the_ship_s_figures_are_marked_as_stand_ins(cli):
    run = cli("simulate", "--game", SHIP, "--players", 3, "--games", 2, "--workers", 1)
    assert "Stand-in components" in run.out
    assert "Character" not in run.out
    assert "no statement" in cli("simulate", "--game", SHIP, "--book", "--workers", 1).err
    assert "not yet A's pick" in cli("solve", "--game", SHIP).err
    ended = Path(__file__).parents[2] / "examples" / "ship-game.toml"
    assert cli("solve", ended).out.count("Stand-in components") == 1
