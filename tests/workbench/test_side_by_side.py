"""`simulate --compare` and `--vary`."""

import re

import pytest

import mermaid_rules as mr
from mermaid_rules.cli.side_by_side import _cell
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import as_text
from mermaid_rules.drawing.columns import width
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.verify.sampling.intervals import clopper_pearson, difference
from mermaid_rules.workbench.editions import Named, of_range
from mermaid_rules.workbench.side_by_side import Topic, is_shown, side_by_side
from tests.authors.support import EXAMPLES, PIG

SHIP = "abandon-ship"
HOUSE = EXAMPLES / "house.toml"
QUICK = ("simulate", "--policy", "random", "--workers", 1)


def small_pig():
    return definition_of(mr.load_game(PIG)).standard().changed(house={"goal": 4})


def test_each_edition_is_a_simulation_with_the_next_seed(cli):
    common = *QUICK, "--players", 3, "--games", 12, "--json", "--ruling", "wash_rounding=up"
    (line,) = cli(*common, "--seed", 7, "--compare", HOUSE).lines
    alone = [*cli(*common, "--seed", 7).lines, *cli(*common, "--seed", 8, "--house", HOUSE).lines]
    assert [each.pop("name") for each in line["editions"]] == ["standard", "house.toml"]
    assert line["editions"] == alone
    rows = {(row["figure"], row["name"]): row for row in line["figures"]}
    assert line["comparisons"] == len(rows) == 4 + 3 + 6
    means = [each["mean"]["value"] for each in alone]
    assert [value["value"] for value in rows["score", None]["values"]] == means
    ties = [clopper_pearson(each["ties"], 12, 13) for each in alone]
    expected = difference(ties[1], ties[0]).as_json() | {"shown": False}
    assert rows["ties", None]["differences"] == [None, expected]


def test_a_house_file_may_come_first_and_only_shared_counts_are_played(cli):
    lines = cli(*QUICK, "--games", 1, "--json", "--house", HOUSE, "--compare", "Standard").lines
    assert [line["players"] for line in lines] == [3, 4, 5, 6]
    assert [bool(each["house"]) for each in lines[0]["editions"]] == [True, False]


def test_a_range_or_a_list_gives_an_edition_for_each_value():
    standard = definition_of("mermaid-island").standard()
    assert [e.numbers.rounds for _, e in of_range(standard, "Rounds = 6，2..4, 3")] == [6, 2, 3, 4]
    (_, one), (name, two) = of_range(standard, "hand.trek=1-2")
    assert (one, name.en, two.numbers.changes()) == (standard, "hand.trek=2", {"hand": {"trek": 2}})


def test_a_real_difference_is_shown_and_said(cli):
    command = *QUICK, "--game", PIG, "--players", 2, "--games", 30, "--vary", "goal=10,4,20"
    out = cli(*command).out
    assert "goal=4: lower in mean score, winning score, length in steps." in out
    assert "goal=20: higher in mean score, winning score, length in steps." in out
    assert "目标分=4：平均得分、胜者得分、对局步数更低。" in cli(*command, "--lang", "zh").out


def test_a_starred_interval_is_seen_to_leave_out_zero():
    def cell(*change):
        return _cell(Estimate(2, 1, 3), Estimate(*change), Topic("score"))

    assert cell(0.34, 0.0042, 0.66) == "2.00 (+0.34)*\n+0.004..+0.660"
    assert cell(-0.001, -0.3, 0.0042) == "2.00 (+0.00)\n-0.30..+0.01"


@pytest.mark.slow
def test_equal_editions_are_seldom_told_apart():
    same = [Named(as_text(n), small_pig()) for n in range(3)]
    tables = (side_by_side(same, 2, policies="random", games=30, seed=3 * n) for n in range(80))
    wrong = [any(is_shown(d) for row in table.rows for d in row.differences) for table in tables]
    assert sum(wrong) <= 4


def test_unfinished_games_have_a_row_and_a_warning(cli):
    cut = "--game", PIG, "--players", 2, "--games", 20, "--max-turns", 30, "--vary", "goal=2,900"
    (line,) = cli(*QUICK, *cut, "--json").lines
    unfinished, score, *_ = line["figures"]
    assert [value["value"] for value in unfinished["values"]] == [0, 1]
    assert (score["values"][1], score["differences"]) == (None, [None, None])
    out = cli(*QUICK, *cut).out
    assert "goal=900: higher in unfinished games." in out
    assert "The other rows leave them out" in out


def test_a_mission_that_one_edition_lacks_has_no_difference(cli):
    other = "--compare", EXAMPLES / "ship-house.toml"
    (line,) = cli(*QUICK, "--game", SHIP, "--players", 7, "--games", 2, "--json", *other).lines
    missions = [row for row in line["figures"] if row["figure"] == "mission"]
    assert [row["values"].index(None) for row in missions] == [1] * 7 + [0] * 7
    assert line["comparisons"] == len(line["figures"]) - 14


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "asked", [("--vary", "rounds=3..8"), ("--game", SHIP, "--vary", "last_rats=1..4")]
)
def test_the_table_fits_a_narrow_terminal(cli, monkeypatch, asked, lang):
    for name, value in {"COLUMNS": "80", "FORCE_COLOR": "1", "TTY_COMPATIBLE": "1"}.items():
        monkeypatch.setenv(name, value)
    out = cli(*QUICK, "--players", 3, "--games", 3, "--lang", lang, *asked).out
    lines = re.sub("\x1b\\[[0-9;]*m", "", out).splitlines()
    assert 70 < max(map(width, lines)) <= 80
    assert not any(line.lstrip().startswith(tuple("，。；、")) for line in lines)
    ranges = [word for line in lines for word in line.split() if ".." in word]
    assert ranges
    assert all(re.fullmatch(r"[-+][\d.]+\d\.\.[-+]\d+\.\d+", word) for word in ranges)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--vary", "rounds"], "rounds=6-9"),
        (["--vary", ""], "rounds=6-9"),
        (["--vary", "rouds=5..6"], "did you mean 'rounds'"),
        (["--vary", "rounds=6"], "2 to 12 editions, and this gives 1"),
        (["--vary", "rounds=1..13"], "this gives 13"),
        (["--vary", "rounds=8..5"], "lower end first"),
        (["--vary", "rounds=0..2"], "--vary 'rounds=0..2'"),
        (["--compare", "nowhere.toml"], "nowhere.toml"),
        (["--compare", EXAMPLES / "ship-house.toml"], "are for abandon-ship"),
        (["--compare", HOUSE, "--players", 1], "house.toml: --players 1"),
        (["--compare", HOUSE, "--vary", "rounds=5..6"], "--compare or --vary"),
        (["--vary", "rounds=5..6", "--vary", "carry_limit=1..2"], "give --vary once"),
        (["--compare", HOUSE, "--book"], "--book or --compare"),
    ],
)
def test_bad_input(cli, flags, cause):
    run = cli(*QUICK, *flags)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
