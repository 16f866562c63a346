"""With `--lang zh` no command needs English, and what it prints can be typed back."""

import ast
import io
import re
import shlex
import shutil
from pathlib import Path
from typing import Annotated

import pytest
import typer

import mermaid_rules
from mermaid_rules.cli import commands, help, reference
from mermaid_rules.core.games import definition_of
from mermaid_rules.game import Game
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify.policies.naming import policy_names
from mermaid_rules.workbench.game_starter import game_starter
from mermaid_rules.workbench.rewording import wording_warnings
from tests.stray import stray, stray_in_page

PACKAGE = Path(mermaid_rules.__file__).parent
EXAMPLES = Path(__file__).parents[1] / "examples"
FILES = {
    "断言.toml": """
        "格式" = 1
        "游戏" = "人鱼岛"
        [["断言"]]
        "名称" = "海獭不掉"
        "从不" = "玩家.角色 == '海獭' 且 玩家.得分 ≥ 1 且 轮次 == 1"
        [["断言"]]
        "名称" = "常得分"
        "频率" = "玩家.得分 ≥ 1"
        "前提" = "结束"
        "策略" = "随机"
        "局数" = 3
    """,
    "船.toml": """
        "格式" = 1
        "游戏" = "鼠儿船难"
        [["断言"]]
        "名称" = "会进水"
        "可能" = "水位 > 0"
    """,
    "梯子.toml": """
        "格式" = 1
        "游戏" = "爬梯子"
        [["断言"]]
        "名称" = "把握"
        "最佳机会" = "玩家.获胜"
        "座位" = "A"
        "房规" = { "顶端" = 3 }
        [["断言"]]
        "名称" = "稳赢"
        "能确保" = "玩家.获胜"
        "座位" = "B"
        "房规" = { "顶端" = 2 }
    """,
    "新牌.toml": """
        "格式" = 1
        "游戏" = "人鱼岛"
        "房规"."轮数" = 2
        "房规"."新潮汐卡".fog = { "名称" = "海雾", "张数" = 8, "调整" = { "跋涉步数" = -1 } }
        "措辞" = { "海雾" = "起雾了。", "冲走的损失" = "丢一半。" }
    """,
    "房规.toml": """
        "格式" = 1
        "游戏" = "人鱼岛"
        "变体" = ["小号小舟"]
        "裁定" = { "分享休整" = "不分享", "冲走取整" = "向上取整" }
        "房规" = { "轮数" = 2, "携带上限" = 3 }
        "措辞" = { "冲走的损失" = "丢一半。" }
    """,
}
ISLAND = "--house 房规.toml"
SHIP = "--game 鼠儿船难 --house ship-house.toml"
OWN = "--game ./pa-tizi"
"""The game that `init` writes."""

