"""The rules in words are true of the edition."""

import re
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.clauses import condition, passage
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.rulebook import Reader, card_text, conditions_in
from mermaid_rules.core.text import Text
from mermaid_rules.island.adjustments import ADJUSTABLE
from mermaid_rules.island.pieces import SPEC

ISLAND, SHIP = definition_of("mermaid-island"), definition_of("abandon-ship")
GAMES = pytest.mark.parametrize("game", [ISLAND, SHIP], ids=lambda game: game.name)


def under(game=ISLAND, **terms):
    return game.rulebook(game.standard().changed(**terms))


def changed(**terms):
    usual = under()
    return {name for name, reading in under(**terms).items() if reading != usual[name]}


def printed(book):
    """All that a player reads, in both languages."""
    texts = (t for r in book.values() if r.in_force for t in (r.rule.title, r.says, r.card))
    return "\n".join(f"{text.en}\n{text.zh}" for text in texts)


NONSENSE = re.compile(
    r"[{}]|  | [,.;:]|[,:;]\s*[.;]|\.\.|^ | $|\(\)|\bnone\."
    r"|[，：；、。] ?[，：；、。]|：无|[，。；] | [，。；]"
    r"|(?<![\d×-])(?<!column )\b0 (?:more|extra|cards?|steps?|points?|marks?)"
    r"|\b0 (?:times|col|round|treas)"
    r"|(?<![\d-])(?<!column )\b1 (?:more |treasure |prank )*"
    r"(?:cards|steps|points|marks|times|columns|rows|rounds|cells|sides|rats|dice|players|certificates)"
    r"|(?<![\d-])(?<!column )\b(?:[2-9]|\d\d) (?:more |treasure |prank )*"
    r"(?:card|step|point|mark|column|row|round|cell|side|rat|player|certificate)\b"
    r"|up to 1\b|[多加少减] 0\b|\b0 [张步个次]|\b(?:True|False|None)\b|[a-z]_[a-z]|\?|？"
    r"|\b[Tt]he book\b|our copy|书中|规则书",
    re.MULTILINE,
)


def assert_reads_well(book, why):
    found = NONSENSE.search(text := printed(book))
    assert not found, (why, found[0], text[max(0, found.start() - 50) : found.end() + 30])
    for name, reading in book.items():
        if reading.in_force:
            assert re.fullmatch(r"[A-Z].*\.", reading.says.en), (why, name)
            assert reading.says.zh.endswith("。"), (why, name)
        elif not name.startswith("variant."):
            assert reading.says == reading.card == Text("", ""), (why, name)


def test_the_books_numbers():
    book = under()
    assert list(book) == list(SPEC.rules)
    assert "up to 4 treasure cards." in book["carry.limit"].says.en
    assert "gather ×2, trek ×1, subdue ×1, prank ×1, rest ×1" in book["setup.hand"].says.en
    assert "for 3 to 6 players, and can also be played alone" in book["setup.players"].says.en
    assert "3 至 7 人" in under(SHIP)["setup.players"].says.zh
    assert "; 2 columns for spring and rip." in book["flood.advance"].says.en


@GAMES
def test_every_condition_names_something(game):
    edition = game.standard()
    known = Reader(game.spec, game.placeholders(edition), edition.rulings.as_dict(), ()).names()
    for rule in game.spec.rules.values():
        texts = rule.says.en, rule.says.zh, rule.card.en, rule.card.zh
        named = {name for text in texts for name in conditions_in(text)}
        assert named.union(condition(rule.when).names() if rule.when else ()) <= set(known), rule.id


def test_a_house_number_changes_just_the_rules_that_use_it():
    assert changed(house={"carry_limit": 1}) == {"carry.limit"}
    assert changed(house={"refill": {"fish": 1}}) == {"tide.fish"}


