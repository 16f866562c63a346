import re

import pytest

import mermaid_rules as mr
from mermaid_rules.island.records.moves import parse_play
from tests.records.tables import THREE

TEXT = THREE.read_text(encoding="utf-8")
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
CHINESE = {
    "momonga": "鼯鼠",
    "usagi": "乌萨奇",
    "armor": "铠甲先生",
    "crab": "寄居蟹",
    "octopus": "章鱼",
    "seaweed": "海藻怪",
    "calm": "小潮·平稳",
    "dawn": "晓光",
    "shell": "贝壳潮",
    "bento": "便当时间",
    "mischief": "捣蛋时刻",
    "fish": "鱼群",
    "prank": "捣蛋",
    "trek": "跋涉",
    "gather": "采集",
    "rest": "休整",
    "subdue": "讨伐",
    "dock": "码头",
    "roll": "掷",
    "take": "拿",
    "A": "小A",
    "B": "小B",
    "C": "小C",
}
IN_CHINESE = re.sub(r"\w+", lambda word: CHINESE.get(word[0], word[0]), TEXT)
TYPED = {
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16": IN_CHINESE.encode("utf-16"),
    "gbk": IN_CHINESE.encode("gbk"),
    "upper": TEXT.upper().encode(),
    "lower": TEXT.lower().encode(),
    "mixed headers": TEXT.replace("[[round]]", "[[ Round ]]", 2).encode(),
    "spaces": TEXT.replace(" ", " \t ").replace("-", " - ").replace("+", " + ").encode(),
    "padded": re.sub(r'"(.*?)"', r'" \1 "', TEXT).encode(),
    "full width": TEXT.translate(WIDE).encode(),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", TEXT).encode(),
    "dashes": TEXT.replace("-", "–").encode(),
    "chinese": IN_CHINESE.encode(),
    "chinese, no spaces": IN_CHINESE.replace(" ", "").replace(",", "、").encode(),
    "bare keys": re.sub(r'"([^"]*)" =', r"\1 =", IN_CHINESE).encode(),
    "fenced": f"```toml\n{TEXT}\n```\n".encode(),
    "full stops": re.sub(r'"(.*?)"', r'"\1."', TEXT).encode(),
    "comments": TEXT.replace("\n", " # it's \"so\n").encode(),
    "quoted numbers": TEXT.replace("[3]", '["3"]').replace("[2]", '["珍珠贝"]').encode(),
}


@pytest.mark.parametrize("way", TYPED)
def test_a_record_as_people_type_it_is_the_same_game(way, tmp_path):
    (path := tmp_path / "game.toml").write_bytes(TYPED[way])
    assert mr.Game.load(path) == mr.Game.loads(TEXT)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("跋涉2-1", "trek 2-1"),
        ("TREK2—1", "trek 2-1"),
        ("跋涉小舟码头１－３", "trek dock 1-3"),
        ("trek dock, 1-3", "trek dock 1-3"),
        ("采集小贝壳＋１", "gather 1+1"),
        ("gather Pearl Oyster + 2", "gather 2+2"),
        ("gather take 12+10", "gather 12+10"),
        ("讨伐掷出4，拿走3。", "subdue roll 4 take 3"),
        ("讨伐掷1保留", "subdue roll 1 keep"),
        ("subdue roll1 drop2", "subdue roll 1 drop 2"),
        ("捣蛋小 b抢2", "prank B take 2"),
        ("捣蛋码头", "prank dock"),
        ("休整：小B跋涉；C采集、跋涉", "rest B trek, C gather trek"),
        ("rest b trek c gather, trek", "rest B trek, C gather trek"),
        ("跳过", "pass"),
    ],
)
def test_a_move_as_people_type_it(typed, clean):
    assert str(parse_play(typed)) == clean
    assert parse_play(typed) == parse_play(clean)


