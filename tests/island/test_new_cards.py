"""Examples of cards that house rules add, and of another order of resolution."""

import pytest

import mermaid_rules as mr
from tests.island.scenario import Table, cards, pawn


def house(crane=None, fog=None, floods=0, **others):
    """A character called crane and a tide called fog, with these adjustments."""
    return others | {
        "new_characters": {"crane": {"adjust": crane or {}}},
        "new_tides": {"fog": {"adjust": fog or {}, "floods": floods}},
    }


def credited(table):
    """The rules of the tides and characters that have taken effect, in order."""
    rules = (e.rule for e in table.events if e.rule != "tide.flip")
    return " ".join(rule for rule in rules if rule.startswith(("tide.", "character.")))


@pytest.mark.parametrize(
    ("who", "tide", "crane", "fog", "farthest", "rules"),
    [
        ("plain", "calm", 1, -1, 2, ""),
        ("crane", "calm", 1, -1, 3, "character.crane"),
        ("plain", "fog", 1, -1, 1, "tide.fog"),
        ("crane", "fog", 1, -1, 2, "character.crane tide.fog"),
        ("crane", "fog", -1, -5, 1, "character.crane"),
        ("crane", "fog", -4, 5, 3, "character.crane tide.fog"),
    ],
)
@pytest.mark.rule("action.trek")
def test_a_treks_steps_add_up_and_stay_in_range(who, tide, crane, fog, farthest, rules):
    table = Table(pawn(who=who), house=house({"trek_steps": crane}, {"trek_steps": fog}))
    table.play(tide, "trek")
    assert max(move.place.column for move in table.state.legal_actions()) == farthest
    assert credited(table.do("move 1-1")) == rules


@pytest.mark.parametrize(
    ("who", "tide", "usual", "load", "takes", "rules"),
    [
        ("crane", "calm", 4, 2, True, ""),
        ("crane", "calm", 4, 3, False, "character.crane"),
        ("crane", "calm", 4, 4, False, ""),
        ("crane", "moonlit", 4, 3, True, "tide.moonlit"),
        ("plain", "fog", 4, 5, True, "tide.fog"),
        ("plain", "fog", 4, 6, False, ""),
        ("momonga", "fog", 4, 6, True, "character.momonga_carry tide.fog"),
        ("plain", "fog", 12, 12, False, ""),
        ("momonga", "fog", 12, 13, False, ""),
        ("momonga", "moonlit", 12, 13, True, "character.momonga_carry tide.moonlit"),
    ],
)
@pytest.mark.rule("carry.limit")
def test_the_carry_limit(who, tide, usual, load, takes, rules):
    terms = house({"carry_limit": -1}, {"carry_limit": 2}, carry_limit=usual)
    table = Table(pawn("1-1", "1 " * load, who=who), cells={"1-1": "3"}, house=terms)
    table.play(tide, "gather")
    assert (table.asks == "A: take 3", credited(table)) == (takes, rules)


@pytest.mark.parametrize(
    ("who", "tide", "fog", "taken", "rules"),
    [
        ("crane", "calm", 1, 2, "character.crane"),
        ("crane", "fog", 1, 3, "character.crane character.crane tide.fog"),
        ("chiikawa", "fog", 1, 3, "tide.fog character.chiikawa"),
        ("chiikawa", "fog", -1, 1, "character.chiikawa tide.fog"),
        ("plain", "fog", -3, 0, "tide.fog"),
    ],
)
@pytest.mark.rule("rest.shared")
def test_cards_from_a_shared_rest(who, tide, fog, taken, rules):
    neighbour = pawn("1-1", who=who, fatigue="gather gather trek prank")
    terms = house({"shared_cards": 1}, {"shared_cards": fog})
    table = Table(pawn("1-1"), neighbour, house=terms).play(tide, "rest subdue")
    while table.asks.startswith("B: recover"):
        table.do(str(table.state.legal_actions()[0]))
    assert (len(table.told("rest.shared")), credited(table)) == (taken, rules)


@pytest.mark.parametrize(
    ("crane", "fog", "faces", "least"),
    [
        ({"die": 2}, {"die": -5}, 3, None),
        ({"die": 2}, {"roll_bonus": -3}, 8, 7),
        ({"roll_bonus": 1}, {"roll_bonus": 1}, 6, 2),
        ({"ferocity": {"shark": -2, "crab": 5}}, {"ferocity": 1}, 6, 3),
        ({"ferocity": -19}, {"roll_bonus": -1}, 6, 2),
    ],
)
@pytest.mark.rule("action.subdue")
def test_a_roll(crane, fog, faces, least):
    def rolling():
        table = Table(pawn("1-1", who="crane"), cells={"1-1": "shark"}, house=house(crane, fog))
        return table.play("fog", "subdue")

    assert list(rolling().odds.values()) == [f"1/{faces}"] * faces
    tables = {pips: rolling().do(f"roll {pips}") for pips in range(1, faces + 1)}
    assert next((n for n, table in tables.items() if table["A"].certificates), None) == least
    assert set(credited(tables[1]).split()) == {"character.crane", "tide.fog"}