# For each option: the rule that tells it, and words that no other option of the ruling has there.
OPTIONS = """
rest_card spent | rest.card | leaves the game | 移出游戏
rest_card returns | rest.card | back into your hand | 回到手中
rest_card fatigued | rest.card | starts a new one | 放进刚清空的疲劳区
fatigue_timing on_resolve | round.fatigue | Once a card has resolved | 结算完，就放进
fatigue_timing on_reveal | round.fatigue | As soon as a card is revealed | 一翻开就放进
shared_rest island_only | rest.shared | at the dock is not shared | 在码头休整不能分享
shared_rest anywhere | rest.shared | on the island or at the dock | 还是在码头
shared_rest off | action.rest | helps only you | 只对你自己有效
chiikawa receives | character.chiikawa | rest you may take back up to 2 | 分享别人的休整时
chiikawa gives | character.chiikawa | who shares your rest may take back up to 2 | 分享你休整的玩家
prank_target on_island | action.prank | but not one at the dock | 不能选在码头的
prank_target anyone | action.prank | even one at the dock | 也可以选在码头的
prank_target carrier | action.prank | not pick one who carries nothing | 不能选空手的
usagi_bonus player | character.usagi | yours at once | 当场得 1 分
usagi_bonus card | character.usagi | put 1 mark on each card | 在牌上加 1 个记号
dock_passage walk_on | trek.dock | may then walk on | 可以接着走
dock_passage stops | trek.dock | the trek ends | 剩余的步数作废
dawn_subdue marked | tide.dawn | counts as gathered | 也算采集所得
dawn_subdue plain | tide.dawn | gets no mark | 不加记号
wash_rounding down | flood.loss | rounded down, so a single card is safe | 向下取整
wash_rounding up | flood.loss | rounded up, so even a single card is lost | 向上取整
rip_timing after_flood | tide.rip | After the water has risen | 涨潮之后
rip_timing before_flood | tide.rip | before the water rises | 涨潮之前
final_flood washes | flood.wash | are washed home before the game ends | 第 1 列也不例外
final_flood ends_at_once | flood.wash | are not washed home | 不会被冲回码头
endgame_carry lost | end.carry | you lose all the treasure | 全部作废
endgame_carry half | end.carry | lose cards as in any wash | 照常损失
endgame_carry kept | end.carry | all the treasure that you carry into your boat | 全部卸入小舟
first_seat fixed | round.resolve | always starting from seat A | 每轮都从 A 座
first_seat rotating | round.resolve | one seat farther clockwise | 移一个座位
solo_length six | end.rounds | solo game is just as long | 轮数也一样
solo_length until_flood | end.rounds | solo game has no round limit | 单人游戏不限轮数
sink_trigger one_or_none | sink.when | only one die, or none | 只剩一颗或一颗不剩
sink_trigger exactly_one | sink.when | exactly 1 die is | 恰好剩 1 颗
end_trigger two_or_fewer | end.last | 2 rats or fewer | 不超过 2 只
end_trigger exactly_two | end.last | exactly 2 rats | 恰好剩 2 只
second_sinking stays | sink.again | water stays where it is | 水位不动
second_sinking sinks_on | sink.again | they float up | 随水上浮
sudden_end at_once | end.last | ends at once | 立即结束
sudden_end after_move | end.last | you still roll and move | 仍要掷骰并移动
tokens_out reshuffle | sink.tokens | mix all the tokens | 重新洗匀
tokens_out no_more | sink.tokens | rises no more | 不再上升
cheese_taken secret | cheese.take | keep its value secret | 保密
cheese_taken shown | cheese.take | face up for all | 让大家都看到
"""
MEANT = {
    tuple(key.split()): rest
    for key, *rest in (line.split(" | ") for line in OPTIONS.strip().splitlines())
}


@pytest.mark.parametrize(
    ("game", "ruling"),
    [pytest.param(g, r, id=r.id) for g in (ISLAND, SHIP) for r in g.spec.rulings.values()],
)
def test_each_option_is_written_into_its_rule_and_no_other_is(game, ruling):
    for chosen in ruling.options:
        book = under(game, rulings={ruling.id: chosen})
        assert_reads_well(book, chosen)
        for option in ruling.options:
            rule, en, zh = MEANT[ruling.id, option]
            says = book[rule].says
            assert (en in says.en, zh in says.zh) == (option == chosen,) * 2, (chosen, option)