@pytest.mark.parametrize(
    "move",
    [
        *("", "2-1", "trek 2", "trek 2 1", "trek 1-1 1-2", "trek dock dock", "trek 2-1!"),
        *("gather 1 2", "gather 2+", "gather -1", "gather 1.5", "gather 2+1+1", "pass 1"),
        *("subdue 4", "subdue roll", "subdue roll 4 3", "subdue roll 4 take", "subdue keep 1"),
        *("subdue roll 1 roll 2", "subdue roll 1 drop 2 keep", "prank G", "prank B 2"),
        *("prank B drop 2", "rest B", "rest trek", "rest B C trek", "rest B trek " * 100),
    ],
)
def test_a_move_with_words_missing_or_to_spare_is_unreadable(move):
    with pytest.raises(mr.BadInput):
        parse_play(move)


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ('"trek 2-1"', '"terk 2-1"', "round 1, C: unknown action card 'terk'; did you mean 'trek'"),
        ('"trek 2-1"', '"跋步2-1"', "did you mean '跋涉'"),
        ("trek dock", "trek dok", "did you mean 'dock'"),
        ("roll 4 take", "roll 4 tak", "did you mean 'take'"),
        ('"calm"', '"clam"', "round 1, tide: unknown tide card 'clam'; did you mean 'calm'"),
        ("usagi", "usgai", "players 2: unknown character 'usgai'; did you mean 'usagi'"),
        ("crab", "crabs", "did you mean 'crab'"),
        ("refill = [3]", "refil = [3]", "round 3: unknown key 'refil'; did you mean 'refill'"),
        ("format = 1", "format = 1\nnotes = 1", "unknown key 'notes'"),
        ("[setup]", "[setup]\nreserve = []", "setup: unknown key 'reserve'"),
        ("[setup]", '[rulings]\nrest_card = "return"\n[setup]', "did you mean 'returns'"),
        ("[setup]", 'variants = ["quiet"]\n[setup]', "unknown variant"),
        ("[setup]", "[house]\nrounds = 13\n[setup]", "13 rounds need 13 tide cards"),
        ('C = "trek 2-1"', "", "round 1: 'C' is missing"),
        ('tide = "calm"', "", "round 1: 'tide' is missing"),
        ('C = "trek 2-1"', 'C = "rest"\nD = "rest"', "round 1: unknown key 'D'"),
        ('C = "trek 2-1"', 'C = "rest"\nc = "rest"', "round 1: 'C' is given twice"),
        ('C = "trek 2-1"', "C = 2", "round 1, C: expected text in quotes, found 2"),
        ('C = "trek 2-1"', 'C = "trek 2-1', "line 13: a quotation mark is not closed"),
        ('C = "trek 2-1"', "C = trek", "line 13"),
        ('{ "C" =', '{ "D" =', "round 6, lost: unknown seat 'D'"),
        ('["2+1"]', '"2+1"', "round 6, lost, C: expected a list"),
        ("[3]", "[true]", "round 3, refill 1: expected a whole number"),
        ("[3]", '["3+1"]', "dealt without marks"),
        ("[1, 2, 2, 2, 3], ", "", "setup, treasure: expected 3 items, found 2"),
        ("[1, 2, 2, 2, 3]", "[1, 2, 2, 2]", "treasure 1: expected 5 items, found 4"),
        ('"3-1"', '"31"', "setup, monsters: '31' is not a cell"),
        ('["momonga", "usagi", "armor"]', "3", "players: expected a list"),
        ('["momonga", "usagi", "armor"]', "[]", "players: expected 1 to 6 items"),
        ("format = 1", "format = 2", "format 1 only"),
        ("mermaid-island", "mermaid-isle", "did you mean 'mermaid-island'"),
    ],
)
def test_an_unreadable_record_names_its_place_and_cause(clean, typed, message):
    assert clean in TEXT
    with pytest.raises(mr.BadInput, match=f"^record: .*{re.escape(message)}"):
        mr.Game.loads(TEXT.replace(clean, typed, 1))


HEAD = 'format = 1\ngame = "mermaid-island"\n'
HOSTILE = {
    "too large": (HEAD + "#" * 1_000_000, "larger than 1 MB"),
    "brackets": ("a = " + "[" * 900_000, "nested too deeply"),
    "braces": ("a = " + "{a=" * 300_000, "nested too deeply"),
    "brackets closed in comments": ("a = " + "[﹟]\n" * 100_000, "nested too deeply"),
    "dots": ("a." * 400_000 + "a = 1", "nested too deeply"),
    "digits with dots": ("⒈" * 300_000 + " = 1", "missing"),
    "corner quotes": ("「" * 300_000, "not closed"),
    "escaped quotes": ('"' + '\\"' * 400_000, "backslash"),
    "escaped long quotes": ('"""' + '\\"""' * 200_000, "backslash|not closed"),
    "mixed quotes": ('"a”\\' * 100_000, "backslash"),
    "long word": ("a" * 900_000 + " = 1", "missing"),
    "long number": ("a = " + "9" * 900_000, "not valid TOML"),
    "many keys": ("".join(f"k{n} = 1\n" for n in range(20_000)), "more than 5000 keys"),
    "accents": (HEAD.replace("island", "\u0301" * 200_000 + "\u0316" * 200_000), "unknown game"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_an_absurd_file_is_refused_briefly(kind, tmp_path):
    text, cause = HOSTILE[kind]
    (path := tmp_path / "game.toml").write_text(text, encoding="utf-8")
    with pytest.raises(mr.BadInput, match=cause) as refusal:
        mr.Game.load(path)
    assert len(str(refusal.value)) < 500
