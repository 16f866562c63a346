"""Whatever is printed in Chinese can be typed back: moves, records, rulings, numbers and games."""

import tomllib
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core import choices
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.keys import KEYS
from mermaid_rules.core.names import fold, lookup
from mermaid_rules.core.script import TRADITIONAL
from mermaid_rules.core.settings import house_in_chinese, number_name, number_spellings
from mermaid_rules.core.text import Text
from tests.stray import stray

EXAMPLES = Path(__file__).parent.parent / "examples"
ISLAND, SHIP = "mermaid-island", "abandon-ship"
CARDS = {
    "new_tides": {"fog": {"name": {"en": "Fog", "zh": "海雾"}, "copies": 6}},
    "new_monsters": {
        "eel": {"name": {"en": "Moray eel", "zh": "海鳗"}, "copies": 9, "ferocity": 2}
    },
    "new_characters": {
        "crane": {"name": "白鹤", "adjust": {"ferocity": {"eel": -1}, "hand": {"trek": 1}}}
    },
    "resolution": ["gather", "rest", "trek", "prank", "subdue"],
}
COLOURS = {"colours": {"orange": "pink", "black": {"en": "sea green", "zh": "海绿"}}}
_TO_TRADITIONAL = {simple: old for old, simple in TRADITIONAL.items()}


def traditional(text):
    return text.translate(_TO_TRADITIONAL)


def named(game):
    return game if game in (ISLAND, SHIP) else mr.load_game(EXAMPLES / game)


def played(name, players, seed, **terms):
    rules, rng = definition_of(name), Random(seed)
    game = mr.Game(mr.new_game(name, players, **terms))
    while game.state.legal_actions():
        game = game.apply(rules.steer(game.state, rng))
    return game


GAMES = [
    (ISLAND, 6, {}),
    (ISLAND, ["crane", "hachiware", "usagi"], {"house": CARDS, "variants": ["prank_fest"]}),
    (SHIP, 3, {}),
    (SHIP, 4, {"house": COLOURS, "rulings": {"cheese_taken": "shown"}}),
    ("pig", 2, {"house": {"goal": 12}}),
    ("goofspiel", 2, {"house": {"cards": 3}, "rulings": {"tie": "carry_over"}}),
]


@pytest.mark.parametrize(("name", "players", "terms"), GAMES)
def test_every_action_is_read_from_its_chinese(name, players, terms):
    rules, seen = definition_of(named(name)), set()
    for seed in range(4):
        for state in played(name, players, seed, **terms).states():
            for action in set(state.legal_actions()) - seen:
                seen.add(action)
                text = rules.action_text(action, state.edition)
                assert stray(text.zh) == []
                for typed in (text.en, text.zh, traditional(text.zh).replace(" ", "")):
                    assert state.parse_action(typed) == action, typed


@pytest.mark.parametrize(("name", "players", "terms"), GAMES)
def test_a_record_in_chinese_replays_to_the_same_game(name, players, terms):
    for seed in range(3):
        game = played(named(name), players, seed, **terms)
        text, loaded = game.dumps("zh"), mr.Game.loads(game.dumps())
        assert tomllib.loads(text)["格式"] == 1
        assert "house" in terms or stray(text) == []
        assert mr.Game.loads(text) == loaded
        assert mr.Game.loads(traditional(text)).actions == loaded.actions


def test_a_records_cells_are_in_both_languages():
    game = mr.Game.load(EXAMPLES / "three-players.toml")
    cells = definition_of(ISLAND).record_cells(game.start, game.actions)
    assert {key.zh: value.zh for key, value in cells.rounds[4].items()} == {
        "潮汐": "捣蛋时刻",
        "A": "采集",
        "B": "捣蛋 A 拿 1",
        "C": "讨伐 掷 4 拿 2",
    }
    assert [value.en for value in cells.rounds[3].values()][:2] == ["bento", "rest B prank"]


@pytest.mark.parametrize("name", [ISLAND, SHIP, "pig", "goofspiel"])
def test_every_id_has_a_chinese_name_of_its_own(name):
    rules = definition_of(named(name))
    spec, numbers = rules.spec, rules.standard().numbers
    kinds = [
        [choices.game_name(spec)],
        [choices.rule_name(spec, rule) for rule in spec.rules],
        [
            *(choices.ruling_name(spec, ruling) for ruling in spec.rulings),
            *(choices.variant_name(spec, variant) for variant in spec.ids("variant")),
            *(number_name(numbers, key) for key in {*numbers.keys(), *numbers.wholes()}),
        ],
        *(
            [choices.option_name(spec, ruling.id, option) for option in ruling.options]
            for ruling in spec.rulings.values()
        ),
    ]
    for names in kinds:
        assert [each for each in names if stray(each.zh)] == []
        assert max(Counter(fold(each.zh) for each in names).values()) == 1
    for key in numbers.wholes():
        assert number_spellings(numbers)[number_name(numbers, key).zh] == key
    for rule in spec.rules:
        typed = traditional(choices.rule_name(spec, rule).zh)
        assert lookup(typed, Text("rule", "规则"), choices.rule_spellings(spec)) == rule
    assert definition_of(traditional(choices.game_name(spec).zh)) is rules