@pytest.mark.slow
@GAMES
def test_each_number_reads_well_at_its_extremes(game):
    numbers, usual, tried = game.standard().numbers, under(game), 0
    for key, standard in numbers.wholes().items():
        (least, most), (table, dot, entry) = numbers.limits(key), key.partition(".")
        for value in {least, max(least, 1), max(least, 2), most} - {standard}:
            try:
                book = under(game, house={table: {entry: value} if dot else value})
            except mr.BadInput:
                continue
            tried += 1
            assert_reads_well(book, (key, value))
            # The fish tide already refills a whole column.
            assert book != usual or (key, value) == ("refill.fish", 4), (key, value)
    assert tried > len(numbers.wholes())


ONE_CELL = {"columns": 1, "rows": 1, "treasure": [{"columns": [1], "cards": [3]}]}
DICE = dict.fromkeys(["red", "orange", "yellow", "green", "blue", "purple", "black"], (2,))
NO_FLOOD = {"tide_columns": dict.fromkeys(SPEC.ids("tide"), 0)}
REMOVALS = [
    *[
        (ISLAND, {"tides": {tide: 0}}, f"{tide}|{SPEC.name('tide', tide).zh}")
        for tide in ("calm", "dawn", "moonlit", "shell", "fish", "mischief", "spring", "rip")
    ],
    (ISLAND, {"tides": {"armor": 0}}, "armor tide|bonus from the tide|潮汐的加成"),
    (ISLAND, {"tides": {"bento": 0}}, "bento ×|bento time|便当时间"),
    (ISLAND, {"tides": {"shell": 0, "fish": 0}}, "reserve|备用堆"),
    (ISLAND, {"reserve": []}, "reserve|备用堆"),
    (ISLAND, {"tides": {"dawn": 0, "mischief": 0}}, r"\bmark|记号"),
    (ISLAND, {"hand": {"gather": 0}}, "gather|采集"),
    (ISLAND, {"hand": {"trek": 0}}, "trek|跋涉"),
    (ISLAND, {"hand": {"prank": 0}}, "prank|steal|stole|theft|usagi|捣蛋(?!时刻)|抢|乌萨奇"),
    (ISLAND, {"hand": {"subdue": 0}}, "subdue|certificate|hachiware|ferocity|讨伐|哈奇"),
    (ISLAND, {"hand": {"rest": 0}}, r"\brest|a bento|chiikawa|休整|份便当|吉伊卡哇"),
    (ISLAND, {"monster_columns": []}, "monster|certificate|shark|ferocity|海怪|讨伐证|哈奇"),
    (ISLAND, {"monsters": {"shark": 0}}, "shark|深海鮫"),
    (ISLAND, {"certificate_tiers": {}}, "at least . certificate|攒够"),
    (ISLAND, {"players": "3-6"}, r"solo|alone|\b1(,| or) \d.{0,8}players|单人|一个人"),
    (ISLAND, {"players": [3, 4]}, r"[56] players|18 cards|[56] 人|18 张"),
    (
        ISLAND,
        {"players": 1},
        r"other player|\btie\b|steal|shared|其他玩家|别的玩家|抢到|分享",
    ),
    (ISLAND, {"chiikawa_cards": 1}, "chiikawa|吉伊卡哇"),
    (ISLAND, {"hachiware_keeps": 0}, "hachiware|哈奇"),
    (ISLAND, {"usagi_points": 0}, "usagi|thefts|乌萨奇"),
    (ISLAND, {"armor_roll": 0}, "play armor|扮演铠甲先生"),
    (ISLAND, {"momonga_carry": 0, "momonga_loss": 0}, "momonga|鼯鼠"),
    (ISLAND, NO_FLOOD, "flood|water|wash|otter|淹|涨潮|冲|海獭"),
    (ISLAND, ONE_CELL | {"monster_columns": [1]}, "temple|column 2|row 1|神殿"),
    (SHIP, {"cheese": [], "cheese_floors": []}, "cheese|起司"),
    (SHIP, {"dice": DICE | {"white": ["(1)"]}}, "arrow|anchor|x for an|shows an X|箭头|船锚|带 X"),
    (SHIP, {"places": [5, 3]}, "on an X|位于 X"),
]


