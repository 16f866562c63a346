"""What `simulate` gives besides scores, and from a record."""

from fractions import Fraction

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.ship.pieces import RATS
from mermaid_rules.verify import check, claim
from mermaid_rules.workbench.simulate import simulate
from tests.authors.support import EXAMPLES, PIG

ISLAND, SHIP = "mermaid-island", "abandon-ship"
QUICK = ("--policy", "random", "--workers", 1)


@pytest.fixture
def record(tmp_path):
    """Three players, after two rounds."""
    text = (EXAMPLES / "three-players.toml").read_text(encoding="utf-8")
    path = tmp_path / "two.toml"
    path.write_text("[[round]]".join(text.split("[[round]]")[:3]), encoding="utf-8")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "games", "seed", "mean", "ties"),
    [
        (ISLAND, 3, 200, 4, (1.021667, 0.951142, 1.092191), 85),
        (SHIP, 4, 100, 0, (6.2025, 5.969969, 6.435031), 5),
    ],
)
def test_a_seed_gives_the_figures_that_were_released(game, players, games, seed, mean, ties):
    edition = definition_of(game).standard()
    line = simulate(edition, players, policies="random", games=games, seed=seed).as_json()
    assert (tuple(line["mean"].values()), line["ties"]) == (mean, ties)


@pytest.mark.parametrize("game", [ISLAND, SHIP, PIG])
def test_length_and_rules_are_what_claims_say_of_the_same_games(game):
    rules = definition_of(mr.load_game(game) if game == PIG else game)
    run = simulate(rules.standard(), 3, policies="random", games=8)
    keys = {"policy": "random", "games": 8}
    claims = [claim(rules.name, average=rules.unit.en, **keys)]
    for use in run.rules:
        claims.append(claim(rules.name, average=f"count(fired('{use.rule}'))", **keys))
        claims.append(claim(rules.name, frequency=f"ever(fired('{use.rule}'))", **keys))
    figures = [figure.value for use in run.rules for figure in (use.mean(), use.share())]
    assert [r.value for r in check(claims, players=3)] == [run.length.mean().value, *figures]
    assert len(set(figures)) > 3


def test_a_mission_s_figures_are_its_holder_s():
    run = simulate(definition_of(SHIP).standard(), 3, policies="random", games=25)
    assert sum(m.games for m in run.missions) == 3 * 25
    assert sum(m.wins for m in run.missions) == 25
    first = run.missions[0]
    holder = " and ".join(f"p.{rat}" for rat in first.name.split())
    (result,) = check(
        claim(SHIP, average="p.score", given=holder, policy="random", games=25), players=3
    )
    assert (result.value, result.as_json()["counted"]) == (first.mean(1).value, first.games)
    line = run.as_json()["missions"][0]
    assert line["win_share"] == first.win_share(7).as_json() != first.win_share(1).as_json()


def test_copies_of_a_mission_count_a_game_once():
    same = definition_of(SHIP).standard().changed(house={"missions": ["red blue black"] * 7})
    run = simulate(same, 3, policies="random", games=6)
    (mission,) = run.missions
    assert (mission.games, mission.wins) == (6, Fraction(6, 3))
    assert mission.mean(1).value == pytest.approx(run.mean.value)


def test_a_mission_is_called_unfair_only_if_the_sample_shows_it(cli, tmp_path):
    command = "simulate", "--game", SHIP, "--players", 3, *QUICK
    assert "No mission is shown to win more or less" in cli(*command, "--games", 5).out
    house, slow = tmp_path / "slow.toml", ("blue", "purple", "black")
    house.write_text(
        f'format = 1\ngame = "{SHIP}"\n[house]\nplayers = 3\n'
        'missions = ["red orange yellow", "red orange green", "blue purple black"]\n[house.dice]\n'
        + "".join(f"{rat} = [{1 if rat in slow else 6}]\n" for rat in RATS)
        + 'white = ["(1)"]\n'
    )
    out = " ".join(cli(*command, "--games", 40, "--house", house).out.split())
    assert "less than a fair share: blue-purple-black." in out


def test_the_command_shows_length_and_rules_in_both_languages(cli):
    command = "simulate", "--players", 3, "--games", 10, *QUICK
    english, chinese = cli(*command).out, cli(*command, "--lang", "zh").out
    assert "Length in rounds: typically" in english
    assert "Never seen, though each may take effect in up to 30.9% of games" in english
    assert "What a wash costs" in english
    assert "对局轮数" in chinese
    assert "每局生效轮数" in chinese


def test_scores_that_never_vary_are_given_no_interval(cli):
    out = cli("simulate", "--from", EXAMPLES / "three-players.toml", "--games", 2, *QUICK).out
    assert "Mean score: 3.00.\nSome scores seldom varied" in out
    assert "Length in rounds: 6 in every game of the sample." in out


def test_every_game_continues_the_record(cli, record):
    (line,) = cli("simulate", "--from", record, "--games", 20, "--json", *QUICK).lines
    assert (line["from"], line["players"]) == (str(record), 3)
    assert line["fixed_characters"] == ["momonga", "usagi", "armor"]
    assert min(map(int, line["length"]["counts"])) > 2
    assert {use["rule"]: use["games"] for use in line["rules"]}["tide.dawn"] == 20


def test_a_record_fixes_the_game_and_its_rulings(cli):
    stuck = EXAMPLES / "ship-deadlock.toml"
    (line,) = cli("simulate", "--from", stuck, "--games", 3, "--json", *QUICK).lines
    assert (line["game"], line["rulings"]["sink_trigger"]) == (SHIP, "exactly_one")
    assert (line["stuck"], line["length"], line["rules"]) == (3, None, [])
    assert f"Every game continues {stuck}." in cli("simulate", "--from", stuck, *QUICK).out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--players", 4], "4"),
        (["--game", SHIP], SHIP),
        (["--ruling", "wash_rounding=up"], "wash_rounding"),
        (["--house", EXAMPLES / "house.toml"], "rounds"),
        (["--character", "otter", "--character", "usagi", "--character", "armor"], "characters"),
        (["--policy", "bot", "--policy", "bot"], "each of the 3 seats"),
        (["--book"], "--book or --from"),
        (["--vary", "rounds=5..6"], "--from or --vary"),
    ],
)
def test_flags_that_disagree_with_the_record_are_refused(cli, record, flags, cause):
    run = cli("simulate", "--from", record, *flags, "--workers", 1)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err.replace(str(record), "")
