"""Examples of refills, the flood and the rip current."""

import pytest

from mermaid_rules.island import DOCK, Cell
from mermaid_rules.island import events as told
from tests.island.scenario import Table, cards, cell, pawn

FULL = {f"{column}-{row}": "1" for column in range(1, 6) for row in (1, 2, 3)}


@pytest.mark.rule("tide.shell")
def test_shells_refill_two_bare_cells_of_column_one_lowest_row_first():
    table = Table(pawn()).do("tide shell")
    assert table.odds == {
        "refill 1": "1/3",
        "refill 2": "7/15",
        "refill 3": "2/15",
        "refill 4": "1/15",
    }
    assert table.do("refill 4").odds == {"refill 1": "5/14", "refill 2": "1/2", "refill 3": "1/7"}
    assert table.do("refill 1").state.actor == 0
    assert table.state.board[0] == (cell("4"), cell("1"), cell(""))
    assert table.told("tide.shell")[1] == told.Dealt("tide.shell", None, (1, 2), 1)


@pytest.mark.rule("tide.shell")
def test_a_refill_skips_cells_that_hold_treasure():
    table = Table(pawn(), cells={"1-1": "2", "1-2": "2"}).do("tide shell", "refill 3")
    assert (table.state.actor, table.state.board[0]) == (0, (cell("2"), cell("2"), cell("3")))
    table = Table(pawn(), cells=FULL).do("tide shell")
    assert (table.state.actor, len(table.state.reserve)) == (0, 15)


@pytest.mark.rule("tide.fish")
def test_fish_refill_three_cells_of_the_last_dry_column_even_under_a_monster():
    table = Table(pawn(), flooded=1, cells={"4-2": "crab"})
    table.do("tide fish", "refill 1", "refill 2", "refill 3")
    assert (table.state.actor, table.state.board[3]) == (0, (cell("1"), cell("2 crab"), cell("3")))
    assert table.told("tide.fish")[2] == told.Dealt("tide.fish", None, (4, 3), 3)


@pytest.mark.rule("tide.fish")
def test_a_refill_stops_when_the_reserve_runs_out():
    table = Table(pawn(), house={"reserve": [2]}).do("tide fish", "refill 2")
    assert (table.state.actor, table.state.board[4]) == (0, (cell("2"), cell(""), cell("")))


@pytest.mark.rule("flood.advance")
@pytest.mark.parametrize(
    ("tides", "columns"),
    [("calm dawn moonlit shell", 0), ("normal fish mischief armor bento", 1), ("spring rip", 2)],
)
def test_each_tide_floods_its_columns_from_the_temple(tides, columns):
    for tide in tides.split():
        table = Table(pawn(), cells=FULL).play(tide, "gather")
        assert table.state.flooded == columns
        assert table.told("flood.advance") == [
            told.Flooded("flood.advance", None, column) for column in (5, 4)[:columns]
        ]


@pytest.mark.rule("flood.advance")
def test_a_flooded_column_loses_its_treasure_and_monsters():
    table = Table(pawn(), flooded=1, cells={"4-1": "2+1 3 crab", "4-3": "1", "3-1": "2 shark"})
    table.play("normal", "gather")
    assert (table.state.board[3], table.cell("3-1")) == ((Cell(),) * 3, cell("2 shark"))
    assert (table.state.gone, table.state.monster_box) == ((1, 2, 3), ("crab",))


@pytest.mark.rule("flood.advance")
def test_the_water_stops_at_the_dock():
    assert Table(pawn(), flooded=4).play("spring", "gather").state.flooded == 5


@pytest.mark.rule("flood.wash")
def test_only_pawns_in_the_flooded_columns_are_washed():
    table = Table(pawn("3-3"), pawn("4-1"), pawn("5-2")).play("spring", "gather gather gather")
    assert [str(player.place) for player in table.state.players] == ["3-3", "dock", "dock"]
    assert table.told("flood.wash") == [
        told.Moved("flood.wash", 1, (4, 1), DOCK),
        told.Moved("flood.wash", 2, (5, 2), DOCK),
    ]


