"""The words in which a witness of Mermaid Island is explained."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define.mistakes import is_authored
from mermaid_rules.island.drawing import draw
from mermaid_rules.island.events import Applied
from mermaid_rules.workbench.explaining.teller import (
    COMMON,
    SOME,
    Fact,
    Phrase,
    Teller,
    counted,
    valued,
    whether,
)

_PHRASES: Final = {
    "flooded": counted(
        "the water covers {it} column{s}",
        "已淹 {it} 列",
        "no column is under water",
        "还没有一列被淹",
    ),
    "dry": counted(
        "the island has {it} dry column{s}", "还有 {it} 列没被淹", "no column is dry", "全岛已被淹"
    ),
    "rise": counted(
        "the tide card floods {it} column{s}",
        "潮汐卡淹 {it} 列",
        "the tide card floods nothing",
        "潮水不涨",
    ),
    "tide": valued("the tide is {it}", "潮汐是{it}"),
    "temple": valued("the temple is column {it}", "神殿在第 {it} 列"),
    "monsters": counted(
        "the island has {it} monster{s}", "岛上有 {it} 只海怪", "no monster is left", "岛上没有海怪"
    ),
    "treasure": counted(
        "the island has {it} treasure card{s}",
        "岛上有 {it} 张宝物",
        "no treasure lies on the island",
        "岛上没有宝物",
    ),
    "p.character": valued("{who} is {it}", "{who} 是{it}"),
    "p.played": Phrase(
        Text("{who} plays {it}", "{who} 打出{it}"),
        {"pass": Text("{who} has no card to play", "{who} 无牌可打")},
    ),
    "p.column": counted(
        "{who} is in {column}", "{who} 在{column}", "{who} is at the dock", "{who} 在码头"
    ),
    "p.row": counted(
        "{who} is in row {it}", "{who} 所在的行号为 {it}", "{who} is at the dock", "{who} 在码头"
    ),
    "p.action_column": counted(
        "{who} ends the actions in {column}",
        "{who} 行动后在{column}",
        "{who} ends the actions at the dock",
        "{who} 行动后在码头",
    ),
    "p.reached": counted(
        "{who} has been as far as {column}",
        "{who} 最远到过{column}",
        "{who} has never left the dock",
        "{who} 从未离开码头",
    ),
    "p.underfoot": counted(
        "{who} stands on a cell whose best card is worth {it}",
        "{who} 脚下最好的宝物值 {it} 分",
        "{who} has no treasure underfoot",
        "{who} 脚下没有宝物",
    ),
    "p.blocked": whether(
        "{who} shares a cell with a monster",
        "{who} 与海怪同格",
        "{who} shares no cell with a monster",
        "{who} 不与海怪同格",
    ),
    "p.hand": counted(
        "{who} has {it} card{s} in hand",
        "{who} 有 {it} 张手牌",
        "{who} has an empty hand",
        "{who} 没有手牌",
    ),
    "p.fatigue": counted(
        "{who} has {it} card{s} in the fatigue pile",
        "{who} 有 {it} 张牌在疲劳区",
        "{who} has no card in the fatigue pile",
        "{who} 没有牌在疲劳区",
    ),
    "p.carried": counted(
        "{who} carries {it} treasure card{s}",
        "{who} 携带 {it} 张宝物",
        "{who} carries nothing",
        "{who} 没有携带宝物",
    ),
    "p.carried_points": valued("{who} carries treasure worth {it}", "{who} 携带着 {it} 分的宝物"),
    "p.gained": Phrase(
        Text("{who} gains a card with a printed value of {it}", "{who} 得到一张面值 {it} 的宝物"),
        {
            0: Text("{who} gains no card", "{who} 没有得到宝物"),
            SOME: Text("{who} gains a card", "{who} 得到宝物"),
        },
    ),
    "p.banked": counted(
        "{who} has {it} treasure card{s} in the boat",
        "{who} 有 {it} 张宝物在小舟里",
        "{who} has an empty boat",
        "{who} 没有宝物在小舟里",
    ),
    "p.best_unloaded": counted(
        "{who} has unloaded cards whose highest printed value is {it}",
        "{who} 卸过的最高面值为 {it}",
        "{who} has unloaded nothing",
        "{who} 没有卸过宝物",
    ),
    "p.certificates": counted(
        "{who} holds {it} certificate{s}",
        "{who} 有 {it} 张讨伐证",
        "{who} holds no certificate",
        "{who} 没有讨伐证",
    ),
    "p.bento": counted(
        "{who} has earned {it} bento{s}",
        "{who} 吃过 {it} 份便当",
        "{who} has earned no bento",
        "{who} 没吃过便当",
    ),
    "p.washed": whether(
        "{who} has been washed away",
        "{who} 被冲走过",
        "{who} has never been washed away",
        "{who} 从未被冲走",
    ),
    "p.ripped": whether(
        "{who} has drifted in a rip current",
        "{who} 被离岸流推动过",
        "{who} has never drifted in a rip current",
        "{who} 从未被离岸流推动",
    ),
    "p.jumped": whether(
        "{who} has made a prank jump",
        "{who} 捣蛋跳跃过",
        "{who} has never made a prank jump",
        "{who} 从未捣蛋跳跃",
    ),
}
_TEMPLE: Final = Text("the temple (column {it})", "神殿（第 {it} 列）")
_COLUMN: Final = Text("column {it}", "第 {it} 列")
_SOME_COLUMN: Final = Text("a column numbered {it}", "列号{it} 的位置")


class IslandTeller(Teller):
    """Calls the last column the temple."""

    phrases = {**COMMON, **_PHRASES}  # noqa: RUF012
    landmarks = ("temple",)
    preludes = (Applied,)
    out_of_turn = ("rest.shared", "character.chiikawa")

    def blanks(self, fact: Fact) -> dict[str, object]:
        column = _TEMPLE if fact.value == len(fact.state.board) else _COLUMN
        column = _SOME_COLUMN if isinstance(fact.value, Text) else column
        return super().blanks(fact) | {"column": column.format(it=fact.value)}

    def drawings(self, state: Any, so_far: Sequence[Event], language: Language) -> Iterator[str]:
        yield from super().drawings(state, so_far, language)
        if not is_authored(self.definition.draw):
            yield draw(state, language, with_hands=False)
