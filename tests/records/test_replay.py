import json
from pathlib import Path

import pytest

from tests.records.tables import BOOK, SIX, THREE, record


@pytest.mark.parametrize("path", [THREE, SIX], ids=lambda path: path.stem)
def test_a_legal_record_gives_its_known_result(cli, path):
    result = json.loads((Path(__file__).parent / f"{path.stem}.json").read_text())
    run = cli("replay", "--json", path)
    assert (run.status, run.lines, run.err) == (0, [{"file": str(path), **result}], "")


def test_faults_as_json(cli):
    run = cli("replay", "--json", BOOK)
    [line] = run.lines
    assert (run.status, list(line), line["legal"]) == (1, ["file", "legal", "faults"], False)
    assert len(line["faults"]) == 5
    assert line["faults"][0] == {
        "round": 2,
        "seat": "C",
        "rule": "round.commit",
        "message": "C has no trek card in hand: it is in the fatigue pile",
    }


def test_a_record_may_stop_after_any_round(cli, tmp_path):
    rounds = ["calm | trek 1-1", "calm | gather"]
    for count in range(3):
        (tmp_path / f"{count}.toml").write_text(record(*rounds[:count], players="otter"))
    run = cli("replay", "--json", *sorted(tmp_path.iterdir()))
    assert run.status == 0
    assert [(line["finished"], line["rounds"], line["winners"]) for line in run.lines] == [
        (False, count, []) for count in range(3)
    ]
    assert [line["players"][0]["carry"] for line in run.lines] == [[], [], ["1"]]
    assert "the game is not over" in cli("replay", tmp_path / "0.toml").out


def test_a_wrong_setup_is_round_0_with_no_seat(cli, tmp_path):
    (path := tmp_path / "two.toml").write_text(record(players="otter usagi"))
    [fault] = cli("replay", "--json", path).lines[0]["faults"]
    assert (fault["round"], fault["seat"], fault["rule"]) == (0, None, "setup.players")
    out = cli("replay", path).out
    assert "Play cannot go on." in out
    assert "Set-up: the game is for 1, 3, 4, 5, 6 players, not 2." in out


def test_one_bad_file_does_not_stop_the_others(cli, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    bad = [tmp_path / "missing", tmp_path, tmp_path / "empty", tmp_path / "binary"]
    run = cli("replay", "--json", *bad, BOOK, THREE)
    assert (run.status, run.err) == (2, "")
    assert [line.get("legal") for line in run.lines] == [None] * 4 + [False, True]
    for path, line in zip(bad, run.lines, strict=False):
        assert list(line) == ["file", "error"]
        assert line["error"].startswith(f"{path}: ")
    run = cli("replay", *bad, THREE)
    assert (run.status, run.err.count("error: ")) == (2, 4)
    assert "legal, and played to the end" in run.out


def test_the_game_is_told_with_its_boards_and_faults(cli):
    run = cli("replay", BOOK)
    assert run.status == 1
    rest = run.out
    for words in (
        "[ABC]",
        "A treks from the dock to 2-1.",
        "~~~",
        "Fault: C has no trek card in hand",
        "C treks from 2-3 to 3-3.",
        "5 faults",
        "Round 3, seat C: a monster guards 3-3",
        "rule gather.blocked; Action cards, Gather (line 118)",
    ):
        assert words in rest
        rest = rest.partition(words)[2]
    assert "face down" not in run.out


def test_chinese(cli):
    assert "第 2 轮，C 座：C 手里没有跋涉牌" in cli("replay", "--lang", "zh", BOOK).out
    assert "无法读取" in cli("replay", "--lang", "zh", "--json", "missing").lines[0]["error"]


def test_a_ruling_overrides_a_house_file_and_that_a_record(cli, tmp_path):
    def legal(*options):
        return cli("replay", "--json", path, *options).lines[0]["legal"]

    path, house = tmp_path / "game.toml", tmp_path / "house.toml"
    path.write_text(
        record("calm | rest", "dawn | rest", players="otter", house="", rest_card="returns")
    )
    house.write_text('format = 1\ngame = "mermaid-island"\n[rulings]\nrest_card = "spent"')
    assert legal()
    assert not legal("--ruling", "rest_card=spent")
    assert not legal("--house", house)
    assert legal("--house", house, "--ruling", "rest_card=returns")


def test_variants_add_up(cli, tmp_path):
    path = tmp_path / "game.toml"
    text = record("calm | prank 1-1", "dawn | prank 2-1", players="otter", house="")
    path.write_text(text)
    assert cli("replay", path).status == 1
    assert cli("replay", path, "--variant", "prank_fest").status == 0
    path.write_text('variants = ["prank_fest"]\n' + text)
    assert cli("replay", path, "--variant", "silent", "--game", "mermaid-island").status == 0


@pytest.mark.parametrize(
    "option", ["--ruling=rest_card=x", "--ruling=x", "--variant=x", "--house=x", "--game=x"]
)
def test_a_bad_option_is_unreadable(cli, option):
    run = cli("replay", THREE, option)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("error: ")


def test_a_users_text_is_never_obeyed_by_the_terminal(cli, tmp_path):
    (path := tmp_path / "[red]game.toml").write_text(record(r"calm | \u001b[2J", players="otter"))
    run = cli("replay", path)
    assert "[red]game.toml" in run.err
    assert "\x1b" not in run.err
