"""What is said of a slip in a file or an argument, and what is no slip at all."""

from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import nearest
from mermaid_rules.formats.toml import parse_toml

EXAMPLES = Path(__file__).parents[1] / "examples"
SHIP_GAME, SHIP_HOUSE = EXAMPLES / "ship-game.toml", EXAMPLES / "ship-house.toml"


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("possible = “tide == “rip””", "possible = 'tide == \"rip\"'"),
        ('possible = "tide == "rip""', "possible = 'tide == \"rip\"'"),
        ("says = 'it's so'", 'says = "it\'s so"'),
        ("A = trek 2-1", 'A = "trek 2-1"'),
        ("A = 跋涉 2-1  # far", 'A = "跋涉 2-1"'),
        ('A = "trek 2-1', 'A = "trek 2-1"'),
        ("A: trek 2-1", 'A = "trek 2-1"'),
        ("rounds 8", "rounds = 8"),
        ("rounds = 08", "rounds = 8"),
        ("rounds = 8,", "rounds = 8"),
        ("carry limit = 3", "carry_limit = 3"),
        ("players = [otter, usagi]", 'players = ["otter", "usagi"]'),
        ("players = 3, 4", "players = [3, 4]"),
        ("players = [3, 4", "players = [3, 4]"),
        ("hand = {trek: 2}", "hand = { trek = 2 }"),
        (r'says = "a\qb"', r"says = 'a\qb'"),
        ("[[round]", "[[round]]"),
        ("// why", "# why"),
    ],
)
def test_a_slip_of_syntax_gets_its_line_and_its_mend(typed, mended):
    with pytest.raises(mr.BadInput) as refusal:
        parse_toml(f"format = 1\n\n{typed}\nlast = 1\n", "f")
    message = refusal.value.message
    assert message.en.startswith("f: line 3: ") and message.en.endswith(f"; write {mended}")
    assert message.zh.startswith("f：第 3 行：") and message.zh.endswith(f"；应写成 {mended}")


@pytest.mark.parametrize(
    ("typed", "en", "zh"),
    [
        ("a = 1\na = 2", "this key is given twice", "这个键写了两次"),
        ("[round]\n[round]", "as in [[round]]", "如 [[轮]]"),
        ("a = [[1]\n[2]]", "a comma or a closing ]", "缺少逗号或 ]"),
        ("a = 1\nsome words here", "put # before a comment", "注释前须加 #"),
        ("a = 1\nb =", 'a number, "text" or a [list]', "值应为数字"),
        ("a = 1\nb = 1 c = 2", 'a number, "text" or a [list]', "值应为数字"),
    ],
)
def test_one_with_no_likely_mend_is_explained(typed, en, zh):
    with pytest.raises(mr.BadInput, match=r"^f: line 2: ") as refusal:
        parse_toml(typed, "f")
    assert en in refusal.value.message.en and zh in refusal.value.message.zh


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tresure", "treasure"),
        ("ruonds", "rounds"),
        ("limit_carry", "carry_limit"),
        ("boat", "boat_size"),
        ("ferocity_table", "ferocity"),
        *((far, None) for far in ("seating_order", "turns", "winner", "colour", "x", "海怪")),
    ],
)
def test_only_a_near_name_is_offered(typed, meant):
    assert nearest(typed, definition_of("mermaid-island").standard().numbers.keys()) == meant


@pytest.mark.parametrize(
    "arguments",
    [
        ["rulings", "--ruling", "rest_card=spent", "--ruling", "rest_card=returns"],
        ["odds", "--ruling", "rest_card=spent", "--ruling", "Rest-Card=returns"],
        ["diff", "default", "rest_card=spent,rest_card=returns"],
    ],
)
def test_a_ruling_cannot_have_two_options(cli, arguments):
    run = cli(*arguments)
    assert (run.status, "two options, 'spent' and 'returns'" in run.err) == (2, True)


def test_nor_a_number_two_ranges(cli):
    run = cli("repair", "one-rest", "--range", "rounds=6-7", "--range", "rounds=8")
    assert (run.status, "rounds is given two ranges" in run.err) == (2, True)


def test_the_same_option_twice_is_no_conflict(cli):
    assert cli("odds", "--ruling", "rest_card=spent", "--ruling", "Rest-Card=SPENT").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "--game", "mermaid-island", SHIP_GAME], "is for abandon-ship, but"),
        (["solve", "--house", SHIP_HOUSE], "are for abandon-ship"),
        (["replay", "--game", "mermaid-island", SHIP_GAME], "is for abandon-ship, but"),
        (["repair", "--game", "mermaid-island", SHIP_GAME], "is for abandon-ship, but"),
        (["report", "--record", SHIP_GAME], "is for abandon-ship, but"),
    ],
)
def test_a_file_of_the_other_game_is_called_that(cli, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli(*arguments)
    assert (run.status, message in run.err) == (2, True)


@pytest.mark.parametrize(
    ("game", "house"),
    [
        ("mermaid-island", {"rounds": 4, "hand": {"trek": 2}, "reserve": [1, 2], "players": 3}),
        ("mermaid-island", {"certificate_tiers": {2: 4}, "monster_columns": [1, 2]}),
        ("abandon-ship", {"sinkings": [6, 7], "players": [3, 4], "start_floor": 9}),
    ],
)
def test_numpys_integers_and_arrays_will_do(game, house):
    np = pytest.importorskip("numpy")

    def converted(value):
        if isinstance(value, dict):
            return {converted(key): converted(entry) for key, entry in value.items()}
        if isinstance(value, list):
            whole = value and all(type(item) is int for item in value)
            return np.array(value) if whole else list(map(converted, value))
        return np.int64(value) if type(value) is int else value

    state = mr.new_game(game, 3, house=house)
    theirs = mr.new_game(game, np.int64(3), house=converted(house))
    assert data.dumps(theirs.view(np.uint8(1))) == data.dumps(state.view(1))
    assert data.dumps(data.from_data(converted(data.to_data(state)))) == data.dumps(state)
    for wrong in (np.float64(3.5), np.True_, np.array([[3]])):
        with pytest.raises(mr.BadInput, match="players"):
            mr.new_game(game, wrong)