@pytest.mark.parametrize(("game", "house", "words"), REMOVALS, ids=[r[2][:16] for r in REMOVALS])
def test_what_is_not_in_the_edition_is_not_in_the_text(game, house, words):
    gone = re.compile(words.replace("rip|", r"\brip\b|"), re.IGNORECASE)
    book = under(game, house=house)
    assert gone.search(printed(under(game)))
    assert not gone.findall(printed(book))
    assert_reads_well(book, house)


def test_with_sharing_off_nobody_shares_and_nothing_is_zero():
    house = {"carry_limit": 3, "momonga_loss": 0, "tides": {"moonlit": 0, "normal": 2}}
    book = under(rulings={"shared_rest": "off", "solo_length": "until_flood"}, house=house)
    assert not re.findall(
        "share (?!the win|a cell)|shared|分享|Chiikawa|oonlit|月夜", printed(book)
    )
    assert card_text(book, "character", "momonga").en == "You can carry 1 more treasure card."
    assert "lose 1 more card" in card_text(under(), "character", "momonga").en


@pytest.mark.parametrize(
    ("cards", "en", "zh"),
    [(0, "may take nothing back", "不能拿回"), (1, "only 1 card instead of 2", "只能拿回 1 张")],
)
def test_chiikawa_is_not_said_to_get_more_when_it_is_less(cards, en, zh):
    says = under(house={"shared_cards": 2, "chiikawa_cards": cards})["character.chiikawa"].says
    assert en in says.en and zh in says.zh


def test_a_variant_comes_into_force():
    off = {name for name, reading in under().items() if not reading.in_force}
    assert off == {f"variant.{name}" for name in SPEC.ids("variant")}
    assert not re.search("variant|变体", printed(under()))
    assert changed(variants=["prank_fest"]) == {"variant.prank_fest", "setup.hand", "end.rounds"}
    assert "after round 7" in under(variants=["prank_fest"])["end.rounds"].says.en
    assert "holds 6 cards" in under(variants=["small_boat"])["boat.limit"].says.en
    assert "discuss" not in printed(under(variants=["silent"]))


@pytest.mark.slow
@GAMES
def test_in_random_editions_the_rules_read_well_and_only_those_in_force_take_effect(game):
    for seed in range(40):
        rng = Random(seed)
        rulings = {r.id: rng.choice(list(r.options)) for r in game.spec.rulings.values()}
        house = game.random_house(rng)
        edition = game.standard().changed(rulings, house=house)
        assert_reads_well(book := game.rulebook(edition), seed)
        state = game.start(rng.choice(game.counts(edition)), edition)
        for _ in range(300):
            if state.legal_actions():
                state, events = state.step(game.steer(state, rng))
                assert not [event for event in events if not book[event.rule].in_force], seed


def with_crane(adjust, **house):
    name = {"en": "Crane {x}", "zh": "白鹤"}
    return under(house={"new_characters": {"crane": {"name": name, "adjust": adjust}}} | house)


def test_new_cards_have_rules_and_stand_in_the_lists():
    book = with_crane(
        {"trek_steps": 1, "carry_limit": -1},
        new_tides={"fog": {"name": "Fog", "adjust": {"trek_steps": -3, "ferocity": 1}}},
        new_monsters={"eel": {"name": "Eel", "copies": 2, "ferocity": 5}},
        resolution=["gather", "rest", "prank", "trek", "subdue"],
        tie_break=["p.certificates"],
    )
    assert book["character.crane"].says == Text(
        "If you play Crane {x}, you may take 1 more step in a trek; "
        "you can carry 1 treasure card fewer.",
        "若扮演白鹤，跋涉时可以多走 1 步；携带上限减 1。",
    )
    assert book["tide.fog"].card.en == (
        "This round, you have 3 steps fewer for a trek (to a minimum of 1); "
        "you count the ferocity of every monster as 1 higher."
    )
    assert list(book).index("tide.fog") == list(book).index("tide.rip") + 1
    assert "Fog ×1" in book["tide.flip"].says.en and "Eel ×2" in book["setup.monsters"].says.en
    assert "Eel 5" in book["action.subdue"].says.en
    assert "采集、休整、捣蛋、跋涉、讨伐" in book["round.resolve"].says.zh
    assert "decided by: most certificates. Players who are still" in book["end.winner"].says.en