WORKING = {
    "check": [
        f"--claims 断言.toml {ISLAND} --players 1",
        f"--claims 船.toml {SHIP} --players 3",
        f"{OWN} --players 2",
        f"{OWN} --claims 梯子.toml --players 2",
        "--list",
        f"--vocabulary {SHIP}",
    ],
    "dead": [f"{OWN} --players 2 --all"],
    "diff": ["向上取整 默认 --players 1 --no-claims", f"{OWN} 跳过顶端 --players 2"],
    "init": [
        *(f"{kind} --out 一.toml" for kind in ("房规", "断言", "策略")),
        *(f"{kind} --out 一.toml --game 鼠儿船难" for kind in ("房规", "断言", "策略")),
        "游戏 --out ./又一个",
    ],
    "matrix": [f"{OWN} 不会白掷", f"{OWN} --claims 梯子.toml", f"{OWN} --ruling 不算 --players 2"],
    "odds": [f"--players 1 --seen 晓光 {ISLAND}", "--from ship-game-so-far.toml"],
    "play": [
        f"{ISLAND} --seed 1 --policy 随机 --save 岛.toml",
        f"{SHIP} --seed 1 --policy 随机 --save 鼠.toml",
        f"{OWN} --seed 1 --policy 随机 --humans 2",
        "--resume book-example.toml",
    ],
    "publish": [f"{SHIP} --out ./书"],
    "repair": [f"{OWN} --refute 不会白掷 --players 2 --out 修.toml", "ship-game.toml"],
    "replay": [
        f"book-example.toml {ISLAND}",
        "three-players.toml --readings",
        "ship-deadlock.toml",
    ],
    "report": [f"{OWN} --players 2 --games 2 --out 报告.html"],
    "rulings": ["--house second-edition.toml", SHIP, OWN],
    "simulate": [
        f"{ISLAND} --players 3 --games 3 --policy 随机",
        f"{SHIP} --players 3 --games 3 --policy 随机",
        "--players 1 --games 2 --policy 随机 --vary 轮数=2..3",
        "--players 1 --games 2 --policy 随机 --compare 房规.toml",
        "--book --games 1 --policy 随机",
    ],
    "solve": [
        ISLAND,
        f"{ISLAND} --setups 1 --games 2",
        f"{ISLAND} --tide 晓光 --effort 2 --others 随机 --aim 得分",
        f"{OWN} --then 跳 --others 配合",
    ],
    "vectors": [f"{OWN} --games 0 --one-edition --out 向量.jsonl"],
}
SLOW = {
    "dead": [f"{ISLAND} --players 1"],
    "diff": [f"{SHIP} --players 3 --no-claims --budget 1"],
    "matrix": ["--claims 断言.toml --players 1"],
    "publish": ["--house second-edition.toml --out ./书"],
    "repair": ["book-example.toml --changes 1 --effort 0"],
}
REFUSED = {
    "check": ["啥", "--budget 0", "--memory 0", "--method 啥", "--players 9", "--players 几"],
    "dead": ["--players 9", "--variant 啥", "--all=1", "--workers 0"],
    "diff": ["", "啥 啥", "冲走取整 分享休整", "默认 默认 默认"],
    "init": ["啥", "--out 一.toml", "房规 多余"],
    "matrix": ["啥", "--ruling 啥", "--ruling 冲走取整=啥"],
    "odds": ["--seen 啥", SHIP, "--from book-example.toml", "--from ship-game.toml"],
    "play": ["--players 9", "--game 啥", f"{SHIP} --character 哈奇", "--house ship-house.toml"],
    "publish": ["", "--out 房规.toml", "--out"],
    "repair": ["", "book-example.toml --range 啥=1", "book-example.toml --steps 1"],
    "replay": ["", "没有.toml", "ship-game.toml --game 人鱼岛", "房规.toml"],
    "report": ["--only 啥", "--skip 修订版", "--games 0"],
    "rulings": ["啥啥", "--hose 房规.toml"],
    "simulate": ["--policy 啥", "--policy 搜索:0", "--max-turns 0", "--vary 轮数", "--seed -1"],
    "solve": ["--then 啥", "--tide 晓光 --refill 3", "--setups 0", "--limit 0", "--aim 啥"],
    "vectors": ["--games 101", "--skip 啥", "--check 房规.toml"],
}
TYPED = "啥\n走到 9-9\n沉 3\n帮助\n撤销\n" + "1\n" * 8
"""What the player of `play` types."""
OWN_IDS = ("pa-tizi", "eel", "fog", "crane")
"""The ids of an author's game and of new cards, which files must have in Latin letters."""


