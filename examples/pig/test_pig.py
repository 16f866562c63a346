from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.testing import check_game

PIG = mr.load_game(Path(__file__).parent)


def play(moves, **terms):
    state = mr.new_game(PIG, 2, house={"goal": 10}, **terms)
    for move in moves.split(", "):
        state = state.apply(state.parse_action(move))
    return state


def test_all_that_any_game_must_do():
    check_game(PIG)


@pytest.mark.rule("turn", "throw")
def test_to_hold_banks_the_pot():
    state = play("roll, die 3, roll, die 4, hold")
    assert (state.scores(), state.pot, state.actor) == ((7, 0), 0, 1)


@pytest.mark.rule("bust")
def test_a_one_loses_the_pot():
    state = play("roll, die 6, roll, die 1")
    assert (state.scores(), state.pot, state.actor) == ((0, 0), 0, 1)


@pytest.mark.rule("turn")
def test_a_player_who_has_won_must_hold():
    with pytest.raises(mr.IllegalAction) as refusal:
        play("roll, die 6, roll, die 4, roll")
    assert refusal.value.rule == "turn"


@pytest.mark.rule("end")
@pytest.mark.ruling("ending", "at_once")
def test_the_first_to_bank_the_goal_wins():
    assert play("roll, die 6, roll, die 4, hold").winners() == (0,)


@pytest.mark.ruling("ending", "last_turn")
def test_or_the_other_may_yet_pass_them():
    moves = "roll, die 6, roll, die 4, hold, roll, die 5, roll, die 5, roll, die 2, hold"
    state = play(moves, rulings={"ending": "last_turn"})
    assert (state.scores(), state.winners()) == ((10, 12), (1,))


@pytest.mark.slow
def test_each_claim_has_the_verdict_that_it_expects():
    results = verify.check(verify.shipped_claims(PIG))
    assert [(each.verdict, each.method) for each in results] == [("proved", "induction")] * 4
