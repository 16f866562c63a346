"""Examples of gathering, and of the carry limit."""

import pytest

from mermaid_rules.island import events as told
from tests.island.scenario import Table, card, cards, cell, pawn


def gathering(gatherer, pile="1", tide="calm", **terms):
    return Table(pawn(), gatherer, cells={"2-3": pile}, **terms).play(tide, "subdue gather")


@pytest.mark.rule("action.gather")
def test_a_gather_takes_any_one_card_of_the_pile():
    table = gathering(pawn("2-3", "4"), "1 1 2+1")
    assert table.asks == "B: take 1, take 2+1"
    assert table.do("take 1").asks == "next round"
    assert (table["B"].carry, table.cell("2-3")) == (cards("1 4"), cell("1 2+1"))
    assert table.told("action.gather") == [told.Took("action.gather", 1, (2, 3), card("1"))]


@pytest.mark.rule("gather.blocked")
def test_a_monster_blocks_a_gather():
    table = gathering(pawn("2-3"), "3 seaweed")
    assert (table.asks, table["B"].carry, table.cell("2-3")) == (
        "next round",
        (),
        cell("3 seaweed"),
    )
    assert table.told("gather.blocked", "gather.empty") == [told.Idled("gather.blocked", 1)]


@pytest.mark.rule("gather.empty")
def test_a_later_seat_finds_the_cell_bare_and_the_dock_always_is():
    table = Table(pawn("1-1"), pawn("1-1"), pawn(), cells={"1-1": "2", "5-3": "5"})
    assert table.play("calm", "gather gather gather", "take 2").asks == "next round"
    assert [player.carry for player in table.state.players] == [cards("2"), (), ()]
    assert table.told("gather.empty") == [told.Idled("gather.empty", seat) for seat in (1, 2)]


@pytest.mark.rule("tide.dawn")
@pytest.mark.parametrize(
    ("found", "taken"), [("1", "1"), ("1+1", "1+1"), ("2", "2+1"), ("2+1", "2+2"), ("5", "5+1")]
)
def test_dawn_marks_a_printed_value_of_two_or_more(found, taken):
    table = gathering(pawn("2-3"), found, "dawn").do(f"take {found}")
    assert table["B"].carry == cards(taken)
    assert table.told("action.gather")[0].card == card(found)
    assert table.told("tide.dawn") == [told.Marked("tide.dawn", 1, card(taken))] * (found != taken)


@pytest.mark.rule("tide.dawn", "tide.mischief")
def test_no_other_tide_marks_a_gathered_card():
    assert gathering(pawn("2-3"), "3", "mischief").do("take 3")["B"].carry == cards("3")


@pytest.mark.rule("carry.limit", "tide.moonlit", "character.momonga_carry")
@pytest.mark.parametrize(
    ("who", "tide", "load", "rules"),
    [
        ("otter", "calm", 3, []),
        ("otter", "calm", 4, ["carry.limit"]),
        ("otter", "moonlit", 3, []),
        ("otter", "moonlit", 4, ["tide.moonlit"]),
        ("otter", "moonlit", 5, ["carry.limit"]),
        ("momonga", "calm", 3, []),
        ("momonga", "calm", 4, ["character.momonga_carry"]),
        ("momonga", "calm", 5, ["carry.limit"]),
        ("momonga", "moonlit", 4, ["character.momonga_carry"]),
        ("momonga", "moonlit", 5, ["character.momonga_carry", "tide.moonlit"]),
        ("momonga", "moonlit", 6, ["carry.limit"]),
    ],
)
def test_the_limit_is_four_and_one_more_each_for_momonga_and_moonlight(who, tide, load, rules):
    table = gathering(pawn("2-3", "2 " * load, who=who), tide=tide)
    assert table.asks == ("next round" if rules == ["carry.limit"] else "B: take 1")
    events = table.told("carry.limit", "character.momonga_carry", "tide.moonlit")
    assert [(event.rule, event.seat) for event in events] == [(rule, 1) for rule in rules]


@pytest.mark.rule("tide.moonlit")
def test_the_extra_card_is_kept_after_the_moonlit_round():
    table = gathering(pawn("2-3", "2 2 2 2"), "1 1", "moonlit").do("take 1")
    assert table.play("calm", "gather gather").asks == "next round"
    assert table["B"].carry == cards("1 2 2 2 2")


@pytest.mark.rule("carry.limit", "tide.moonlit", "character.momonga_carry")
@pytest.mark.parametrize(
    ("who", "tide", "limit"),
    [("otter", "calm", 1), ("momonga", "calm", 3), ("otter", "moonlit", 4)],
)
def test_house_rules_set_each_part_of_the_limit(who, tide, limit):
    house = {"carry_limit": 1, "momonga_carry": 2, "moonlit_carry": 3}
    for load, asks in {limit - 1: "B: take 1", limit: "next round"}.items():
        assert gathering(pawn("2-3", "2 " * load, who=who), tide=tide, house=house).asks == asks
