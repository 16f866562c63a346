"""New cards in house rules, records and JSON; and whole games with them."""

import pickle
import tomllib
from random import Random

import jsonschema
import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.adjustments import ADJUSTABLE, meaning
from mermaid_rules.workbench.house_file import house_file

ISLAND = definition_of("mermaid-island")
HOUSE = tomllib.loads("""
resolution = ["采集", "Prank", "trek", "subdue", "rest"]
[new_tides.fog]
name = { en = "Sea \\"fog\\" <b>", zh = "海雾" }
copies = 6
adjust = { trek_steps = -1, bento_points = -1, roll_bonus = -9, ferocity = 1 }
[new_characters.crane]
name = { en = "Crane", zh = "白鹤" }
adjust = { carry_limit = -1, hand = { trek = 1 }, ferocity = { "海鳗" = -2 } }
[new_monsters.eel]
name = { en = "Electric eel", zh = "海鳗" }
copies = 9
ferocity = 5
""")


def numbers(house, base=None):
    return (base or ISLAND.standard()).changed(house=house).numbers


def played(state, rng):
    game = mr.Game(state)
    while not game.state.is_over:
        game = game.apply(ISLAND.steer(game.state, rng))
    return game


@pytest.fixture(scope="module")
def game():
    """One in which each of the new cards plays a part."""
    start = mr.new_game("mermaid-island", ["白鹤", "usagi", "otter"], house=HOUSE)
    games = (played(start, Random(seed)) for seed in range(100))
    return next(
        game
        for game in games
        if any(p.bento_extra for p in game.state.players) and "eel" in str(game.actions)
    )


def test_new_cards_join_the_tables_and_the_names():
    new = numbers(HOUSE)
    assert (new.tides["fog"], new.tide_columns["fog"]) == (6, 0)
    assert (new.monsters["eel"], new.ferocity["eel"]) == (9, 5)
    assert new.tide_adjustments["fog"]["ferocity.eel"] == 1
    assert new.character_adjustments["momonga"] == {"carry_limit": 1, "wash_loss": 1}
    assert new.glossary.find("monster", "ＥＬＥＣＴＲＩＣ-eel") == "eel"
    assert new.told_rules[-2:] == ("tide.fog", "character.crane")
    assert new.resolution == ("gather", "prank", "trek", "subdue", "rest")
    assert (new.wholes()["tides.fog"], new.limits("ferocity.eel")) == (6, (1, 20))


def test_each_number_that_a_card_adjusts_has_words():
    new = numbers(HOUSE)
    said = {
        key: meaning(key, new.glossary) for key in (*new.new_tides["fog"].adjust, *new.unadjusted)
    }
    assert said["ferocity"].en == "the ferocity of every monster"
    assert said["ferocity.eel"].zh == "海鳗的凶暴度"


def test_they_reach_no_other_edition():
    assert "fog" in numbers(HOUSE).glossary.ids("tide")
    with pytest.raises(mr.BadInput, match="unknown tide card 'fog'"):
        numbers({"tides": {"fog": 1}})
    seated = mr.new_game("mermaid-island", 6, house=HOUSE).players
    assert seated == mr.new_game("mermaid-island", 6).players


def test_every_form_of_the_numbers_gives_them_back(tmp_path):
    edition = ISLAND.standard().changed(house=HOUSE | {"tides": {"calm": 0}})
    new = edition.numbers
    assert numbers(new.changes()) == numbers(new.as_table()) == new
    assert pickle.loads(pickle.dumps(edition)) == edition
    (file := tmp_path / "house.toml").write_text(house_file(edition), encoding="utf-8")
    assert ISLAND.house(file).edition == edition


def test_the_order_of_keys_and_cards_does_not_matter():
    house = {
        "tides": {"雾": 2},
        "ferocity": {"eel": 4},
        "new_tides": {"Sea-Fog": {"name": "雾", "copies": 5}, "gale": {}},
        "new_monsters": {"eel": {}},
    }
    turned = {key: dict(reversed(table.items())) for key, table in reversed(house.items())}
    new = numbers(house)
    assert repr(new) == repr(numbers(turned))
    assert (new.tides["sea_fog"], new.tides["gale"], new.ferocity["eel"]) == (2, 1, 4)
    assert new.told_rules == ISLAND.spec.told