@pytest.mark.parametrize("key", ADJUSTABLE)
def test_every_adjustment_has_words_in_the_right_direction(key):
    entry = {"monster": "shark", "count": "3", "card": "gather"}.get(ADJUSTABLE[key].entries)
    for amount, words in (
        (2, "more|add|higher|earn 2|twice"),
        (-1, "fewer|less|subtract|lower|no special ability"),
    ):
        adjust = {key: {entry: amount} if entry else amount}
        book = under(house={"new_characters": {"crane": {"name": "Crane", "adjust": adjust}}})
        assert re.search(words, book["character.crane"].says.en)
        assert_reads_well(book, adjust)


def test_a_new_card_tells_only_of_what_is_in_the_edition_and_brings_in_what_it_needs():
    void = with_crane({"trek_steps": 1}, hand={"trek": 0})["character.crane"]
    assert void.says.en == "Crane {x} has no special ability."
    assert with_crane({"hand": {"trek": 1}}, hand={"trek": 0})["action.trek"].in_force
    assert with_crane({"theft_points": 1}, usagi_points=0)["score.thefts"].in_force
    assert not under(house={"new_tides": {"fog": {"copies": 0}}})["tide.fog"].in_force


def test_every_action_event_and_ability_has_a_card_text():
    book = under()
    for kind, things in (("action", "card"), ("tide", "tide"), ("character", "character")):
        for thing in set(SPEC.ids(things)) - {"normal", "spring"}:
            assert 0 < len(card_text(book, kind, thing).en) < 150, thing


def test_an_assumed_rule_says_what_it_assumes():
    assumed = [rule for rule in SPEC.rules.values() if rule.standing == "assumed"]
    assert assumed and all(rule.assumes for rule in assumed)


@GAMES
def test_an_assumption_speaks_of_our_copy_as_the_book_itself_may_say_more(game):
    for note in (note for rule in game.spec.rules.values() for note in rule.assumes):
        assert "our copy" in note.en.lower() and "我们这份" in note.zh, note


def test_the_rest_card_does_not_seem_to_be_shared_at_the_dock_unless_it_is():
    for option, is_shared in ("island_only", False), ("anywhere", True):
        card = under(rulings={"shared_rest": option})["action.rest"].card
        assert ("Elsewhere" not in card.en) == ("在岛上" not in card.zh) == is_shared


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("a{if no}b{elif two > 1}c{else}d{end}e", "ace"),
        ("{if two}{if not no}x{end}{else}y{end}", "x"),
        ("{if no and no or two == two}x{end}{if two or two and no}y{end}", "xy"),
        ("Lose one {if you can}, {if able}.", "Lose one {if you can}, {if able}."),
        ("{if two != 2}x{else}{two}{end} {end} {a b}", "{two} {end} {a b}"),
    ],
)
def test_clauses(written, read):
    assert "".join(passage(written).read({"no": False, "two": 2}.__getitem__)) == read


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{if a}x{else}y", "has no {end}"),
        ("x{else}", "must follow"),
        ("{if a}{else}{elif b}{end}", "must follow"),
        ("{if (a or b)}x{end}", "cannot read the condition"),
    ],
)
def test_malformed_clauses(written, cause):
    with pytest.raises(mr.BadInput, match=cause):
        passage(written)


def test_the_ships_rules_have_the_owners_colours():
    colours = {"purple": {"en": "grey", "zh": "灰"}, "white": {"en": "gold", "zh": "金"}}
    book = under(SHIP, house={"colours": colours})
    assert "blue, grey and black" in book["setup.ship"].says.en
    assert "金骰没有自己的老鼠" in book["face.circle"].says.zh
    assert not re.findall("purple|white|紫|白", printed(book))