def cases(table, *marks):
    return [pytest.param(name, line, marks=marks) for name in table for line in table[name]]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A folder with the files that the cases name."""
    folder = tmp_path_factory.mktemp("chinese")
    for example in EXAMPLES.glob("*.toml"):
        shutil.copy(example, folder)
    (own := folder / "pa-tizi").mkdir()
    files = {own / name: text for name, text in game_starter(own, "zh")[1].items()}
    for path, text in (files | {folder / name: text for name, text in FILES.items()}).items():
        path.write_text(text, encoding="utf-8")
    ship = Game.load(EXAMPLES / "ship-game.toml")
    Game(ship.start, ship.actions[: len(ship.state.scores())]).save(
        folder / "ship-game-so-far.toml"
    )
    return folder


@pytest.fixture
def zh(cli, desk, monkeypatch):
    """Run a command line in Chinese, in one process, and clear away what it writes."""
    monkeypatch.chdir(desk)
    before = set(desk.iterdir())

    def run(name, line="", typed=TYPED):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        alone = ["--workers", 1] * ("workers" in help.parameters(commands.load(name)))
        return cli(name, "--lang", "zh", *alone, *shlex.split(line))

    def written():
        new = set(desk.iterdir()) - before
        return [file for path in new for file in (path, *path.glob("*")) if file.is_file()]

    run.written = written
    yield run
    for path in set(desk.iterdir()) - before:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def test_every_command_has_its_cases():
    assert set(WORKING) == set(REFUSED) == set(commands.NAMES)


@pytest.mark.parametrize(("name", "line"), cases(WORKING) + cases(SLOW, pytest.mark.slow))
def test_a_command_prints_and_writes_no_english(zh, name, line):
    run = zh(name, line)
    assert run.status in (0, 1) and run.out + run.err, run.err
    assert stray(run.out + run.err) == []
    for path in zh.written():
        text = path.read_text(encoding="utf-8")
        if path.suffix in (".html", ".svg"):
            assert stray_in_page(text, OWN_IDS) == [], path.name
        elif path.suffix in (".toml", ".md"):
            assert stray(text, [*OWN_IDS, "my-game"]) == [], path.name


@pytest.mark.parametrize(("name", "line"), cases(REFUSED))
def test_an_error_has_no_english(zh, name, line):
    run = zh(name, line)
    assert (run.status, run.out) == (2, "") and run.err.startswith("错误：")
    assert stray(run.err) == []


@pytest.mark.parametrize("name", ["", *commands.NAMES])
def test_help_has_no_english_and_leaves_nothing_out(cli, name):
    english, chinese = (cli(*name.split(), "--help", "--lang", each) for each in ("en", "zh"))
    assert (english.status, chinese.status) == (0, 0)
    assert stray(chinese.out, () if name else commands.NAMES) == []
    flags = [re.findall(r"^  (--[a-z0-9-]+)", run.out, re.M) for run in (english, chinese)]
    assert flags[0] == flags[1] and "--lang" in flags[0]


@pytest.mark.parametrize(
    "line",
    [
        "check --lang zh --help",
        "check -h --lang=zh",
        "--lang zh check --help",
        "--lang=中文 check --help",
        "check --lang en --help --lang ZH",
    ],
)
def test_the_language_may_stand_anywhere(cli, line):
    assert cli(*line.split()).out.startswith("用法：mermaid-rules check [选项] [断言]...\n")


def test_a_language_before_the_command_is_that_of_its_output(cli):
    assert cli("--lang", "中文", "rulings") == cli("rulings", "--lang", "zh") != cli("rulings")


def test_the_reference_is_the_help():
    root, *pages = reference("zh")
    assert [name for name, _ in root.commands] == [page.name for page in pages] == [*commands.NAMES]
    assert ("--house 文件", "按一份房规文件来玩。") in pages[0].options


def test_an_option_with_no_chinese_is_refused():
    def command(plain: Annotated[bool, typer.Option("--plain", help="English.")] = False): ...

    with pytest.raises(TypeError, match="declare plain with an Option"):
        help.parameters(command)


@pytest.mark.parametrize(
    ("line", "english", "chinese"),
    [
        ("chek", "no such command: 'chek' (did you mean check?)", "是不是想写 check？"),
        ("odds --player 3", "(did you mean --players?)", "是不是想写 --players？"),
        ("odds --players 3 --players x", "a whole number, not 'x'", "应为整数，而不是 'x'"),
        ("odds --json=1", "--json takes no value", "--json 不带值"),
        ("odds --house", "--house must be followed by FILE", "--house 后面少了值（文件）"),
        ("odds more", "unexpected arguments: 'more'", "多出了参数 'more'"),
        ("replay", "FILE is missing", "没有给出文件"),
        ("publish", "--out DIR is missing", "缺少 --out 文件夹"),
        ("vectors --games 101", "from 0 to 100, not '101'", "应为 0 到 100 的整数"),
        (
            "vectors --skip view --skip x",
            "one of events, view, not 'x'",
            "事件、视图之一，而不是 'x'",
        ),
    ],
)
def test_a_usage_error_is_one_line_with_its_cause(cli, line, english, chinese):
    for language, cause in (("en", english), ("zh", chinese)):
        run = cli("--lang", language, *line.split())
        assert (run.status, run.err.count("\n")) == (2, 1) and cause in run.err


def test_rulings_lists_those_that_have_a_word(zh):
    found = [line["ruling"] for line in zh("rulings", "休整 --json").lines]
    assert found == ["rest_card", "fatigue_timing", "shared_rest", "chiikawa"]


@pytest.mark.parametrize("game", SHIPPED)
def test_the_flag_that_rulings_offers_works_when_pasted(zh, game):
    for ruling in definition_of(game).spec.rulings.values():
        (flag,) = re.findall(r"--ruling \S+", zh("rulings", f"--game {game} {ruling.id}").out)
        (line,) = zh("rulings", f"--game {game} {ruling.id} {flag} --json").lines
        assert not stray(flag) and line["chosen"] != ruling.default


@pytest.mark.parametrize("answer", ["向上取整", "沖走取整＝向上取整", "向上取整：只带一张也会丢。"])
def test_a_ruling_is_chosen_by_its_answer(zh, answer):
    assert zh("rulings", f"冲走取整 --ruling {answer} --json").lines[0]["chosen"] == "up"


def test_a_policy_goes_by_its_chinese_name(zh):
    for name in policy_names(definition_of("mermaid-island")):
        if name.en != "search":  # It would practise first.
            line = f"{ISLAND} --players 1 --games 1 --json --policy {name.zh}"
            assert zh("simulate", line).lines[0]["policies"] == [name.en] and not stray(name.zh)


def test_a_strategy_in_chinese_plays_as_its_english_does(zh, desk):
    for file, keys in {
        "甲.toml": ("偏好", "选", '["暗置跋涉", "走到 1-*"]', "不选", '"暗置 *"', "其余", "随机"),
        "乙.toml": (
            "prefer",
            "pick",
            '["commit trek", "move 1-*"]',
            "avoid",
            '"commit *"',
            "otherwise",
            "random",
        ),
    }.items():
        text = '"{5}" = "{6}"\n"{0}" = [{{ "{1}" = {2} }}, {{ "{3}" = {4} }}]'.format(*keys)
        (desk / file).write_text(f'format = 1\ngame = "人鱼岛"\nname = "它"\n{text}', "utf-8")
    one, other, random = (
        zh("simulate", f"--players 1 --games 4 --json --policy {policy}").lines[0]["rules"]
        for policy in ("甲.toml", "乙.toml", "随机")
    )
    assert one == other != random


@pytest.mark.parametrize("terms", ["--variant 小号小舟", SHIP, OWN])
def test_a_game_saved_in_chinese_goes_on_by_the_line_that_it_prints(zh, desk, terms):
    first = zh("play", f"{terms} --seed 1 --policy 随机 --save 局.toml", "1\n" * 2)
    (again,) = re.findall("mermaid-rules play (.*)", first.out)
    saved = desk / "局.toml"
    before = Game.load(saved).actions
    saved.write_text("# 我的批注\n" + saved.read_text("utf-8"), "utf-8")
    assert zh("play", f"{again} --seed 1 --lang en", "1\n" * 4).status == 0
    after, text = Game.load(saved).actions, saved.read_text("utf-8")
    assert after[: len(before)] == before != after
    assert text.startswith("# 我的批注\n") and stray(text, OWN_IDS) == []


def test_the_line_that_a_warning_offers_silences_it(desk):
    rules = definition_of("mermaid-island")

    def warnings(more):
        (path := desk / "改.toml").write_text(FILES["新牌.toml"] + more, "utf-8")
        house = rules.house(path)
        path.unlink()
        edition = house.edition.changed({"wash_rounding": "up"})
        return [each.zh for each in wording_warnings(rules, house, edition).values()]

    offered = [re.search(r"请在 (.*) 之下写上：(.*)", each).groups() for each in warnings("")]
    assert len(offered) == 2 and stray("".join(warnings("")), OWN_IDS) == []
    assert warnings("\n".join([offered[0][0], *(line for _, line in offered)])) == []


def test_the_steps_that_solve_offers_work_when_pasted(zh):
    asked = "ship-game-so-far.toml --effort 1 --others 随机"
    (steps,) = re.findall('--then ".*"', zh("solve", asked).err)
    assert zh("solve", f"{asked} {steps}").status == 0 and not stray(steps)


def test_a_repair_in_chinese_can_be_given_back(zh):
    run = zh("repair", f"{OWN} --refute 不会白掷 --players 2 --out 修.toml")
    assert "跳过顶端：算数 → 不算（跳过了顶端，还算数吗？" in run.out
    (span,) = re.findall("范围：(.*?)；", run.out)
    assert zh("repair", f"{OWN} --refute 不会白掷 --players 2 --range {span}").out == run.out
    (line,) = zh("check", f"{OWN} 不会白掷 --players 2 --house 修.toml --json").lines
    assert line["verdict"] == "refuted"


FOR_PROGRAMMERS = re.compile(r"define/|data/|adapters/(?!sphinx)|\w+/wire\.py|core/clauses\.py")
"""Modules whose messages quote Python or JSON to someone who writes it."""
CODE = (
    *("new_game", "guess", "view.legal_actions", "Lottery", "frozenset", "PYTHONDEVMODE=1"),
    *("true", "false", "tcp://", "12-03fa9c1b", "k"),
)
"""What a few other messages quote, which has no Chinese form."""


def chinese_literals(path):
    source = path.read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(source)) if "Text(" in source else ():
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text" and node.args[1:]:
            parts = (
                node.args[1].values if isinstance(node.args[1], ast.JoinedStr) else node.args[1:]
            )
            text = "□".join(part.value for part in parts if isinstance(part, ast.Constant))
            yield node.lineno, re.sub(r"\{[^{}]*\}", "□", text)


def test_the_chinese_of_every_text_in_the_source_is_chinese():
    found, count = {}, 0
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        for line, text in chinese_literals(path):
            count += 1
            may_quote = FOR_PROGRAMMERS.match(name) and re.search("[一-鿿]", text)
            if not may_quote and (english := stray(text, CODE)):
                found[f"{name}:{line}"] = english
    assert found == {} and count > 1000
