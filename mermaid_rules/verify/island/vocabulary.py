"""The names that claims about Mermaid Island use."""

from typing import Final

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.island.numbers import MOST_PLAYERS
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.verify.language.vocabulary import NUMBER, TRUTH, Name, Type, Vocabulary


def _word(kind: str, **more: str) -> Type:
    return Type(SPEC.name("kind", kind), SPEC.spellings(kind) | more)


def _name(kind: Type, en: str, zh: str) -> Name:
    return Name(kind, Text(en, zh))


_SEAT = Type(Text("seat", "座位"), {letter(seat): letter(seat) for seat in range(MOST_PLAYERS)})

_TIDE_NAMES = {
    "round": _name(NUMBER, "the round, from 1", "第几轮，从 1 起"),
    "over": _name(TRUTH, "whether the game has ended", "游戏是否已结束"),
    "flooded": _name(NUMBER, "columns under water", "被淹没的列数"),
    "dry": _name(NUMBER, "columns not under water", "尚未被淹没的列数"),
    "rise": _name(NUMBER, "the columns that this round's tide card floods", "本轮潮汐卡推进的列数"),
    "tide": _name(_word("tide"), "this round's tide card", "本轮的潮汐卡"),
}
_BOARD_NAMES = {
    "temple": _name(NUMBER, "the temple's column, which is the last", "神殿所在的列，即最后一列"),
    "monsters": _name(NUMBER, "monsters on the island", "岛上的海怪数"),
    "treasure": _name(NUMBER, "treasure cards lying on the island", "岛上摆着的宝物张数"),
}
_FIELDS = {
    "seat": _name(_SEAT, 'the seat, from "A"', '座位，从 "A" 起'),
    "character": _name(_word("character"), "the character", "角色"),
    "played": _name(
        _word("card", **{"pass": "pass"}),
        'this round\'s card, or "pass"',
        '本轮打出的牌，或 "pass"',
    ),
    "column": _name(NUMBER, "the pawn's column; 0 at the dock", "棋子所在的列；码头为 0"),
    "row": _name(NUMBER, "the pawn's row; 0 at the dock", "棋子所在的行；码头为 0"),
    "action_column": _name(
        NUMBER,
        "the pawn's column after this round's actions, before any drift or wash",
        "本轮行动之后、漂移或被冲走之前棋子所在的列",
    ),
    "reached": _name(
        NUMBER, "the furthest column in which the pawn has ended a move", "棋子停留过的最远的列"
    ),
    "hand": _name(NUMBER, "cards in hand", "手牌张数"),
    "fatigue": _name(NUMBER, "cards in the fatigue pile", "疲劳区的牌数"),
    "carried": _name(NUMBER, "treasure cards carried", "携带的宝物张数"),
    "carried_points": _name(NUMBER, "their values, with marks", "携带宝物的分值，含记号"),
    "gained": _name(
        NUMBER,
        "the printed value of the card picked up or stolen this round, or 0",
        "本轮拿到或抢到的宝物的面值，没有则为 0",
    ),
    "banked": _name(NUMBER, "treasure cards in the boat", "小舟里的宝物张数"),
    "best_unloaded": _name(
        NUMBER, "the highest printed value unloaded so far, or 0", "至今卸过的最高面值，没有则为 0"
    ),
    "score": _name(
        NUMBER, "the score so far, without what is still carried", "当前得分，不含仍携带的宝物"
    ),
    "certificates": _name(NUMBER, "certificates held", "讨伐证张数"),
    "bento": _name(NUMBER, "bentos earned", "便当个数"),
    "washed": _name(TRUTH, "whether the pawn has ever been washed", "是否被冲走过"),
    "ripped": _name(
        TRUTH, "whether the pawn has ever drifted in a rip current", "是否被离岸流推动过"
    ),
    "jumped": _name(TRUTH, "whether the pawn has ever made a prank jump", "是否捣蛋跳跃过"),
}

EVER_FIRED: Final = {"washed": "flood.wash", "ripped": "tide.rip", "jumped": "action.prank"}
"""The fields that say whether a rule has ever taken effect on a player."""

VOCABULARY: Final = Vocabulary(
    _TIDE_NAMES | _BOARD_NAMES, _FIELDS, [rule.id for rule in SPEC.rules.values() if not rule.table]
)
CHANCE: Final = Vocabulary(
    _TIDE_NAMES,
    {},
    scope=Text(
        "a probability may use only round, over, flooded and tide (or dry and rise), not {name}",
        "概率只能用 round、over、flooded 和 tide（或 dry、rise），不能用 {name}",
    ),
)