def test_no_two_keys_share_a_name():
    assert len(set(map(fold, KEYS.values()))) == len(KEYS)


@pytest.mark.parametrize("name", [ISLAND, SHIP])
def test_a_choice_is_read_as_it_is_printed(name):
    spec = definition_of(name).spec
    for ruling in spec.rulings.values():
        for option, answer in ruling.options.items():
            whole = choices.answered(spec, ruling.id, option)
            short = choices.setting(spec, ruling.id, option)
            for typed in (whole.en, whole.zh, short.en, traditional(short.zh).replace("=", "＝")):
                assert choices.find_choice(spec, typed) == (ruling.id, option)
            assert spec.read_rulings(Node({ruling.question.zh: answer.zh})) == {ruling.id: option}


def test_a_word_finds_every_ruling_that_has_it():
    spec = definition_of(ISLAND).spec
    about_rest = ["rest_card", "fatigue_timing", "shared_rest", "chiikawa"]
    assert choices.rulings_about(spec, "休整") == about_rest
    assert choices.rulings_about(spec, "分享休整") == ["shared_rest"]
    assert choices.rulings_about(spec, "向上取整") == ["wash_rounding"]
    assert choices.rulings_about(spec, "火山") == []
    assert choices.find_choice(spec, "进疲劳区：放进刚清空的疲劳区。") == ("rest_card", "fatigued")
    assert choices.find_choice(spec, "向上取整") == ("wash_rounding", "up")
    with pytest.raises(BadInput, match="is no choice"):
        choices.find_choice(spec, "up")


def test_the_api_takes_chinese_names():
    ours = mr.new_game(
        "人魚島",
        3,
        rulings={"冲走取整": "向上取整"},
        house={"携带上限": 3, "潮汐卡张数": {"月夜": 0}},
    )
    house = {"carry_limit": 3, "tides": {"moonlit": 0}}
    assert ours == mr.new_game(ISLAND, 3, rulings={"wash_rounding": "up"}, house=house)
    with pytest.raises(BadInput) as error:
        mr.new_game("鼠儿船难", 3, rulings={"起司是否公开": "随便"})
    assert error.value.message.zh == "裁定，起司是否公开：未知的选项 '随便'；可选：保密、公开"


@pytest.mark.parametrize("name", [ISLAND, SHIP])
def test_a_house_table_is_read_from_its_chinese(name):
    rules = definition_of(name)
    usual = rules.standard()
    for house in (rules.random_house(Random(seed)) for seed in range(8)):
        numbers = usual.changed(house=house).numbers
        assert (
            usual.changed(house=house_in_chinese(numbers, numbers.changes(), True)).numbers
            == numbers
        )


def test_a_house_file_may_be_all_in_chinese(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(
        '格式 = 1\n遊戲 = "人魚島"\n變體 = ["小號小舟"]\n[裁定]\n分享休整 = "不分享"\n'
        '[房規]\n輪數 = 5\n[說明]\n輪數 = "短一些"\n[措辭]\n單人評級 = "四分即合格。"\n',
        encoding="utf-8",
    )
    house = definition_of(ISLAND).house(path)
    assert (house.edition.variants, house.edition.numbers.rounds) == (("small_boat",), 5)
    assert (house.rulings, list(house.notes)) == ({"shared_rest": "off"}, ["rounds"])
    assert list(house.wording) == ["table.ratings"]
    path.write_text('格式 = 1\n游戏 = "人鱼岛"\n轮数 = 5\n', encoding="utf-8")
    with pytest.raises(BadInput) as error:
        definition_of(ISLAND).house(path)
    assert error.value.message.zh.endswith("'轮数' 应写在 [房规] 之下")


def test_an_authors_chinese_names_must_be_words_that_differ(tmp_path):
    source = (EXAMPLES / "pig/game.py").read_text(encoding="utf-8")
    for at, slip in enumerate(['"hold": "掷骰"', '"hold": "停 手"']):
        (folder := tmp_path / f"slip{at}").mkdir()
        text = source.replace('"hold": "停手"', slip).replace('name = "pig"', f'name = "slip{at}"')
        (folder / "game.py").write_text(text, encoding="utf-8")
        with pytest.raises(BadInput, match="`chinese` must be a dict of ids"):
            mr.load_game(folder)
