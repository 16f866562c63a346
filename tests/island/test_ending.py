"""Examples of the end of the game, and of scoring."""

import pytest

from mermaid_rules.island import DOCK
from mermaid_rules.island import events as told
from tests.island.scenario import Table, cards, pawn


def ends_after(rounds, players=3, **terms):
    table = Table(*[pawn()] * players, after=rounds - 1, **terms)
    return table.play("calm", "gather " * players).state.is_over


@pytest.mark.rule("end.rounds")
def test_the_game_ends_after_round_six():
    assert (ends_after(5), ends_after(6)) == (False, True)
    table = Table(pawn(), after=5).play("calm", "gather")
    assert table.told("end.rounds", "end.flood", "round.end") == [
        told.Ended("end.rounds", None),
        told.RoundEnded("round.end", None, 6),
    ]


@pytest.mark.rule("variant.prank_fest")
def test_prank_fest_lasts_seven_rounds():
    assert [ends_after(n, variants=["prank_fest"]) for n in (6, 7)] == [False, True]


@pytest.mark.rule("end.rounds")
@pytest.mark.ruling("solo_length", "six")
def test_solo_ends_like_any_game():
    assert [ends_after(n, 1, solo_length="six") for n in (5, 6)] == [False, True]


@pytest.mark.rule("end.rounds", "end.flood")
@pytest.mark.ruling("solo_length", "until_flood")
def test_solo_can_last_nine_rounds_but_a_party_cannot():
    table = Table(
        pawn(hand=""), cells={"1-1": "1", "1-2": "1", "1-3": "1"}, solo_length="until_flood"
    )
    for tide in ("calm", "dawn", "moonlit", "shell", "normal", "mischief", "armor", "bento"):
        assert table.play(tide, "").asks == "next round"
    assert (table.play("spring", "").asks, table.state.round) == ("over", 9)
    assert ends_after(6, 3, solo_length="until_flood")


@pytest.mark.rule("end.flood")
def test_the_game_ends_when_column_one_floods():
    assert Table(pawn(), flooded=3).play("normal", "gather").asks == "next round"
    table = Table(pawn(), flooded=4).play("normal", "gather")
    assert table.asks == "over"
    assert table.told("end.rounds", "end.flood") == [told.Ended("end.flood", None)]


def last_flood(tide="spring", **rulings):
    table = Table(pawn("1-1", "1 3"), pawn("2-1", "1 4"), flooded=3, **rulings)
    return table.play(tide, "gather gather")


@pytest.mark.rule("end.flood", "flood.wash")
@pytest.mark.ruling("final_flood", "washes")
def test_the_last_flood_washes_column_one_home():
    table = last_flood(final_flood="washes").do("lose 1", "lose 1")
    assert (table.asks, table["A"].place, table.state.scores()) == ("over", DOCK, (3, 4))


@pytest.mark.rule("end.flood", "end.carry")
@pytest.mark.ruling("final_flood", "ends_at_once")
@pytest.mark.parametrize("tide", ["spring", "rip"])
def test_column_one_is_neither_washed_nor_drifted_but_column_two_is_washed(tide):
    table = last_flood(tide, final_flood="ends_at_once")
    assert table.asks == "B: lose 1, lose 4"
    table.do("lose 1")
    assert (table.asks, table["A"].place, table.state.scores()) == ("over", (1, 1), (0, 4))
    kept = last_flood(tide, final_flood="ends_at_once", endgame_carry="kept").do("lose 1")
    assert kept.state.scores() == (4, 4)


def stranded(ruling):
    pawns = pawn(), pawn("2-2", "1 3+1", boat="2"), pawn("1-1"), pawn("3-1", "1 2", who="otter")
    return Table(*pawns, after=5, endgame_carry=ruling).play("calm", "gather " * 4)


def places(table):
    return " ".join(str(player.place) for player in table.state.players)


@pytest.mark.rule("end.carry")
@pytest.mark.ruling("endgame_carry", "lost")
def test_cards_still_carried_are_lost():
    table = stranded("lost")
    assert (table.state.scores(), places(table)) == ((0, 2, 0, 0), "dock 2-2 1-1 3-1")
    assert (table["B"].carry, table.state.gone) == ((), (1, 1, 2, 3))
    assert table.told("end.carry") == [
        told.Lost("end.carry", 1, cards("1 3+1")),
        told.Lost("end.carry", 3, cards("1 2")),
    ]


@pytest.mark.rule("end.carry")
@pytest.mark.ruling("endgame_carry", "half")
def test_every_pawn_on_the_island_is_washed_abilities_included():
    table = stranded("half")
    assert table.asks == "B: lose 1, lose 3+1"
    table.do("lose 1")
    assert (table.state.scores(), places(table)) == ((0, 6, 0, 3), "dock dock dock dock")
    assert table.told("end.carry") == [told.Applied("end.carry", seat) for seat in (1, 2, 3)]


@pytest.mark.rule("end.carry")
@pytest.mark.ruling("endgame_carry", "kept")
def test_cards_still_carried_are_unloaded_whole():
    table = stranded("kept")
    assert (table.state.scores(), places(table)) == ((0, 7, 0, 3), "dock 2-2 1-1 3-1")
    assert table["B"].carry == ()
    assert table.told("end.carry") == [
        told.Unloaded("end.carry", 1, cards("1 3+1")),
        told.Unloaded("end.carry", 3, cards("1 2")),
    ]


def scores(*pawns, **terms):
    return Table(*pawns, **terms).state.scores()


@pytest.mark.rule("score.treasure")
def test_values_and_marks_count_only_in_the_boat():
    assert scores(pawn("1-1", "5+1", boat="1 2+2 3")) == (8,)


@pytest.mark.rule("score.certificates", "score.tiers")
def test_certificates_score_two_each_with_three_more_at_three_and_five_more_at_five():
    assert scores(*(pawn(certificates=n) for n in range(7))) == (0, 2, 4, 9, 11, 18, 20)


@pytest.mark.rule("score.bento", "score.thefts")
def test_bentos_and_thefts_score_one_each():
    assert scores(pawn(bento=2), pawn(bonus=3)) == (2, 3)
    house = {"bento_points": 3, "certificate_points": 5}
    assert scores(pawn(bento=2), pawn(certificates=2), house=house) == (6, 10)


@pytest.mark.rule("end.winner")
def test_the_best_score_wins_and_a_tie_is_shared():
    all_kinds = pawn(boat="2+1", certificates=3, bento=1, bonus=2)
    table = Table(all_kinds, pawn(boat="5 5 4"), pawn(boat="5 5 5"), after=5)
    assert table.state.winners() == ()
    assert table.play("calm", "gather gather gather").state.winners() == (0, 2)
    assert table.events[-9:] == [
        told.Scored("score.treasure", 0, 3),
        told.Scored("score.certificates", 0, 6),
        told.Scored("score.tiers", 0, 3),
        told.Scored("score.bento", 0, 1),
        told.Scored("score.thefts", 0, 2),
        told.Scored("score.treasure", 1, 14),
        told.Scored("score.treasure", 2, 15),
        told.Won("end.winner", 0, 15),
        told.Won("end.winner", 2, 15),
    ]
