"""Examples of a round's order: flip, commit, resolve, tire."""

import pytest

from mermaid_rules.island import events as told
from tests.island.scenario import Table, pawn, pile


def walkers(**terms):
    """The seats, in the order in which three treks resolve."""
    table = Table(pawn(), pawn(), pawn(), **terms).do("tide calm")
    for seat in range(3):
        assert table.state.actor == seat
        table.do("commit trek")
    return [event.seat for event in table.do(*["move 1-1"] * 3).told("action.trek")]


@pytest.mark.rule("tide.flip")
def test_a_tide_card_is_drawn_from_twelve_and_not_put_back():
    table = Table(pawn())
    singles = "calm dawn moonlit shell normal mischief armor bento spring rip"
    assert table.odds == {"tide fish": "1/6"} | {f"tide {tide}": "1/12" for tide in singles.split()}
    table.do("tide calm")
    assert (table.state.round, table.state.tide) == (1, "calm")
    assert table.events == [told.Flipped("tide.flip", None, 1, "calm")]
    table.do("commit gather")
    assert "tide calm" not in table.odds
    assert table.odds["tide fish"] == "2/11"


@pytest.mark.rule("round.commit")
def test_any_card_in_hand_may_be_committed_and_stays_there_until_the_reveal():
    table = Table(pawn(fatigue="trek gather"), pawn()).do("tide calm")
    assert table.asks == "A: commit gather, commit prank, commit rest, commit subdue"
    table.do("commit subdue")
    assert table["A"].hand == pile("gather prank rest subdue")
    assert table.told("round.commit") == [told.Committed("round.commit", 0, "subdue")]
    assert table.state.committed == ("subdue",)
    table.do("commit trek")
    assert table["A"].hand == pile("gather prank rest")
    assert table.state.committed == ()


@pytest.mark.rule("round.pass")
def test_a_player_with_no_card_passes_without_a_step():
    table = Table(pawn(hand=""), pawn(), pawn(hand="")).play("calm", "trek")
    assert table.told("round.pass") == [told.Passed("round.pass", 0), told.Passed("round.pass", 2)]
    assert table.told("round.resolve") == [told.Revealed("round.resolve", 1, "trek")]
    assert table.state.actor == 1


@pytest.mark.rule("round.resolve")
def test_cards_resolve_rest_trek_prank_subdue_gather():
    table = Table(*[pawn()] * 6).play("calm", "gather subdue prank trek rest gather")
    table.do("move 1-1", "move 1-2")
    acted = table.told("action.rest", "action.trek", "prank.step", "subdue.nothing", "gather.empty")
    assert [event.seat for event in acted] == [4, 3, 2, 1, 0, 5]


@pytest.mark.rule("round.resolve")
@pytest.mark.ruling("first_seat", "fixed")
def test_seat_a_always_resolves_first():
    assert walkers(after=1, first_seat="fixed") == [0, 1, 2]


@pytest.mark.rule("round.resolve")
@pytest.mark.ruling("first_seat", "rotating")
def test_the_first_seat_moves_on_each_round_but_commits_start_at_a():
    orders = [walkers(after=rounds, first_seat="rotating") for rounds in range(4)]
    assert orders == [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]]


@pytest.mark.rule("round.fatigue")
def test_a_played_card_tires_even_if_it_did_nothing():
    table = Table(pawn(fatigue="trek")).play("calm", "gather")
    assert table["A"].hand == pile("gather prank rest subdue")
    assert table["A"].fatigue == pile("gather trek")
    assert table.told("round.fatigue") == [told.Stowed("round.fatigue", 0, "gather", "fatigue")]


@pytest.mark.rule("round.fatigue")
@pytest.mark.ruling("fatigue_timing", "on_resolve")
def test_a_card_that_has_not_resolved_cannot_be_rested_back():
    table = Table(pawn("1-1"), pawn("1-1", fatigue="prank"), fatigue_timing="on_resolve")
    assert table.play("calm", "rest trek").asks == "B: recover prank, decline"
    assert table.do("decline", "move 2-1")["B"].fatigue == pile("prank trek")


@pytest.mark.rule("round.fatigue")
@pytest.mark.ruling("fatigue_timing", "on_reveal")
def test_a_revealed_card_can_be_rested_back_and_still_resolves():
    table = Table(pawn("1-1"), pawn("1-1"), fatigue_timing="on_reveal")
    assert table.play("calm", "rest trek").asks == "B: recover trek, decline"
    table.do("recover trek", "move 2-1")
    assert table["B"] == pawn("2-1")


@pytest.mark.ruling("fatigue_timing", "on_reveal")
def test_a_rest_card_never_tires_before_it_resolves():
    table = Table(pawn(), fatigue_timing="on_reveal", rest_card="fatigued").play("calm", "rest")
    assert table["A"].fatigue == ("rest",)


@pytest.mark.rule("round.end")
def test_the_tide_card_holds_for_its_round_only():
    table = Table(pawn("1-1"), after=2).play("bento", "gather")
    assert table.events[-1] == told.RoundEnded("round.end", None, 3)
    assert (table.asks, table.state.tide) == ("next round", None)
    assert table.play("calm", "rest")["A"].bento == 0
