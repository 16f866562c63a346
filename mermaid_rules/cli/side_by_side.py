"""Shows editions side by side to a person."""

import math
from collections.abc import Iterator
from typing import Any, Final

from mermaid_rules.cli.figures import answers, changes
from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.simulations import show_policies
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, NOTHING, SEMICOLON, Text, as_text
from mermaid_rules.core.wording import closed_up
from mermaid_rules.define import Definition
from mermaid_rules.verify.sampling.accounts import games
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.side_by_side import SideBySide, Topic, is_shown

_ROOMY: Final = 4
"""So many editions fit in 80 columns with each difference beside its figure."""

_TITLE: Final = Text(
    "{players}: {n} editions, {games} each (sampled)", "{players}局：{n} 个版本，各 {games}（抽样）"
)
_EDITION: Final = Text("{name}: seed {seed}; {changes}.", "{name}：种子 {seed}；{changes}。")
_UNCHANGED: Final = Text("no rule changed", "规则未改动")
_CHANGED: Final = Text("changes {all}", "改动了 {all}")
_KEY: Final = Text(
    "Brackets hold the difference from {first}, and under them is its interval. The intervals "
    "allow for there being {n} to compare: one can be 95% sure of them all at once. A * marks a "
    "difference that the sample shows to be real, as its interval leaves out zero.",
    "括号内是与“{first}”之差，下一行是差值的置信区间。区间已考虑到同时作 {n} 项比较："
    "有 95% 的把握全部无误。* 表示区间不含零，即样本显示确有差别。",
)
_FAIR: Final = Text(
    "Tied players share the win. An equal share is 1/{n} of the games that are won.",
    "并列者平分这一胜。均等的胜率是有胜者对局的 1/{n}。",
)
_LEFT_OUT: Final = Text(
    "Unfinished games got stuck or passed {turns} picks. The other rows leave them out, so they "
    "compare only the games that ended.",
    "未结束的对局是陷入僵局或超过 {turns} 步的。其余各行均未计入它们，比较的只是已结束的对局。",
)
_AGAINST: Final = Text("Against {first}, the sample shows:", "与“{first}”相比，样本显示：")
_HIGHER: Final = Text("higher in {topics}", "{topics}更高")
_LOWER: Final = Text("lower in {topics}", "{topics}更低")
_NONE: Final = Text("no difference", "未见差别")
_UNSEEN: Final = Text(
    "A difference that is not shown may still exist, anywhere within its interval.",
    "样本未显示的差别仍可能存在，大小可落在其区间内的任何位置。",
)
_FIGURES: Final = {
    "unfinished": Text("Unfinished games", "未结束的对局"),
    "score": Text("Mean score", "平均得分"),
    "winning": Text("Winning score", "胜者得分"),
    "ties": Text("Ties", "并列获胜率"),
    "unwon": Text("Unwon games", "没有胜者的对局"),
    "length": Text("Length in {unit}s", "对局{unit}数"),
}
_SECTIONS: Final = {
    "seat": Text("Wins by seat", "各座位胜率"),
    "character": Text("Wins by character", "各角色胜率"),
    "mission": Text("Wins by mission", "各任务胜率"),
}
_WINS: Final = {
    "seat": Text("seat {name}'s wins", "座位 {name} 的胜率"),
    "character": Text("{name}'s wins", "{name}的胜率"),
    "mission": Text("the wins of the mission ({name})", "任务（{name}）的胜率"),
}