def test_a_list_of_tides_leaves_a_card_that_is_defined_beside_it_unless_it_names_that():
    fog = {"new_tides": {"fog": {"copies": 2}}}
    assert numbers(fog | {"tides": ["calm"] * 4}).tides.pile() == ("calm",) * 4 + ("fog",) * 2
    assert numbers(fog | {"tides": ["fog"] * 6}).tides.pile() == ("fog",) * 6
    base = ISLAND.standard().changed(house=fog)
    assert numbers({"tides": ["calm"] * 6}, base).tides["fog"] == 0


def test_a_later_table_changes_only_the_keys_that_it_gives():
    base = ISLAND.standard().changed(house=HOUSE)
    new = numbers({"new_tides": {"fog": {"adjust": {"die": 1}}, "gale": {"floods": 2}}}, base)
    assert new.tide_adjustments["fog"] == {"die": 1}
    assert (new.glossary.name("tide", "fog").zh, new.tides["fog"]) == ("海雾", 6)
    assert numbers(HOUSE, base) == base.numbers


def tide(**keys):
    return {"new_tides": {"fog": keys}}


def crane(**adjust):
    return {"new_characters": {"crane": {"adjust": adjust}}}


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"new_tides": []}, "new_tides: expected a table"),
        ({"new_tides": {"海雾": {}}}, "new_tides: '海雾' cannot be an id"),
        ({"new_tides": {"fog": {}, "Fog": {}}}, "'fog' is given twice"),
        ({"new_tides": {"calm": {}}}, "calm: 'calm' already names the tide card calm"),
        ({"new_tides": {"flip": {}}}, "already names the rule tide.flip"),
        ({"new_tides": {"a": {"name": "X"}, "b": {"name": "x"}}}, "already names the tide card b"),
        ({"new_tides": {f"t{n}": {"copies": 0} for n in range(13)}}, "at most 12"),
        ({"new_characters": {"pass": {}}}, "already names the word pass"),
        ({"new_monsters": {"eel": {}}}, "new_monsters, eel: 'ferocity' is missing"),
        ({"new_monsters": {"eel": {"ferocity": 2, "adjust": {}}}}, "unknown key 'adjust'"),
        ({"new_monsters": {"hand": {}}}, "claims already have the figure hand_cards"),
        ({"new_monsters": {"shark_tide": {}}}, "the figure beats_shark_tide"),
        (tide(name={"zh": "大潮"}), "fog, name: '大潮' already names the tide card spring"),
        (tide(name="two\nlines"), "fog, name: a name is one line"),
        (tide(name=" "), "fog, name: a name is one line"),
        (tide(flood=1), "did you mean 'floods'?"),
        (tide(floods=8), "fog, floods: expected a whole number from 0 to 7"),
        (tide(copies=13), "25 cards, but at most 24"),
        (tide(adjust={"trek_step": 1}), "did you mean 'trek_steps'?"),
        (tide(adjust={"die": 1.5}), "adjust, die: expected a whole number from -19 to 19"),
        (tide(adjust={"moonlit_carry": 1}), "adjust carry_limit instead"),
        (tide(adjust={"boat_size": 1}), "only a character can adjust boat_size"),
        (tide(adjust={"hachiware_keeps": 1}), "only a character can adjust drops_avoided"),
        (tide(adjust={"tide_columns": 1}), "write floods"),
        (crane(armor_roll=1), "adjust roll_bonus instead"),
        (crane(rounds=1), "rounds cannot differ by round or by player"),
        (crane(hand=1), "adjust, hand: expected a table"),
        (crane(ferocity={"eel": 1}), "unknown monster 'eel'"),
        (crane(certificate_tiers={"4": 1}), "no tier at 4"),
        (crane(hand=dict.fromkeys(ISLAND.spec.ids("card"), -2)), "crane: a hand needs"),
        (
            {"resolution": ["rest", "trek", "休整"]},
            "missing: gather, subdue, prank; repeated: rest",
        ),
    ],
)
def test_a_wrong_entry_is_refused_with_its_place_and_cause(house, message):
    with pytest.raises(mr.BadInput) as refusal:
        numbers(house)
    assert message in str(refusal.value)


