"""Examples of pranks: the step, the jump and the theft."""

import pytest

from mermaid_rules.island import DOCK
from mermaid_rules.island import events as told
from tests.island.scenario import Table, card, cards, pawn


@pytest.mark.rule("prank.step")
@pytest.mark.parametrize(
    ("at", "expected"),
    [
        ("dock", "A: move 1-1, move 1-2, move 1-3"),
        ("1-1", "A: move dock, move 1-2, move 2-1"),
        ("3-2", "A: move 2-2, move 3-1, move 3-3"),
    ],
)
def test_with_nobody_to_rob_a_prank_is_exactly_one_step(at, expected):
    assert Table(pawn(at), pawn("2-2"), flooded=2).play("calm", "prank gather").asks == expected


@pytest.mark.rule("prank.step", "dock.unload")
def test_the_pranksters_own_load_does_not_call_for_a_jump():
    table = Table(pawn("2-2"), pawn("1-1", "3")).play("calm", "gather prank", "move dock")
    assert table["B"] == pawn(boat="3", fatigue="prank")
    assert table.told("prank.step") == [told.Moved("prank.step", 1, (1, 1), DOCK)]


@pytest.mark.rule("action.prank")
def test_a_load_unloaded_by_this_rounds_trek_cannot_be_robbed():
    table = Table(pawn(), pawn("1-1", "3")).play("calm", "prank trek", "move dock")
    assert table.asks == "A: move 1-1, move 1-2, move 1-3"


def choosing(ruling):
    """B pranks, with A at the dock, C empty-handed and D loaded."""
    table = Table(pawn(), pawn("4-1", "3"), pawn("2-2"), pawn("1-3", "1"), prank_target=ruling)
    return table.play("calm", "gather prank gather gather")


@pytest.mark.rule("action.prank")
@pytest.mark.ruling("prank_target", "on_island")
def test_any_pawn_on_the_island_is_a_target():
    table = choosing("on_island")
    assert table.asks == "B: jump C, jump D"
    assert table.do("jump C").asks == "next round"
    assert table["B"] == pawn("2-2", "3", fatigue="prank")
    assert table.told("action.prank") == [told.Jumped("action.prank", 1, (4, 1), (2, 2), 2)]


@pytest.mark.rule("action.prank", "dock.unload")
@pytest.mark.ruling("prank_target", "anyone")
def test_a_jump_to_the_dock_unloads():
    table = choosing("anyone")
    assert table.asks == "B: jump A, jump C, jump D"
    assert table.do("jump A")["B"] == pawn(boat="3", fatigue="prank")


@pytest.mark.rule("action.prank")
@pytest.mark.ruling("prank_target", "carrier")
def test_only_a_carrier_is_a_target():
    assert choosing("carrier").asks == "B: jump D"


def robbery(thief, tide="calm", victim="plain", **terms):
    table = Table(pawn("3-3", "1 1 2+1", who=victim), thief, **terms)
    return table.play(tide, "gather prank", "jump A")


@pytest.mark.rule("prank.steal")
def test_the_victim_picks_the_card_and_its_mark_goes_with_it():
    table = robbery(pawn("1-1", "3"), victim="usagi")
    assert table.asks == "A: give 1, give 2+1"
    table.do("give 2+1")
    assert table["A"] == pawn("3-3", "1 1", who="usagi", fatigue="gather")
    assert table["B"] == pawn("3-3", "2+1 3", fatigue="prank")
    assert table.told("prank.steal") == [told.Stole("prank.steal", 1, 0, card("2+1"))]


@pytest.mark.rule("prank.steal", "carry.limit")
def test_a_full_prankster_jumps_but_steals_nothing():
    table = robbery(pawn("1-1", "1 2 3 4"))
    assert (table.asks, table["B"]) == ("next round", pawn("3-3", "1 2 3 4", fatigue="prank"))
    assert table.told("carry.limit") == [told.Idled("carry.limit", 1)]


@pytest.mark.rule("action.prank", "carry.limit")
def test_the_limit_plays_no_part_when_the_target_has_nothing_to_steal():
    table = Table(pawn("1-1", "1 2 3 4"), pawn("2-2"), pawn("3-3", "1"))
    table.play("calm", "prank gather gather", "jump B")
    assert (table["A"].place, table.told("carry.limit", "prank.steal")) == ((2, 2), [])


@pytest.mark.rule("tide.mischief")
def test_mischief_marks_a_stolen_card_of_any_value():
    assert robbery(pawn(), "mischief").do("give 1")["B"].carry == cards("1+1")
    table = robbery(pawn(), "mischief").do("give 2+1")
    assert table.told("tide.mischief") == [told.Marked("tide.mischief", 1, card("2+2"))]
    assert robbery(pawn(), "dawn").do("give 2+1")["B"].carry == cards("2+1")


@pytest.mark.rule("character.usagi", "score.thefts")
@pytest.mark.ruling("usagi_bonus", "player")
def test_usagi_scores_at_the_theft():
    table = robbery(pawn(who="usagi", bonus=1), usagi_bonus="player").do("give 1")
    assert (table["B"].carry, table.state.scores()) == (cards("1"), (0, 2))
    assert table.told("character.usagi") == [told.Applied("character.usagi", 1)]


@pytest.mark.rule("character.usagi", "tide.mischief")
@pytest.mark.ruling("usagi_bonus", "card")
def test_usagi_marks_the_stolen_card():
    table = robbery(pawn(who="usagi"), "mischief", usagi_bonus="card").do("give 2+1")
    assert (table["B"].carry, table.state.scores()) == (cards("2+3"), (0, 0))
    assert table.told("character.usagi") == [told.Marked("character.usagi", 1, card("2+3"))]


@pytest.mark.rule("character.usagi")
@pytest.mark.parametrize("points", [0, 3])
def test_a_house_rule_sets_usagis_points(points):
    for ruling, expected in {"player": (0, points), "card": (points, 0)}.items():
        table = robbery(pawn(who="usagi"), usagi_bonus=ruling, house={"usagi_points": points})
        thief = table.do("give 1")["B"]
        assert (thief.carry[0].marks, thief.bonus) == expected
        assert bool(table.told("character.usagi")) == bool(points)
