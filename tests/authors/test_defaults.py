"""What a game gets by default: records, notation, refusals, views, words, pictures and a bot."""

import json
import pickle
import re
from random import Random
from xml.etree import ElementTree

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.verify.policies.playout import play
from mermaid_rules.verify.policies.policy import Bot, Uniform
from tests.authors.support import GOOFSPIEL, PIG, write_game

SMALLEST = """
    from attrs import evolve, frozen
    from mermaid_rules.define import *

    @frozen(slots=False)
    class Table(State):
        said: tuple[str, ...]
        key: int = hidden(7)

        def scores(self):
            return (-len(self.said),)

    @frozen
    class Say(Action):
        word: str

        def __str__(self):
            return f"说{self.word}"

    @frozen
    class Speak(Choice):
        def options(self, state):
            return Say('<b>"'), Say("你好")

        def answer(self, state, action, tell):
            return evolve(state, said=(*state.said, action.word)), ()

    class Game(Definition):
        name, players = "NAME", 1

        def setup(self, players, edition):
            return Table(edition, ()), (Speak(0), Speak(0))
"""


def record(moves, game="goofspiel"):
    return f'format = 1\ngame = "{game}"\nplayers = 2\nmoves = {json.dumps(moves)}\n'


@pytest.fixture(autouse=True)
def examples():
    mr.load_game(PIG), mr.load_game(GOOFSPIEL)


def test_a_state_its_rules_and_a_start_are_enough(tmp_path):
    write_game(tmp_path, SMALLEST)
    game = mr.Game(mr.new_game(mr.load_game(tmp_path), 1))
    game = game.apply(game.state.parse_action('说<b>"'))
    assert game.state.view(0).table.key is None and "7" not in str(game.state)
    assert '<b>"' in "".join(ElementTree.fromstring(game.state._repr_svg_()).itertext())
    game = game.apply(game.state.parse_action("说 你好"))
    assert game.state.view(0).table.key == 7
    assert mr.Game.loads(game.dumps()) == game == pickle.loads(pickle.dumps(game))
    with pytest.raises(mr.IllegalAction, match=r"the game is over \(rule speak\)"):
        game.state.parse_action("说你好")


@pytest.mark.parametrize(
    "moves",
    [
        ["prize 3", "A: bid 12", "B: bid 1"],
        ["Prize3", "bid 12", "bid 1."],
        ["ＰＲＩＺＥ　３", "ａ：bid １２", " b : Bid  1 "],
    ],
)
def test_moves_may_be_typed_in_any_way(moves):
    assert mr.Game.loads(record(moves)).state.scores() == (3, 0)


@pytest.mark.parametrize(
    ("moves", "error", "said"),
    [
        (["prize 3", "bdi 2"], mr.BadInput, "moves 2: 'bdi 2' is not an action; .* bid CARD"),
        (["prize 3", "bid two"], mr.BadInput, "moves 2: 'bid two' is not an action"),
        (["prize 3", "bid 14"], mr.IllegalAction, r"round 1: .*A must choose .* \(rule bid\)"),
        (["prize 3", "B: bid 1"], mr.IllegalAction, r"A must choose, not B \(rule bid\)"),
        (["prize 3", "bid 1", "bid 2", "prize 3"], mr.IllegalAction, r"round 2: .*rule prize"),
    ],
)
def test_a_wrong_move_is_unreadable_or_else_cites_its_rule(moves, error, said):
    with pytest.raises(error, match=said):
        mr.Game.loads(record(moves))


def test_moves_under_a_heading_are_told_where_they_belong():
    with pytest.raises(mr.BadInput, match="belongs above the first"):
        mr.Game.loads(record([]).replace("moves", "[house]\ncards = 3\nmoves"))


def test_a_house_rule_cannot_seat_more_than_the_rules_were_written_for():
    with pytest.raises(mr.BadInput, match="written for 2, 3, 4 players"):
        mr.new_game("goofspiel", 5, house={"players": 5})


def test_a_secret_move_is_told_only_to_its_maker():
    *_, bid = mr.Game.loads(record(["prize 3", "bid 12"])).events()
    tell = definition_of("goofspiel").sentence
    assert tell(bid.redacted(0)).en == "A: bid 12"
    assert tell(bid.redacted(1)).en == "A: Bid (in secret)"


def test_a_rule_s_text_is_its_docstring_with_the_edition_s_numbers():
    pig = definition_of("pig")
    text = pig.rulebook(pig.standard().changed(house={"goal": 30}))["end"].text.en
    assert text == "Banking 30 points ends the game at once. The best score wins."
    later = pig.standard().changed({"ending": "last_turn"}, house={"tie_break": ["-p.seat"]})
    assert "has had a last turn." in pig.rulebook(later)["end"].says.en
    assert "decided by: the earliest seat" in pig.rulebook(later)["end.winner"].says.en


def test_a_rule_with_no_clause_for_its_ruling_is_followed_by_the_answer():
    game = definition_of("goofspiel")
    says = game.rulebook(game.standard().changed({"tie": "carry_over"}))["tie"].says.en
    assert says.endswith("are equal? It is added to the next prize.")


@pytest.mark.parametrize(("game", "house"), [("pig", {"goal": 20}), ("goofspiel", {"cards": 5})])
def test_the_default_bot_beats_random_play(game, house):
    start, seats = mr.new_game(game, 2, house=house), [Uniform(), Bot(game)]
    winners = [play(start, seats, Random(seed), 1000).winners() for seed in range(40)]
    assert winners.count((1,)) > 1.5 * winners.count((0,))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_init_writes_a_game_that_plays_and_writes_over_nothing(cli, tmp_path, lang):
    folder = tmp_path / f"Rung {lang}"
    assert cli("init", "game", "--out", folder, "--lang", lang).status == 0
    assert "«" not in "".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
    run = cli("check", "--game", folder, "--players", 2, "--json", "--workers", 1)
    assert (run.status, {line["verdict"] for line in run.lines}) == (0, {"proved"})
    assert mr.load_game(folder) == f"rung-{lang}"
    (folder / "claims.toml").write_text("mine")
    (folder / "game.py").unlink()
    assert "exists; --force" in cli("init", "game", "--out", folder).err
    assert (folder / "claims.toml").read_text() == "mine" and not (folder / "game.py").exists()


def test_a_long_field_takes_more_lines_of_the_picture():
    state = mr.new_game(mr.load_game(GOOFSPIEL), 4)
    lines = re.findall(r">([^<>]*)</text>", state._repr_svg_())
    hand = " ".join(map(str, range(1, 14)))
    assert max(map(len, lines)) <= 60
    assert ", ".join(f"{seat}: {hand}" for seat in "ABCD") in " ".join(filter(None, lines))
