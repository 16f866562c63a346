"""What a designer meets with a first game: an empty board, Chinese, a lowest score that wins."""

from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.workbench.vectors.cover import Scope
from tests.authors.support import write_game

ROW = """
    from attrs import evolve, frozen
    from mermaid_rules.define import *

    @frozen(slots=False)
    class Row(State):
        cells: tuple[str, ...] = ("", " ", "")
        last: int | None = None
        is_open: bool = True

        def scores(self):
            return self.cells.count("X"), self.cells.count("O")

    @frozen
    class Mark(Action):
        at: int

    @frozen
    class Turn(Choice):
        def options(self, state):
            return tuple(Mark(at) for at in range(3) if not state.cells[at].strip())

        def answer(self, state, action, tell):
            cells = put(state.cells, action.at, "XO"[self.seat])
            return evolve(state, cells=cells), (Turn(1 - self.seat),)

    class Game(Definition):
        name = "NAME"

        def setup(self, players, edition):
            return Row(edition), (Turn(0),)
"""


@pytest.fixture(scope="module")
def row(tmp_path_factory):
    folder = tmp_path_factory.mktemp("row")
    write_game(folder, ROW)
    return folder


def test_the_picture_shows_empty_squares_and_has_no_english_of_ours_in_chinese(row):
    state = mr.new_game(mr.load_game(row), 2)
    state = state.apply(state.parse_action("mark 1"))
    lines = definition_of(state.game).draw(state, "zh").splitlines()
    assert [" ".join(line.split()) for line in lines[:3]] == [
        "cells . X .",
        "last 无",
        "is open 是",
    ]


@pytest.mark.parametrize("typed", ["zz", "mark 7"])
def test_a_typed_line_is_quoted_without_its_end(row, typed):
    with pytest.raises((mr.BadInput, mr.IllegalAction), match=f"'{typed}' is not"):
        mr.new_game(mr.load_game(row), 2).parse_action(f"{typed}\n")


def test_simulate_praises_neither_the_bot_nor_a_high_score(row, cli):
    said = cli("simulate", "--game", row, "--games", 2, "--workers", 1).out
    assert "may play badly" in said and "Highest seen: 2" in said


def test_a_random_house_rule_turns_away_no_players(tmp_path):
    source = "from mermaid_rules import ship\nclass Game(ship.AbandonShip): name = 'NAME'"
    write_game(tmp_path, source)
    game = definition_of(mr.load_game(tmp_path))
    scope = Scope(game, game.standard(), (3,), (), (), [{"players": [4]}])
    assert {len(scope.start(3, Random(seed), rare=True).scores()) for seed in range(8)} == {3}
