"""The claim language in Chinese: every formula that is printed reads back as the same term."""

import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import fold
from mermaid_rules.core.ties import criterion
from mermaid_rules.language.chinese import in_chinese
from mermaid_rules.language.parser import parse
from mermaid_rules.language.vocabulary import TRUTH, Name, Vocabulary
from mermaid_rules.verify import claim_terms, claim_words, ledger
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.glossary import glossary
from tests.stray import stray
from tests.test_names import CARDS, COLOURS, ISLAND, SHIP, named, traditional

PLAY = definition_of(ISLAND).claim_vocabulary


def shape(term):
    return term.operation, term.label, [shape(part) for part in term.parts]


def read(text, vocabulary=PLAY, wanted=TRUTH):
    return shape(parse(text, vocabulary, wanted))


def refusal(text):
    with pytest.raises(BadInput) as error:
        read(text)
    return error.value.message.zh


@pytest.mark.parametrize("game", [ISLAND, SHIP, "pig", "goofspiel"])
def test_every_claim_of_a_ledger_reads_back_from_its_chinese(game):
    claims = ledger.shipped_claims(named(game))
    for claim in claims:
        keys = {key.zh: value.zh for key, value in claim_words.formula_keys(claim).items()}
        assert claim_words.formula(claim).en == claim.formula
        keys.pop("策略", None)
        assert stray(" ".join([*keys, *keys.values(), claim_words.claim_name(claim).zh])) == []
        again = verify.claim(game, **{traditional(k): traditional(v) for k, v in keys.items()})
        assert (again.kind, again.bounds, again.seat) == (claim.kind, claim.bounds, claim.seat)
        assert shape(again.term) == shape(claim.term)
        assert shape(again.condition) == shape(claim.condition)
    assert max(Counter(fold(claim.chinese) for claim in claims).values()) == 1
    assert ledger.select([traditional(claim.chinese) for claim in claims[:9]], claims) == claims[:9]


@pytest.mark.parametrize(
    ("game", "house"),
    [(ISLAND, None), (ISLAND, CARDS), (SHIP, None), (SHIP, COLOURS), ("pig", None)],
)
def test_every_entry_of_the_glossary_reads_back_from_its_chinese(game, house):
    edition = definition_of(named(game)).standard().changed(house=house)
    play, figures, _ = backend_of(game).vocabularies(edition)
    entries = glossary(backend_of(game), edition)
    for entry, known in [(e, play) for e in entries["name"]] + [
        (e, figures) for e in entries["figure"]
    ]:
        assert stray(entry.chinese) == []
        for word in entry.written_words or [None]:
            en, zh = (
                (json.dumps(w, ensure_ascii=False) for w in (word.en, word.zh))
                if word
                else ("", "")
            )
            english, chinese = (
                f"{n} == {w or n}" for n, w in ((entry.name, en), (entry.chinese, zh))
            )
            assert stray(chinese) == []
            assert read(traditional(chinese), known) == read(english, known)
    for rule in entries["rule"]:
        assert stray(rule.chinese) == []
        assert read(f"生效(“{rule.chinese}”)", play) == read(f'fired("{rule.name}")', play)


def _numbers(inner):
    own = st.sampled_from(["round", "temple", "3", "0", "p.score", "q.reached", "p.row"])
    folds = st.sampled_from(["sum", "max", "min"])
    return st.one_of(
        own,
        st.builds("-{} + {}".format, own, own),
        st.builds("count({})".format, inner),
        st.builds("{}({} for q in players if {})".format, folds, own, inner),
    )


def _conditions(inner):
    signs = st.sampled_from([">=", "<=", "!=", "==", "<", ">"])
    return st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(["and", "or"]), inner),
        st.builds("(not {})".format, inner),
        st.builds("ever({})".format, inner),
        st.builds("({} {} {})".format, _numbers(inner), signs, _numbers(inner)),
        st.builds("all({} for p in players)".format, inner),
    )


ATOMS = st.sampled_from(
    [
        *("over", "True", "False", "p.wins", "q.washed", "p != q", 'q.played == "pass"'),
        *("tide not in ('dawn', 'rip')", "round in (1, 2)", 'fired("flood.wash", q)'),
    ]
)


@settings(max_examples=80, deadline=None)
@given(st.recursive(ATOMS, _conditions, max_leaves=4))
def test_any_formula_reads_back_from_its_chinese(body):
    english = f"any({body} for q in players)"
    try:
        term = read(english)
    except BadInput:  # Too much is nested.
        return
    chinese = in_chinese(english, PLAY)
    assert stray(chinese) == []
    assert read(chinese) == read(traditional(chinese).replace(" ", "")) == term
    assert in_chinese(body, PLAY) in chinese


