from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.testing import check_game

GOOFSPIEL = mr.load_game(Path(__file__).parent)


def play(moves, **terms):
    state = mr.new_game(GOOFSPIEL, 2, house={"cards": 3}, **terms)
    for move in moves.split(", "):
        state = state.apply(state.parse_action(move))
    return state


def test_all_that_any_game_must_do():
    check_game(GOOFSPIEL)


@pytest.mark.rule("prize", "award")
def test_the_higher_bid_takes_the_prize():
    assert play("prize 3, bid 1, bid 2").scores() == (0, 3)


@pytest.mark.rule("bid")
def test_a_bid_is_secret_until_all_are_laid():
    one, other = play("prize 3, bid 1"), play("prize 3, bid 2")
    assert one.view(1) == other.view(1)
    assert one.view(0) != other.view(0)


@pytest.mark.rule("show")
def test_a_card_is_played_once_and_even_the_last_is_a_step():
    state = play("prize 3, bid 1, bid 2, prize 1, bid 2, bid 1, prize 2")
    assert [str(action) for action in state.legal_actions()] == ["bid 3"]


@pytest.mark.rule("tie")
@pytest.mark.ruling("tie", "discard")
def test_a_tied_prize_is_lost():
    assert play("prize 3, bid 1, bid 1, prize 2, bid 3, bid 2").scores() == (2, 0)


@pytest.mark.ruling("tie", "carry_over")
def test_or_it_goes_with_the_next():
    state = play("prize 3, bid 1, bid 1, prize 2, bid 3, bid 2", rulings={"tie": "carry_over"})
    assert state.scores() == (5, 0)


@pytest.mark.slow
def test_each_claim_has_the_verdict_that_it_expects():
    results = {each.claim.id: each for each in verify.check(verify.shipped_claims(GOOFSPIEL))}
    assert {each.verdict for each in results.values()} == {"proved"}
    assert (results["best-of-seven"].value, results["best-of-seven"].method) == (27, "unrolling")
