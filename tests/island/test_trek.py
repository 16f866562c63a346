"""Examples of walking, and of unloading at the dock."""

import pytest

from mermaid_rules.island import DOCK
from mermaid_rules.island import events as told
from tests.island.scenario import Table, cards, pawn


def ends(at, **terms):
    table = Table(pawn(at), **terms).play("calm", "trek")
    return ", ".join(str(move).removeprefix("move ") for move in table.state.legal_actions())


@pytest.mark.rule("action.trek", "setup.board")
@pytest.mark.parametrize(
    ("at", "expected"),
    [
        ("dock", "dock, 1-1, 1-2, 1-3, 2-1, 2-2, 2-3"),
        ("2-1", "dock, 1-1, 1-2, 2-1, 2-2, 2-3, 3-1, 3-2, 4-1"),
        ("3-2", "1-2, 2-1, 2-2, 2-3, 3-1, 3-2, 3-3, 4-1, 4-2, 4-3, 5-2"),
        ("5-3", "3-3, 4-2, 4-3, 5-1, 5-2, 5-3"),
    ],
)
def test_a_trek_is_one_or_two_orthogonal_steps(at, expected):
    assert ends(at) == expected


@pytest.mark.rule("action.trek")
def test_flooded_cells_are_closed():
    assert ends("3-1", flooded=2) == "1-1, 2-1, 2-2, 3-1, 3-2, 3-3"
    assert ends("dock", flooded=4) == "dock, 1-1, 1-2, 1-3"


@pytest.mark.rule("action.trek")
def test_monsters_and_other_pawns_do_not_block_the_way():
    table = Table(pawn("4-1"), pawn("2-1", "2"), cells={"3-1": "crab", "4-1": "shark"})
    table.play("calm", "gather trek", "move 4-1")
    assert table["B"] == pawn("4-1", "2", fatigue="trek")
    assert table.told("action.trek") == [told.Moved("action.trek", 1, (2, 1), (4, 1))]


@pytest.mark.rule("action.trek")
def test_a_house_rule_sets_the_length_of_a_trek():
    assert ends("3-1", house={"trek_steps": 1}) == "2-1, 3-2, 4-1"
    assert "2-2, dock 2-2, 2-3, dock 2-3, 3-1" in ends("1-1", house={"trek_steps": 3})


@pytest.mark.rule("trek.dock", "dock.unload")
@pytest.mark.ruling("dock_passage", "walk_on")
def test_a_trek_may_unload_and_walk_on():
    assert ends("1-1", dock_passage="walk_on") == (
        "dock, 1-1, dock 1-1, 1-2, dock 1-2, 1-3, dock 1-3, 2-1, 2-2, 3-1"
    )
    table = Table(pawn("1-1", "2"), dock_passage="walk_on").play("calm", "trek", "move dock 1-3")
    assert table["A"] == pawn("1-3", boat="2", fatigue="trek")
    assert table.told("action.trek", "dock.unload", "trek.dock") == [
        told.Moved("action.trek", 0, (1, 1), DOCK),
        told.Unloaded("dock.unload", 0, cards("2")),
        told.Moved("trek.dock", 0, DOCK, (1, 3)),
    ]
    by_land = Table(pawn("1-1", "2")).play("calm", "trek", "move 1-3")
    assert by_land["A"] == pawn("1-3", "2", fatigue="trek")


@pytest.mark.rule("trek.dock")
@pytest.mark.ruling("dock_passage", "stops")
def test_a_trek_ends_at_the_dock_but_may_start_there():
    assert ends("1-1", dock_passage="stops") == "dock, 1-1, 1-2, 1-3, 2-1, 2-2, 3-1"
    assert ends("dock", dock_passage="stops") == "dock, 1-1, 1-2, 1-3, 2-1, 2-2, 2-3"


@pytest.mark.rule("dock.unload")
def test_reaching_the_dock_unloads_everything_with_its_marks():
    table = Table(pawn("2-3", "1 3+2", boat="2"), pawn("1-1"))
    table.play("calm", "trek trek", "move dock", "move dock")
    assert table["A"] == pawn(boat="1 2 3+2", fatigue="trek")
    assert table.told("dock.unload") == [told.Unloaded("dock.unload", 0, cards("1 3+2"))]


def unloaded(carry, boat, **terms):
    return Table(pawn("1-1", carry, boat=boat), **terms).play("calm", "trek", "move dock")


@pytest.mark.rule("boat.limit")
def test_a_boat_holds_ten_cards():
    full = unloaded("1", "2 " * 9)
    assert (len(full["A"].boat), full.told("boat.limit")) == (10, [])
    table = unloaded("1 3", "2 " * 9)
    assert (table["A"].boat, table.state.gone) == (cards("2 " * 9 + "3"), (1,))
    assert table.told("boat.limit", "variant.small_boat") == [
        told.Lost("boat.limit", 0, cards("1"))
    ]


@pytest.mark.rule("variant.small_boat", "boat.limit")
def test_a_small_boat_discards_the_lowest_scores_and_then_the_lowest_printed_values():
    table = unloaded("1+1 1+3 5", "1 2 3 3 4", variants=["small_boat"])
    assert (table["A"].boat, table.state.gone) == (cards("1+3 2 3 3 4 5"), (1, 1))
    assert table.told("boat.limit", "variant.small_boat") == [
        told.Applied("variant.small_boat", 0),
        told.Lost("boat.limit", 0, cards("1 1+1")),
    ]


@pytest.mark.rule("boat.limit")
def test_marks_count_when_a_full_boat_discards():
    table = unloaded("1+2", "2 " * 10)
    assert (table["A"].boat, table.state.gone) == (cards("2 " * 9 + "1+2"), (2,))
