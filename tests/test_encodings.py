"""A file is read as it was typed, or refused by the name of its encoding."""

import re
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.games import SHIPPED

SHIP = """format = 1
game = "abandon-ship"
players = 3
[setup]
missions.A = "red orange green"
missions.B = "green blue black"
missions.C = "{}"
"""
FOREIGN = [
    ("Windows-1252", "cp1252", "The island’s grid isn’t small."),
    ("Windows-1252", "cp1252", "café au lait"),
    ("Windows-1252", "cp1252", "Müller"),
    ("Windows-1252", "cp1252", "Größe"),
    ("Windows-1252", "cp1252", "zurück"),
    ("Windows-1252", "cp1252", "Légende"),
    ("Windows-1252", "cp1252", "rounds 1–6"),
    ("Windows-1252", "cp1252", "uma ação"),
    ("Big5", "big5", "橙 黃 藍"),
    ("Big5", "big5", "海獺不會失去寶物。"),
    ("Big5", "big5", "我們的玩法"),
    ("Shift-JIS", "shift_jis", "ちいかわ"),
    ("Shift-JIS", "shift_jis", "島は小さくない。"),
    ("EUC-JP", "euc_jp", "この島は小さくないと思う。"),
    ("EUC-KR", "euc_kr", "이 섬은 작지 않습니다"),
    ("Windows-1251", "cp1251", "Остров не маленький"),
]


@pytest.fixture
def load(tmp_path):
    def run(content):
        (path := tmp_path / "f.toml").write_bytes(content)
        return load_toml(path).value

    return run


@pytest.mark.parametrize(("name", "codec", "words"), FOREIGN)
def test_another_code_page_is_named_with_the_line_as_it_was_typed(load, name, codec, words):
    with pytest.raises(mr.BadInput, match=f"f.toml: line 2: .* in {name}, .*{words}") as refusal:
        load(f'a = 1\r\nsays = "{words}"\r\n'.encode(codec))
    assert name in refusal.value.message.zh
    with pytest.raises(mr.BadInput, match=name):
        data.loads(f'{{"game": "{words}"}}'.encode(codec))


@pytest.mark.parametrize(("codec", "words"), [case[1:] for case in FOREIGN])
def test_a_comment_may_be_in_any_of_them(load, codec, words):
    assert load(f"# {words}\na = 1 # {words}\n".encode(codec)) == {"a": 1}


@pytest.mark.parametrize(
    "words",
    [
        *("红", "小A", "海獭", "鼯鼠", "橙 黄 蓝", "trek码头", "讨伐掷4拿3", "好", "测试", "李鑫"),
        *(
            "刘婷婷",
            "ちいかわ",
            "我の牌",
            "海獺不會失去寶物。",
            "這是我們的玩法",
            "the rip（离岸流）",
            "始水位为",
            "製靜態檔",
        ),
        *("island’s", "1—6", "≥ 3", "𠮷田"),
    ],
)
def test_a_few_words_in_gbk_are_read(load, words):
    assert load(f'a = "{words}"\n'.encode("gb18030")) == {"a": words}


@pytest.mark.parametrize("game", SHIPPED)
def test_any_few_words_of_the_rules_in_gbk_are_read(load, game):
    rng = Random(0)
    for rule in definition_of(game).spec.rules.values():
        for clause in re.findall("[\u4e00-\u9fff]{4,}", rule.says.zh):
            words = clause[rng.randrange(len(clause) - 3) :]
            assert load(f'a = "{words}"\n'.encode("gbk")) == {"a": words}


@pytest.mark.parametrize("words", ["é", "λ", "Иван", "islandʼs", "«да»", "小A", "·"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_never_taken_for_anything_else(load, codec, words):
    assert load(f'a = "{words}"\n'.encode(codec)) == {"a": words}


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_utf8_with_a_line_pasted_from_elsewhere_is_not_taken_for_gbk(load, mark):
    content = mark + 'a = "海獭不会失去宝物"\n'.encode() + 'b = "it’s"\n'.encode("cp1252")
    with pytest.raises(mr.BadInput, match=r"line 2: .*UTF-8, but part of"):
        load(content)


def test_commands_name_the_encoding(cli, tmp_path):
    (path := tmp_path / "f.toml").write_bytes(SHIP.format("橙 黃 藍").encode("big5"))
    for command in (["replay"], ["odds", "--house"], ["vectors", "--check"], ["play", "--resume"]):
        run = cli(*command, path)
        assert (run.status, "line 7: the file seems to be in Big5" in run.err) == (2, True)
    path.write_bytes(SHIP.format("橙 黄 蓝").encode("gbk"))
    assert cli("replay", path).status == 0