def test_how_a_formula_reads():
    english = 'all(p.score >= 2 for p in players if p.character != "otter") and not over  # why'
    chinese = '所有(玩家.得分 ≥ 2 其中 玩家 属于 全体玩家 满足 玩家.角色 ≠ "海獭") 且 非 结束'
    assert in_chinese(english, PLAY) == chinese
    assert in_chinese("轮次>=2 and p.wins", PLAY) == "轮次>=2 and p.wins"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "p.score ≥ 3 and round ≤ 4 − 1 and dry ≠ 0",
            "p.score >= 3 and round <= 4 - 1 and dry != 0",
        ),
        ("玩家。得分≧３并且（轮次＜２或者非结束）", "p.score >= 3 and (round < 2 or not over)"),
        ("潮汐属于【“晓光”、“月夜”】", "tide in ['dawn', 'moonlit']"),
        ("存在(甲.获胜其中甲属于全体玩家)", "any(甲.wins for 甲 in players)"),
    ],
)
def test_what_people_type(typed, meant):
    assert read(typed) == read(meant)


def test_a_users_own_chinese_words_keep_their_meaning():
    for own in ("玩家", "真", "且", "轮次", "非人或"):
        text = f"any({own}.score > p.score for {own} in players)"
        assert repr(read(text)) == repr(read(text.replace(own, "v"))).replace("'v'", repr(own))
    names = {
        "轮次": Name(TRUTH, PLAY.names["over"].means),
        "且": Name(TRUTH, PLAY.names["over"].means),
        "round": PLAY.names["round"],
    }
    theirs = Vocabulary(names, {})
    assert read("轮次", theirs) == ("name", "轮次", [])
    assert in_chinese("round > 1 and True", theirs) == "round > 1 并且 真"


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("玩家.得分 ≥", "语法有误"),
        ("（结束且轮次≥2", "括号没有闭合"),
        ("结束 轮次", "语法有误"),
        ("轮次 × 2 > 1", "不属于断言语言"),
        ("玩家.得份 > 1", "是不是想写 '玩家.得分'"),
        ("得分 > 1", "是不是想写 '玩家.得分'"),
        ('玩家.出牌 == "飞行"', "可选：采集、跋涉、讨伐、捣蛋、休整、跳过"),
        ("存在(结束)", "存在(... 其中 玩家 属于 全体玩家)"),
    ],
)
def test_an_error_is_all_in_chinese(typed, says):
    assert says in refusal(typed)
    assert stray(refusal(typed)) == []


def test_an_error_points_at_what_was_typed():
    assert refusal("轮次≥2且非结束且水深").endswith("轮次≥2且非结束且水深\n" + " " * 20 + "^^^^")


def test_a_new_cards_chinese_names_wait_for_its_edition():
    edition = definition_of(ISLAND).standard().changed(house=CARDS)
    claim = verify.claim(可能='生效("白鹤") 且 潮汐 == "海雾"', 适用条件="海鳗卡张数 > 0")
    settled = claim_terms.under(claim, edition)
    assert [term.label for term in settled.term.walk() if term.label] == [
        *("character.crane", "tide", "fog")
    ]
    assert settled.requirement.names() == {"eel_cards"}
    pink = verify.claim(SHIP, possible="粉鼠楼层 > 1 且 玩家.任务含粉鼠")
    edition = definition_of(SHIP).standard().changed(house=COLOURS)
    assert claim_terms.under(pink, edition).term.names() == {"orange_floor"}


def test_a_tie_break_may_be_in_chinese():
    numbers = mr.new_game(ISLAND, 3, house={"平局判定": ["玩家.讨伐证"]}).edition.numbers
    assert criterion(numbers, "玩家.讨伐证").words.en == "most certificates"
    assert criterion(numbers, "p.score - dry").words.zh == ("玩家.得分 - 未淹列数 的值最大")


def test_a_claim_file_may_be_all_in_chinese(tmp_path: Path):
    path = tmp_path / "claims.toml"
    head = '格式 = 1\n游戏 = "人鱼岛"\n[[断言]]\n名称 = "三分"\n人数 = 3\n可能 = "玩家.得分≥3"\n'
    path.write_text(
        head + '预期 = "已证明"\n对照 = "單人最高分"\n房规 = { 轮数 = 4 }\n', encoding="utf-8"
    )
    (claim,) = verify.load_claims(path)
    assert (claim.id, claim.players, claim.expect[3]) == ("三分", (3,), "proved")
    assert (claim.twin, claim.house) == ("solo-best", {"rounds": 4})
    assert shape(claim.term) == read("p.score >= 3")
    path.write_text(head + '[[断言]]\n名称 = "b"\n中文名 = "三分"\n可能 = "真"\n', encoding="utf-8")
    with pytest.raises(BadInput, match="another claim is called '三分'"):
        verify.load_claims(path)
