"""`[house] colours`: an owner's names are read and shown everywhere, and the ids stay."""

import json
import re
from functools import cache
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data, verify
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.core.ties import tie_break_words
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.ship.colours import Colour
from mermaid_rules.verify.policies.naming import read_policy

GAME = "abandon-ship"
SHIP = definition_of(GAME)
OWN = {
    "orange": "pink",
    "blue": "light blue",
    "purple": "灰色",
    "black": {"en": "mustard", "zh": "芥末", "swatch": "#B90"},
    "white": "ivory",
}
HOUSE = {"colours": OWN, "deck_floor": 18, "cheese_floors": [12], "cheese": [1]}
OURS = re.compile(r"orange|(?<!light[ -])blue|purple|black|white|橙|(?<!浅)蓝|紫|黑|白")


def colours(given):
    return mr.new_game(GAME, 3, house={"colours": given}).edition.numbers.colours


@cache
def played():
    game, rng = mr.Game(mr.new_game(GAME, 3, house=HOUSE)), Random(1)
    while options := game.state.legal_actions():
        game = game.apply(rng.choice(options))
    return game


def test_a_table_gives_names_in_both_languages_and_a_swatch():
    assert colours(OWN) == {
        "orange": Colour("pink", "粉", "#f29ac0"),
        "blue": Colour("light blue", "浅蓝", "#8ea6eb"),
        "purple": Colour("grey", "灰", "#9a9ca3"),
        "black": Colour("mustard", "芥末", "#b90"),
        "white": Colour("ivory", "象牙", "#fbf6e3"),
    }


@pytest.mark.parametrize(
    "given",
    [
        ["light blue", "green", "pink", "Red", "yellow", "grey", "black"],
        ["white", "light blue", "green", "pink", "red", "yellow", "grey", "black"],
        "浅蓝，绿色，粉色，红色，黄色，灰色，黑色",
        {"橙": "ｐｉｎｋ", "Blue": "浅蓝", "violet": "grey", "red": "红色"},
    ],
)
def test_in_a_list_our_colours_and_their_shades_keep_their_places(given):
    named = {die: colour.en for die, colour in colours(given).items()}
    assert named == {"orange": "pink", "blue": "light blue", "purple": "grey"}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"orange": "green", "green": "orange"}, "orange: 'green' is already a name of the green"),
        ({"orange": "gray", "blue": "灰"}, "is given twice"),
        ({"orange": "blue-green"}, "would be misread"),
        ({"orange": "anchor"}, "would be misread"),
        ({"orange": "<b>{x}"}, "1 to 20 letters"),
        ({"orange": {"en": "pink", "swatch": 'red" x="'}}, "write a swatch"),
        ({"pink": "orange"}, "unknown colour 'pink'"),
        (["red", "pink"], "list the seven rats' colours"),
        ("red pink yellow green blue grey white", "7: white is the die with no rat"),
    ],
)
def test_a_clash_or_a_bad_name_is_refused(given, cause):
    with pytest.raises(mr.BadInput, match=f"house, colours.*{cause}"):
        colours(given)


def test_the_same_table_may_use_them_and_only_that_lifts_the_caveat():
    dice = dict.fromkeys(["red", "粉", "yellow", "green", "Light-Blue", "gray", "mustard"], (1,))
    missions = ["浅蓝芥末红", "red light blue pink", ["grey", "pink", "green"]]
    house = {"dice": dice | {"ivory": ["(1)"]}, "missions": missions, "players": 3}
    edition = mr.new_game(GAME, 3, house=house | {"colours": OWN, "tie_break": "p.pink"}).edition
    assert edition.numbers.missions[1] == ("red", "blue", "black")
    assert edition.stand_ins == ("sinkings", "cheese")
    assert tie_break_words(edition.numbers)[0].en == "a mission that names the pink rat"
    with pytest.raises(mr.BadInput, match=r"tie_break 1: .*unknown name 'p.pink'"):
        edition.changed(house={"colours": {}})
    assert mr.new_game(GAME, 3, house={"colours": OWN}).edition.caveat == SHIP.standard().caveat


def test_all_that_players_read_has_the_owners_names():
    game, edition = played(), played().start.edition
    told = [rule.says for rule in SHIP.rulebook(edition).values()]
    for _, state, events in game.steps():
        told += [SHIP.sentence(event, edition) for event in events]
        if isinstance(state.actor, int) or state.is_over:
            view = state.view(state.actor or 0)
            told += [SHIP.label(view, action) for action in view.legal_actions()]
            told.append(Text(SHIP.draw(view, "en"), SHIP.draw(view, "zh")))
            with pytest.raises(mr.IllegalAction) as refused:
                state.parse_action("roll mustard 1")
            told.append(refused.value.reason)
    picture = SHIP.svg(game.state, "en")
    assert 'fill="#b90"' in picture
    words = "\n".join([*(t.en + t.zh for t in told), *re.findall(">([^<]+)<", picture)])
    assert "mustard" in words and "芥末" in words
    assert OURS.findall(words) == []


def test_moves_take_both_names_and_json_keeps_the_ids():
    state = next(s for _, s, _ in played().steps() if isinstance(s.actor, int))
    move = state.parse_action("use ivory on light blue")
    assert move == state.parse_action("use 象牙骰给浅蓝色老鼠") == state.parse_action(str(move))
    assert str(move) == "use white on blue"
    assert list(json.loads(data.dumps(state))["state"]["rats"])[:2] == ["red", "orange"]
    assert data.loads(data.dumps(state)) == state


def test_a_record_carries_them_and_is_read_in_its_own():
    text = played().dumps()
    assert not OURS.search(text.partition("[setup]")[2])
    assert mr.Game.loads(text).state == played().state
    other = SHIP.referee(parse_toml(text, "record"), Terms(house={"colours": {"green": "pink"}}))
    assert other.actions == played().actions


def test_claims_take_them():
    def mean(expression):
        claim = verify.claim(GAME, average=expression, policy="random", games=5)
        return verify.check(claim, players=3, house=HOUSE, examples=0)[0].value

    form = 'count(die == "{0}" or {1} == "boarded" or {1}_die == "aside") + {1}_points'
    form += " + sum(q.{1} for q in players)"
    assert mean(form.format("芥末", "light_blue")) == mean(form.format("black", "blue")) > 0
    with pytest.raises(mr.BadInput, match="unknown name 'teal_floor'"):
        mean("teal_floor")
    with pytest.raises(mr.BadInput, match="unknown name 'banana'"):
        verify.claim(GAME, never="banana > 1")


@pytest.mark.slow
def test_strategies_take_them(tmp_path):
    path = tmp_path / "own.toml"
    prefer = 'when = "pink_floor > 0"\npick = "use * on light blue"'
    path.write_text(f'format = 1\ngame = "{GAME}"\n[[prefer]]\n{prefer}\n')
    policy = read_policy(Node(path), GAME)
    view = next(s for _, s, _ in played().steps() if isinstance(s.actor, int)).view(0)
    assert str(policy.choose(view, Random(0), policy.begin(view))) == "use white on blue"
    with pytest.raises(mr.BadInput, match=r"own.toml: prefer 1, when: .*'pink_floor'"):
        policy.begin(mr.new_game(GAME, 3).view(0))