@pytest.mark.rule("flood.loss", "dock.unload")
def test_the_owner_picks_the_cards_lost_and_unloads_the_rest():
    table = Table(pawn(), pawn("5-1", "1 2+1 3"), cells={"5-1": "5"})
    assert (
        table.play("normal", "gather gather", "take 5").asks
        == "B: lose 1, lose 2+1, lose 3, lose 5"
    )
    assert table.do("lose 2+1").asks == "B: lose 1, lose 3, lose 5"
    assert table.do("lose 1")["B"] == pawn(boat="3 5", fatigue="gather")
    assert table.state.gone == (1, 2)
    assert table.told("flood.loss") == [told.Lost("flood.loss", 1, cards(c)) for c in ("2+1", "1")]


def washed(load, who="plain", **terms):
    table = Table(pawn(), pawn("5-1", "1 " * load, who=who), **terms).play(
        "normal", "gather gather"
    )
    while table.state.actor == 1:
        table.do("lose 1")
    assert (table["B"].place, len(table["B"].boat)) == (DOCK, load - len(table.state.gone))
    return table


def losses(who, rounding, **terms):
    """The cards lost from loads of 0 to 5."""
    return [len(washed(n, who, wash_rounding=rounding, **terms).state.gone) for n in range(6)]


@pytest.mark.rule("flood.loss")
@pytest.mark.ruling("wash_rounding", "down")
def test_half_a_load_rounds_down():
    assert losses("plain", "down") == [0, 0, 1, 1, 2, 2]


@pytest.mark.rule("flood.loss")
@pytest.mark.ruling("wash_rounding", "up")
def test_half_a_load_rounds_up():
    assert losses("plain", "up") == [0, 1, 1, 2, 2, 3]


@pytest.mark.rule("character.otter")
def test_the_otter_loses_nothing():
    assert losses("otter", "down") == losses("otter", "up") == [0] * 6
    assert washed(2, "otter").told("character.otter") == [told.Applied("character.otter", 1)]
    assert not washed(1, "otter").told("character.otter")


@pytest.mark.rule("character.momonga_wash")
def test_momonga_loses_one_more_card_if_there_is_one():
    rule = "character.momonga_wash"
    assert losses("momonga", "down") == [0, 1, 2, 2, 3, 3]
    assert losses("momonga", "up") == [0, 1, 2, 3, 3, 4]
    assert losses("momonga", "down", house={"momonga_loss": 2}) == [0, 1, 2, 3, 4, 4]
    assert washed(1, "momonga").told(rule) == [told.Applied(rule, 1)]
    assert not washed(1, "momonga", wash_rounding="up").told(rule)


@pytest.mark.rule("tide.rip", "dock.unload")
def test_the_rip_moves_each_pawn_one_column_in_its_row():
    table = Table(pawn(), pawn("1-3", "2"), pawn("3-2", "1")).play("rip", "gather gather gather")
    assert table["B"] == pawn(boat="2", fatigue="gather")
    assert table["C"] == pawn("2-2", "1", fatigue="gather")
    assert table.told("tide.rip") == [
        told.Moved("tide.rip", 1, (1, 3), DOCK),
        told.Moved("tide.rip", 2, (3, 2), (2, 2)),
    ]


@pytest.mark.rule("tide.rip")
@pytest.mark.ruling("rip_timing", "after_flood")
def test_the_flood_comes_before_the_rip():
    table = Table(pawn("4-1", "1 2"), rip_timing="after_flood").play("rip", "gather", "lose 1")
    assert (table["A"], table.told("tide.rip")) == (pawn(boat="2", fatigue="gather"), [])


@pytest.mark.rule("tide.rip")
@pytest.mark.ruling("rip_timing", "before_flood")
def test_the_rip_can_carry_a_pawn_clear_of_the_flood():
    table = Table(pawn("4-1", "1 2"), pawn("5-1"), rip_timing="before_flood")
    table.play("rip", "gather gather")
    assert (table["A"], table["B"].place) == (pawn("3-1", "1 2", fatigue="gather"), DOCK)


@pytest.mark.rule("tide.rip")
def test_the_rip_acts_while_one_column_is_dry():
    table = Table(pawn("1-1", "2"), flooded=2).play("rip", "gather")
    assert table["A"] == pawn(boat="2", fatigue="gather")
