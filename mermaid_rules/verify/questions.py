"""What each kind of claim asks, in plain words. A verdict answers this, and nothing more."""

from collections.abc import Mapping
from typing import Final

from mermaid_rules.core.text import GAP, NOTHING, Text

_EVERY = Text("in every game", "在每一局里")
_SOME = Text(
    "in some game, with all players and chance helping", "在某一局里，所有玩家和运气都配合"
)
_ANY = Text("over all games, with all players and chance helping", "在所有对局里，玩家和运气都配合")
_SAMPLE = Text("in a sample of games, played by the stated policy", "在按所列策略进行的抽样对局里")
RANGES: Final = {
    "always": _EVERY,
    "never": _EVERY,
    "possible": _SOME,
    "maximum": _ANY,
    "minimum": _ANY,
    "probability": Text("as an exact chance, however anyone plays", "精确概率，与玩法无关"),
    "holds": Text("of the components, before any play", "只看配件，不涉及对局"),
    "frequency": _SAMPLE,
    "average": _SAMPLE,
    "best_chance": Text("with one seat's best play", "按一个座位的最佳玩法"),
    "can_force": Text("whatever the other players and chance do", "无论其他玩家和运气如何"),
}
"""What each kind of claim ranges over."""

_QUESTIONS = {
    "always": Text(
        "Is this true {range}, at the end of every {unit}{who}?",
        "{range}，每{unit}结束时，下式{who}是否都成立？",
    ),
    "never": Text(
        "Is this false {range}, at the end of every {unit}{who}?",
        "{range}，每{unit}结束时，下式{who}是否都不成立？",
    ),
    "possible": Text(
        "Is this true {range}, at the end of some {unit}{who}?",
        "{range}，某一{unit}结束时，下式{who}能否成立？",
    ),
    "maximum": Text(
        "What is the most that this can be, {range}, at the end of any {unit}{who}?",
        "{range}，任一{unit}结束时，下式{who}最大能是多少？",
    ),
    "minimum": Text(
        "What is the least that this can be, {range}, at the end of any {unit}{who}?",
        "{range}，任一{unit}结束时，下式{who}最小能是多少？",
    ),
    "probability": Text(
        "How likely is this to be true at the end of some {unit}, {range}?",
        "下式在某一{unit}结束时成立的可能性有多大（{range}）？",
    ),
    "holds": Text("Is this true {range}?", "{range}，下式是否成立？"),
    "frequency": Text(
        "How often is this true at the end of some {unit}{who}, {range}?",
        "{range}，下式在某一{unit}结束时{who}成立的对局占多少？",
    ),
    "average": Text(
        "What is this at the game's end, on average{who}, {range}?",
        "{range}，终局时下式{who}的平均值是多少？",
    ),
    "best_chance": Text(
        "What is the best chance that {seat} can secure, knowing only their own view, of this "
        "being true at the end of some {unit}{who}?",
        "{seat} 只凭己方所见，最多能有多大把握让下式在某一{unit}结束时{who}成立？",
    ),
    "can_force": Text(
        "Can {seat}, knowing only their own view, make this true at the end of some {unit}{who}, "
        "{range}?",
        "{range}，{seat} 只凭己方所见，能否让下式在某一{unit}结束时{who}成立？",
    ),
}
_WHO = {
    "always": Text(", for every player p", "对每位玩家"),
    "never": Text(", for every player p", "对每位玩家"),
    "possible": Text(", for some player p", "对某位玩家"),
    "maximum": Text(", for any player p", "对任一玩家"),
    "minimum": Text(", for any player p", "对任一玩家"),
    "frequency": Text(", for some player p", "对某位玩家"),
    "average": Text(" over the players p", "对各位玩家"),
}
_SEATED = Text(", with {seat} as p", "（“玩家”即 {seat}）")
_OTHERS = {
    "hostile": Text(
        "Any others see all that is hidden, {seat}'s plan too, and play to prevent it.",
        "其他玩家看得到一切隐藏信息，包括 {seat} 的打算，并极力阻止。",
    ),
    "helpful": Text("Any others do all they can to help.", "其他玩家尽力配合。"),
    None: Text("Any others play by the stated policy.", "其他玩家按所列策略行动。"),
}
_BOUNDS = {
    "equals": Text("exactly {n}", "恰为 {n}"),
    "at_least": Text("at least {n}", "不小于 {n}"),
    "at_most": Text("at most {n}", "不大于 {n}"),
}
_STATED = Text("Is that {it}?", "该值是否{it}？")
_GIVEN = Text('Only the times at which "given" holds count.', "只看“前提”成立的时刻。")


def question(
    kind: str,
    unit: Text,
    personal: bool,
    given: bool,
    bounds: Mapping[str, object],
    seat: str | None = None,
    others: str | None = None,
) -> Text:
    """The question of a claim that is read after each `unit`. It is `personal` if it has a `p`."""
    who = NOTHING if not personal else _SEATED.format(seat=seat) if seat else _WHO[kind]
    parts = [_QUESTIONS[kind].format(range=RANGES[kind], unit=unit, who=who, seat=seat)]
    if kind == "best_chance":
        parts.append(_OTHERS[others].format(seat=seat))
    if bounds:
        stated = (_BOUNDS[key].format(n=figure) for key, figure in bounds.items())
        parts.append(_STATED.format(it=Text(" and ", " 且").join(stated)))
    return GAP.join([*parts, _GIVEN] if given else parts)
