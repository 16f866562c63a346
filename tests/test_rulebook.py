"""The rules in words follow the edition."""

from mermaid_rules.core.games import definition_of
from mermaid_rules.island.pieces import SPEC


def under(**terms):
    island = definition_of("mermaid-island")
    return island.rulebook(island.standard().changed(**terms))


def changed(**terms):
    usual = under()
    return {name for name, reading in under(**terms).items() if reading != usual[name]}


def test_the_books_numbers():
    book = under()
    assert list(book) == list(SPEC.rules)
    assert "up to 4 treasure cards." in book["carry.limit"].says.en
    assert "gather ×2, trek ×1, subdue ×1, prank ×1, rest ×1" in book["setup.hand"].says.en
    assert "1、3、4、5 或 6 人" in book["setup.players"].says.zh
    assert "; 2 for spring, rip." in book["flood.advance"].says.en


def test_every_number_is_told_by_some_rule():
    used = {key for reading in under().values() for key in reading.numbers}
    assert used == set(SPEC.read("components"))


def test_a_house_number_changes_just_the_rules_that_use_it():
    assert changed(house={"carry_limit": 1}) == {"carry.limit"}
    assert changed(house={"refill": {"fish": 1}}) == {"tide.fish"}
    assert "up to 1 treasure card." in under(house={"carry_limit": 1})["carry.limit"].says.en


def test_empty_things_still_read():
    book = under(
        house={"reserve": [], "certificate_tiers": {}, "players": [3], "tides": {"rip": 0}}
    )
    assert "reserve: none." in book["setup.treasure"].says.en
    assert book["score.tiers"].says.zh.endswith("：无。")
    assert book["setup.players"].says.en.startswith("The game is for 3 players")
    assert "rip" not in book["tide.flip"].says.en + book["flood.advance"].says.en


def test_a_ruling_changes_its_rule():
    assert changed(rulings={"wash_rounding": "up"}) == {"flood.loss"}
    reading = under(rulings={"wash_rounding": "up"})["flood.loss"]
    assert [choice.option for choice in reading.settled] == ["up"]
    assert reading.text.en.endswith("Up: a single card is lost.")


def test_a_variant_comes_into_force():
    off = {name for name, reading in under().items() if not reading.in_force}
    assert off == {f"variant.{name}" for name in SPEC.ids("variant")}
    assert changed(variants=["prank_fest"]) == {"variant.prank_fest", "setup.hand", "end.rounds"}
    assert "after round 7" in under(variants=["prank_fest"])["end.rounds"].says.en
    assert "holds 6 cards" in under(variants=["small_boat"])["boat.limit"].says.en


def test_an_assumed_rule_says_what_it_assumes():
    assumed = [rule for rule in SPEC.rules.values() if rule.standing == "assumed"]
    assert assumed and all(rule.assumes for rule in assumed)