@pytest.mark.parametrize(
    ("who", "load", "crane", "fog", "lost", "rules"),
    [
        ("crane", 4, -1, 0, 1, "character.crane"),
        ("crane", 4, -5, 1, 0, "character.crane"),
        ("crane", 4, -3, 4, 3, "character.crane tide.fog"),
        ("plain", 3, 0, 9, 3, "tide.fog"),
        ("plain", 1, 0, -1, 0, ""),
        ("momonga", 4, 0, -1, 2, "character.momonga_wash tide.fog"),
        ("otter", 1, 0, 1, 0, "character.otter"),
    ],
)
@pytest.mark.rule("flood.loss")
def test_a_wash(who, load, crane, fog, lost, rules):
    terms = house({"wash_loss": crane}, {"wash_loss": fog}, floods=1)
    table = Table(pawn("5-1", "1 " * load, who=who), house=terms).play("fog", "subdue")
    table.do(*["lose 1"] * lost)
    assert (table.asks, len(table["A"].boat), credited(table)) == ("next round", load - lost, rules)


@pytest.mark.parametrize(
    ("who", "fog", "points", "rules"),
    [
        ("crane", 0, 2, "character.crane"),
        ("plain", 1, 1, "tide.fog"),
        ("usagi", 2, 3, "character.usagi tide.fog"),
        ("usagi", -2, 0, "tide.fog"),
        ("crane", -1, 1, "tide.fog character.crane"),
    ],
)
@pytest.mark.parametrize("paid", ["player", "card"])
@pytest.mark.rule("prank.steal")
def test_a_theft(who, fog, points, rules, paid):
    terms = house({"theft_points": 2}, {"theft_points": fog})
    table = Table(pawn(who=who), pawn("2-1", "1"), house=terms, usagi_bonus=paid)
    table.play("fog", "prank subdue", "jump B", "give 1")
    earned = (table["A"].bonus, table["A"].carry[0].marks)
    assert (earned, credited(table)) == ((points, 0) if paid == "player" else (0, points), rules)


@pytest.mark.rule("score.bento")
def test_a_bento_keeps_the_worth_of_its_round():
    terms = house({"bento_points": 2}, {"bento_points": -2})
    table = Table(pawn(who="crane"), pawn(), pawn("1-1"), house=terms, rest_card="returns")
    assert table.play("fog", "rest rest rest").state.scores() == (1, 0, 0)
    assert credited(table) == "character.crane tide.fog tide.fog"
    assert table.play("calm", "rest rest rest").state.scores() == (4, 1, 0)


@pytest.mark.rule("score.certificates")
def test_so_does_a_certificate_and_a_character_may_have_its_own_tiers():
    terms = house({"certificate_tiers": {"3": 4}}, {"certificate_points": 3})
    table = Table(pawn("1-1", who="crane", certificates=2), cells={"1-1": "crab"}, house=terms)
    assert table.play("fog", "subdue", "roll 6").state.scores() == (3 * 2 + 3 + 3 + 4,)
    assert credited(table) == "tide.fog character.crane"


@pytest.mark.parametrize(
    ("more", "variants", "kept", "rules"),
    [
        (-9, [], "3", "character.crane"),
        (-4, ["small_boat"], "2 3", "character.crane"),
        (1, [], "1 2 3", ""),
    ],
)
@pytest.mark.rule("boat.limit")
def test_a_characters_boat(more, variants, kept, rules):
    crane = pawn("1-1", "1 2 3", who="crane")
    table = Table(crane, house=house({"boat_size": more}), variants=variants)
    table.play("calm", "trek", "move dock")
    assert (table["A"].boat, credited(table)) == (cards(kept), rules)


@pytest.mark.parametrize(
    ("value", "taken", "rules"),
    [(1, "1", ""), (2, "2", "character.crane"), (3, "3+1", "tide.dawn")],
)
@pytest.mark.rule("tide.dawn")
def test_a_characters_dawn(value, taken, rules):
    crane = pawn("1-1", who="crane")
    table = Table(crane, cells={"1-1": "1 2 3"}, house=house({"dawn_value": 1}))
    table.play("dawn", "gather", f"take {value}")
    assert (table["A"].carry, credited(table)) == (cards(taken), rules)


@pytest.mark.rule("subdue.drop")
def test_a_character_may_avoid_a_drop():
    crane = pawn("1-1", "2", who="crane", keeps=1)
    table = Table(crane, cells={"1-1": "shark"}, house=house({"drops_avoided": 1}))
    assert credited(table.play("calm", "subdue", "roll 1", "keep")) == "character.crane"


@pytest.mark.rule("setup.hand")
def test_a_characters_start():
    terms = house({"hand": {"trek": 1, "gather": -5}, "drops_avoided": 2})
    seats = ["Crane", "otter", "hachiware"]
    state = mr.new_game("mermaid-island", seats, house=terms, variants=["prank_fest"])
    assert " ".join(state.players[0].hand) == "prank prank rest subdue trek trek"
    assert state.players[1].hand == state.edition.hand
    assert [player.keeps for player in state.players] == [2, 0, 1]
    told = []
    while state.round == 0:
        state, events = state.step(state.legal_actions()[0])
        told += [event.seat for event in events if event.rule == "character.crane"]
    assert told == [0]


@pytest.mark.parametrize(
    ("order", "first"),
    [("rest trek prank subdue gather", "A: move"), ("gather rest trek prank subdue", "B: take")],
)
@pytest.mark.rule("round.resolve")
def test_cards_resolve_in_the_editions_order(order, first):
    table = Table(pawn(), pawn("1-1"), cells={"1-1": "2"}, house={"resolution": order.split()})
    assert table.play("calm", "trek gather").asks.startswith(first)


@pytest.mark.rule("round.resolve")
def test_a_late_rest_can_give_back_a_card_of_its_own_round():
    terms = {"resolution": ["trek", "prank", "subdue", "gather", "rest"]}
    table = Table(pawn("1-1"), pawn(), house=terms, fatigue_timing="on_resolve")
    assert table.play("calm", "rest trek", "move 1-1").asks == "B: recover trek, decline"
