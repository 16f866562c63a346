"""Examples of resting, alone and in company."""

import pytest

from mermaid_rules.island import events as told
from tests.island.scenario import HAND, Table, pawn, pile


@pytest.mark.rule("action.rest")
def test_a_rest_takes_back_the_whole_fatigue_pile():
    table = Table(pawn("2-2", fatigue="gather gather trek")).play("calm", "rest")
    assert (table["A"].hand, table["A"].fatigue) == (pile("gather gather prank subdue trek"), ())
    assert table.told("action.rest") == [
        told.Recovered("action.rest", 0, pile("gather gather trek"))
    ]


@pytest.mark.rule("rest.bento", "tide.bento")
@pytest.mark.parametrize(
    ("at", "tide", "rules"),
    [
        ("dock", "calm", ["rest.bento"]),
        ("dock", "bento", ["rest.bento"]),
        ("1-1", "bento", ["tide.bento"]),
        ("1-1", "normal", []),
    ],
)
def test_a_rest_earns_one_bento_at_the_dock_or_under_the_bento_tide(at, tide, rules):
    table = Table(pawn(at, bento=2), pawn(at)).play(tide, "rest gather")
    assert (table["A"].bento, table["B"].bento) == (2 + len(rules), 0)
    assert table.told("rest.bento", "tide.bento") == [told.Ate(rule, 0) for rule in rules]


def after_resting(rest_card):
    table = Table(pawn(fatigue="trek"), rest_card=rest_card).play("calm", "rest")
    [stowed] = table.told("rest.card")
    assert (stowed.seat, stowed.card) == (0, "rest")
    return table["A"].hand, table["A"].fatigue, table["A"].spent, stowed.pile


OTHERS = pile("gather gather prank subdue trek")


@pytest.mark.rule("rest.card")
@pytest.mark.ruling("rest_card", "spent")
def test_the_rest_card_leaves_the_game():
    assert after_resting("spent") == (OTHERS, (), ("rest",), "spent")


@pytest.mark.rule("rest.card")
@pytest.mark.ruling("rest_card", "returns")
def test_the_rest_card_returns_to_hand():
    assert after_resting("returns") == (pile(HAND), (), (), "hand")


@pytest.mark.rule("rest.card")
@pytest.mark.ruling("rest_card", "fatigued")
def test_the_rest_card_starts_the_new_fatigue_pile():
    assert after_resting("fatigued") == (OTHERS, ("rest",), (), "fatigue")


@pytest.mark.rule("rest.shared")
def test_each_neighbour_may_take_back_one_card():
    tired = pawn("2-2", fatigue="gather trek")
    table = Table(tired, pawn("2-2"), pawn("2-1", fatigue="trek"), pawn("2-2"), tired)
    table.play("calm", "subdue rest subdue subdue subdue")
    assert table.asks == "A: recover gather, recover trek, decline"
    assert table.do("recover trek").asks == "E: recover gather, recover trek, decline"
    assert table.do("decline").asks == "next round"
    assert table["A"] == pawn("2-2", fatigue="gather subdue")
    assert table["E"] == pawn("2-2", fatigue="gather subdue trek")
    assert table.told("rest.shared") == [told.Recovered("rest.shared", 0, ("trek",))]
    assert not table.told("character.chiikawa")


def shares(at, ruling):
    table = Table(pawn(at), pawn(at, fatigue="trek"), shared_rest=ruling)
    return table.play("calm", "rest subdue").asks == "B: recover trek, decline"


@pytest.mark.rule("rest.shared")
@pytest.mark.ruling("shared_rest", "island_only")
def test_a_rest_is_shared_on_the_island_only():
    assert (shares("1-1", "island_only"), shares("dock", "island_only")) == (True, False)


@pytest.mark.rule("rest.shared")
@pytest.mark.ruling("shared_rest", "anywhere")
def test_a_rest_is_shared_at_the_dock_too():
    assert (shares("1-1", "anywhere"), shares("dock", "anywhere")) == (True, True)


@pytest.mark.rule("rest.shared")
@pytest.mark.ruling("shared_rest", "off")
def test_a_rest_is_never_shared():
    assert (shares("1-1", "off"), shares("dock", "off")) == (False, False)


def taken_back(rester, neighbour, ruling):
    """The most cards that a neighbour gets, and how many of them are credited to Chiikawa."""
    tired = pawn("1-1", who=neighbour, fatigue="gather gather prank trek")
    table = Table(pawn("1-1", who=rester), tired, chiikawa=ruling).play("calm", "rest subdue")
    while table.state.actor == 1:
        table.do(str(table.state.legal_actions()[0]))
    return len(table["B"].hand) - 1, table.told("character.chiikawa")


@pytest.mark.rule("character.chiikawa")
@pytest.mark.ruling("chiikawa", "receives")
def test_chiikawa_takes_back_two_cards():
    assert taken_back("otter", "chiikawa", "receives") == (
        2,
        [told.Applied("character.chiikawa", 1)],
    )
    assert taken_back("chiikawa", "otter", "receives") == (1, [])


@pytest.mark.rule("character.chiikawa")
@pytest.mark.ruling("chiikawa", "gives")
def test_chiikawas_neighbours_take_back_two_cards():
    assert taken_back("otter", "chiikawa", "gives") == (1, [])
    assert taken_back("chiikawa", "otter", "gives") == (2, [told.Applied("character.chiikawa", 1)])


@pytest.mark.rule("character.chiikawa")
def test_chiikawa_may_stop_at_one():
    table = Table(pawn("1-1"), pawn("1-1", who="chiikawa", fatigue="gather trek"))
    assert table.play("calm", "rest subdue", "recover trek").asks == "B: recover gather, decline"
    assert table.do("decline")["B"].fatigue == pile("gather subdue")
    assert not table.told("character.chiikawa")