def test_a_record_carries_its_cards_and_may_call_them_by_any_name(game, tmp_path):
    text = ISLAND.write_record(game.start, game.actions)
    head, body = text.split("[setup]")
    assert '"fog"' in body and '"eel"' in body
    body = body.replace('"fog"', '"海雾"').replace('"eel"', '"Electric Eel"')
    for record in (text, head.replace('["crane"', '["白鹤"') + "[setup]" + body):
        (file := tmp_path / "game.toml").write_text(record, encoding="utf-8")
        assert mr.Game.load(file).state == game.state


def test_json_carries_them_too(game):
    state, values = game.start, {}
    for action in game.actions:
        state, events = state.step(action)
        values |= {repr(value): value for value in (action, *events)}
    new = [v for key, v in values.items() if any(w in key for w in ("fog", "crane", "eel"))]
    assert {type(v).__name__ for v in new} >= {"Flip", "Lurk", "Seated", "Applied"}
    assert any(player.bento_extra < 0 for player in state.players)
    validator = jsonschema.Draft202012Validator(data.schema("mermaid-island"))
    for value in (state, state.view(0), *new):
        assert data.loads(data.dumps(value)) == value
        validator.validate(data.to_data(value))


def test_a_state_has_only_the_cards_of_its_edition(game):
    document = data.to_data(game.start)
    document["state"]["tide_deck"][0] = "fogg"
    with pytest.raises(
        mr.BadInput, match=r"tide_deck\[0\]: unknown name 'fogg'; did you mean 'fog'"
    ):
        data.from_data(document)
    assert "extra" not in data.dumps(mr.new_game("mermaid-island", 3))


def random_adjust(rng, kind):
    entries = {"monster": ["eel", "crab"], "card": ["trek", "prank"], "count": ["1"]}
    return {
        key: {e: rng.randint(-2, 2) for e in entries[each.entries]}
        if each.entries
        else rng.randint(-2, 3)
        for key, each in ADJUSTABLE.items()
        if (each.by_tide or kind != "tide") and rng.random() < 0.6
    }


@pytest.mark.parametrize("seed", range(8))
def test_every_invariant_holds_and_the_record_replays_under_any_new_cards(seed, tmp_path):
    rng = Random(seed)
    house = {
        "resolution": rng.sample(ISLAND.spec.ids("card"), 5),
        "monster_columns": [1, 1, 2, 2],
        "certificate_tiers": {"1": 2},
        "carry_limit": 2,
        "boat_size": 2,
        "new_monsters": {"eel": {"ferocity": 3, "copies": 4}},
        "new_tides": {
            name: {"copies": 5, "floods": floods, "adjust": random_adjust(rng, "tide")}
            for floods, name in enumerate(("fog", "gale"))
        },
        "new_characters": {
            n: {"adjust": random_adjust(rng, "character")} for n in ("crane", "pike")
        },
    }
    rulings = {name: rng.choice(list(each.options)) for name, each in ISLAND.spec.rulings.items()}
    seats = ["crane", "pike", *rng.sample(ISLAND.spec.ids("character"), 2)]
    game = played(mr.new_game("mermaid-island", seats, house=house, rulings=rulings), rng)
    before = game.start
    for action in game.actions:
        after, events = before.step(action)
        ISLAND.check_state(after)
        ISLAND.check_step(before, action, after, events)
        assert {event.rule for event in events} <= set(after.edition.numbers.told_rules)
        before = after
    (file := tmp_path / "game.toml").write_text(ISLAND.write_record(game.start, game.actions))
    assert mr.Game.load(file).state == game.state
