"""Examples of subduing monsters."""

import pytest

from mermaid_rules.island import events as told
from tests.island.scenario import Table, card, cards, cell, pawn


def fight(fighter, pile="2 crab", tide="calm", **terms):
    return Table(pawn(), fighter, cells={"3-1": pile}, **terms).play(tide, "gather subdue")


def least_roll(monster, who="plain", tide="calm", **terms):
    """The least roll that wins. Every higher roll must win too."""
    tables = {
        pips: fight(pawn("3-1", who=who), monster, tide, **terms).do(f"roll {pips}")
        for pips in range(1, 7)
    }
    wins = [pips for pips, table in tables.items() if table["B"].certificates]
    assert wins == list(range(wins[0], 7))
    return wins[0]


@pytest.mark.rule("subdue.nothing")
@pytest.mark.parametrize("at", ["dock", "3-1"])
def test_with_no_monster_nothing_happens(at):
    table = fight(pawn(at), "2")
    assert (table.asks, table["B"]) == ("next round", pawn(at, fatigue="subdue"))
    assert table.told("subdue.nothing") == [told.Idled("subdue.nothing", 1)]


@pytest.mark.rule("action.subdue")
def test_a_fair_die_must_reach_the_ferocity():
    assert fight(pawn("3-1")).odds == {f"roll {pips}": "1/6" for pips in range(1, 7)}
    assert [least_roll(kind) for kind in ("seaweed", "crab", "octopus", "shark")] == [2, 3, 3, 4]


@pytest.mark.rule("character.armor", "tide.armor")
def test_both_armor_bonuses_add_one_and_stack():
    assert least_roll("shark", who="armor") == least_roll("shark", tide="armor") == 3
    assert least_roll("shark", who="armor", tide="armor") == 2
    assert least_roll("seaweed", who="armor") == 1
    house = {"armor_roll": 3, "armor_tide_roll": 2}
    assert least_roll("shark", who="armor", house=house) == 1
    assert least_roll("shark", tide="armor", house=house) == 2


@pytest.mark.rule("character.armor", "tide.armor")
@pytest.mark.parametrize(
    ("who", "tide", "rules"),
    [
        ("armor", "calm", ["character.armor"]),
        ("otter", "armor", ["tide.armor"]),
        ("otter", "calm", []),
    ],
)
def test_a_roll_tells_its_bonuses(who, tide, rules):
    table = fight(pawn("3-1", who=who), tide=tide).do("roll 4")
    assert table.told("character.armor", "tide.armor", "action.subdue") == [
        *(told.Applied(rule, 1) for rule in rules),
        told.Rolled("action.subdue", 1, "crab", 4, 4 + len(rules)),
    ]


@pytest.mark.rule("subdue.success", "subdue.take")
def test_success_removes_the_monster_and_earns_a_certificate_and_a_card():
    table = fight(pawn("3-1", "1", certificates=1), "2 3 crab").do("roll 3")
    assert table.asks == "B: take 2, take 3"
    assert table.do("take 3")["B"] == pawn("3-1", "1 3", fatigue="subdue", certificates=2)
    assert table.cell("3-1") == cell("2")
    assert (table.state.certificates, table.state.monster_box) == (11, ("crab",))
    assert table.told("subdue.success", "subdue.take", "subdue.failure", "action.gather") == [
        told.Subdued("subdue.success", 1, (3, 1), "crab"),
        told.Took("subdue.take", 1, (3, 1), card("3")),
    ]


@pytest.mark.rule("subdue.take", "carry.limit")
def test_a_full_victor_takes_the_certificate_only():
    table = fight(pawn("3-1", "1 1 1 1")).do("roll 6")
    assert (table.asks, table["B"].certificates, table.cell("3-1")) == ("next round", 1, cell("2"))


@pytest.mark.rule("subdue.success", "gather.blocked")
def test_a_subdued_monster_no_longer_blocks_this_rounds_gather():
    table = Table(pawn("3-1"), pawn("3-1"), pawn("3-1"), cells={"3-1": "2 3 crab"})
    assert table.play("calm", "gather subdue subdue", "roll 5", "take 3").asks == "A: take 2"


@pytest.mark.rule("subdue.failure")
def test_a_failure_with_empty_hands_costs_nothing():
    table = fight(pawn("3-1", who="hachiware", keeps=1)).do("roll 2")
    assert (table.asks, table.cell("3-1")) == ("next round", cell("2 crab"))
    assert table["B"] == pawn("3-1", who="hachiware", keeps=1, fatigue="subdue")
    assert table.told("subdue.failure") == [told.Failed("subdue.failure", 1, "crab")]


@pytest.mark.rule("subdue.drop")
def test_a_failure_drops_one_card_of_the_owners_choice_with_its_mark():
    table = fight(pawn("3-1", "1+1 3 3")).do("roll 2")
    assert table.asks == "B: drop 1+1, drop 3"
    assert table.do("drop 1+1").asks == "next round"
    assert (table["B"].carry, table.cell("3-1")) == (cards("3 3"), cell("1+1 2 crab"))
    assert table.told("subdue.drop") == [told.Dropped("subdue.drop", 1, (3, 1), card("1+1"))]


@pytest.mark.rule("character.hachiware")
def test_hachiware_may_keep_a_card_once():
    table = fight(pawn("3-1", "3", who="hachiware", keeps=1, hand="subdue subdue")).do("roll 1")
    assert table.asks == "B: drop 3, keep"
    assert (table.do("keep")["B"].carry, table.cell("3-1")) == (cards("3"), cell("2 crab"))
    assert table.told("character.hachiware") == [told.Applied("character.hachiware", 1)]
    assert table.play("dawn", "gather subdue", "roll 1").asks == "B: drop 3"


@pytest.mark.rule("character.hachiware")
def test_hachiware_may_save_the_ability():
    table = fight(pawn("3-1", "3", who="hachiware", keeps=1)).do("roll 1", "drop 3")
    assert (table["B"].carry, table["B"].keeps) == ((), 1)


@pytest.mark.rule("tide.dawn", "subdue.take")
@pytest.mark.ruling("dawn_subdue", "marked")
def test_dawn_marks_the_card_taken_after_a_subdue():
    table = fight(pawn("3-1"), tide="dawn", dawn_subdue="marked").do("roll 6", "take 2")
    assert table["B"].carry == cards("2+1")


@pytest.mark.rule("tide.dawn", "subdue.take")
@pytest.mark.ruling("dawn_subdue", "plain")
def test_dawn_marks_only_what_a_gather_card_takes():
    table = Table(pawn("3-1"), pawn("3-1"), cells={"3-1": "2 2 crab"}, dawn_subdue="plain")
    table.play("dawn", "gather subdue", "roll 6", "take 2", "take 2")
    assert (table["A"].carry, table["B"].carry) == (cards("2+1"), cards("2"))