def show_side_by_side(out: Printer, table: SideBySide) -> None:
    """The editions, one table of their figures, and the differences that the sample shows."""
    method, first = table.runs[0].method, table.names[0]
    rules, players = definition_of(method.game), counts([method.players])
    out.say(_TITLE.format(players=players, n=len(table.runs), games=games(method.games)), "bold")
    show_policies(out, method)
    if method.characters:
        cast = COMMA.join(map(method.character_name, method.characters))
        out.say(Text("Characters: {cast}.", "角色：{cast}。").format(cast=cast), wrap=True)
    for name, run in zip(table.names, table.runs, strict=True):
        changed = changes(run.method.edition)
        said = _CHANGED.format(all=COMMA.join(changed)) if changed else _UNCHANGED
        out.say(_EDITION.format(name=name, seed=run.method.seed, changes=said), indent=2, wrap=True)
    for answer in dict.fromkeys(each for run in table.runs for each in answers(run.method.edition)):
        out.say(answer, indent=2, wrap=True)
    for caveat in dict.fromkeys(filter(None, (run.method.edition.caveat for run in table.runs))):
        out.say(caveat, "yellow", wrap=True)
    out.say()
    out.table([NOTHING, *table.names], _lines(rules, table))
    out.say()
    out.say(_KEY.format(first=first, n=table.comparisons), wrap=True)
    if method.players > 1:
        out.say(_FAIR.format(n=method.players), wrap=True)
    if any(run.unfinished for run in table.runs):
        out.say(_LEFT_OUT.format(turns=method.max_turns), "yellow", wrap=True)
    out.say()
    out.say(_AGAINST.format(first=first), "bold")
    for at, name in enumerate(table.names[1:], 1):
        out.say(COLON.join([name, _findings(rules, table, at)]), indent=2, wrap=True)
    out.say(_UNSEEN, wrap=True)
    out.say()


def _lines(rules: Definition[Any], table: SideBySide) -> Iterator[list[object]]:
    section, gap = None, " " if len(table.runs) <= _ROOMY else "\n"
    for row in table.rows:
        if (heading := _SECTIONS.get(row.topic.kind)) != section:
            yield [section := heading]
        pairs = zip(row.values, row.differences, strict=True)
        yield [_name(rules, table, row.topic), *(_cell(*pair, row.topic, gap) for pair in pairs)]


def _name(rules: Definition[Any], table: SideBySide, topic: Topic) -> Text:
    if topic.name is None:
        return _FIGURES[topic.kind].format(unit=rules.unit)
    if topic.kind == "character":
        dealt = (run for run in table.runs if topic.name in [g.name for g in run.characters])
        return next(dealt).method.character_name(topic.name)
    if topic.kind == "mission":
        return tools_of(rules).mission_name(topic.name, table.runs[0].method.edition)
    return as_text(topic.name)


def _cell(value: Estimate | None, change: Estimate | None, topic: Topic, gap: str = " ") -> str:
    """An interval's ends are rounded outward, with enough places to show if it holds zero."""
    if value is None:
        return "-"
    scale, places, unit = (100, 1, "%") if topic.is_share else (1, 2, "")
    figure = f"{value.value * scale:.{places}f}{unit}"
    if change is None:
        return figure
    middle = f"{round(change.value * scale, places) + 0.0:+.{places}f}"
    while is_shown(change) and min(abs(change.low), abs(change.high)) * scale * 10**places < 1:
        places += 1
    steps = scale * 10**places
    ends = math.floor(change.low * steps), math.ceil(change.high * steps)
    low, high = (f"{end / 10**places:+.{places}f}" for end in ends)
    return f"{figure}{gap}({middle}){'*' * is_shown(change)}\n{low}..{high}"


def _findings(rules: Definition[Any], table: SideBySide, at: int) -> Text:
    found: dict[Text, list[Text]] = {_HIGHER: [], _LOWER: []}
    for row in table.rows:
        if (change := row.differences[at]) and is_shown(change):
            name = _name(rules, table, row.topic)
            said = Text(name.en.lower(), name.zh)
            if row.topic.name is not None:
                said = closed_up(_WINS[row.topic.kind].format(name=name))
            found[_HIGHER if change.value > 0 else _LOWER].append(said)
    parts = [way.format(topics=COMMA.join(topics)) for way, topics in found.items() if topics]
    return Text("{it}.", "{it}。").format(it=SEMICOLON.join(parts or [_NONE]))
