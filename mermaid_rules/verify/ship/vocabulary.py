"""The names that claims about Abandon Ship use."""

from collections.abc import Iterable, Iterator
from typing import Final

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.ship.numbers import MOST_PLAYERS
from mermaid_rules.ship.pieces import DICE, RATS, SPEC
from mermaid_rules.verify.language.vocabulary import NUMBER, TRUTH, Name, Type, Vocabulary


def _words(en: str, zh: str, words: Iterable[str]) -> Type:
    return Type(Text(en, zh), {word: word for word in words})


def _name(kind: Type, en: str, zh: str) -> Name:
    return Name(kind, Text(en, zh))


def _of(colour: str, kind: Type, en: str, zh: str) -> Name:
    return Name(kind, Text(en, zh).format(c=SPEC.name("colour", colour)))


_SEAT = _words("seat", "座位", map(letter, range(MOST_PLAYERS)))
_COLOUR = Type(SPEC.name("kind", "colour"), SPEC.spellings("colour") | {"none": "none"})
_STANDING = _words(
    "standing", "处境", ("fleeing", "boarded", "rescued", "drowned", "lost", "doubled")
)
_WHEREABOUTS = _words("whereabouts", "去向", ("in_play", "aside", "boxed"))

_THE_TURN = {
    "turn": _name(NUMBER, "the turn, from 1", "第几回合，从 1 起"),
    "over": _name(TRUTH, "whether the game has ended", "游戏是否已结束"),
    "stuck": _name(
        TRUTH, "whether the game is not over, yet nobody can act", "游戏是否没结束却无人能行动"
    ),
    "idle": _name(
        TRUTH,
        "whether this turn had no sinking, and changed nothing but whose turn it is",
        "本回合是否没有沉船，且除了轮到谁之外毫无变化",
    ),
    "token": _name(NUMBER, "this turn's sinking token, or 0", "本回合翻开的水位标志，没有则为 0"),
    "die": _name(_COLOUR, "the die that was used", "选用的骰子"),
    "pips": _name(NUMBER, "the number that it showed, or 0", "它的点数，不是数字则为 0"),
    "rat": _name(_COLOUR, "the rat that it was used on", "它用在哪只老鼠身上"),
    "from_floor": _name(NUMBER, "that rat's floor before, or 0", "那只老鼠原来的楼层，没有则为 0"),
    "to_floor": _name(NUMBER, "its floor after the move, or 0", "它移动后的楼层，没有则为 0"),
}
_THE_TABLE = {
    "water": _name(NUMBER, "the floor that the water has reached", "水位所在的楼层"),
    "water_before": _name(NUMBER, "the same, when this turn began", "本回合开始时的水位"),
    "fleeing": _name(
        NUMBER, "rats that still flee, in the water or not", "在逃的老鼠数，含水面上的"
    ),
    "treading": _name(NUMBER, "rats that tread water", "浮在水面的老鼠数"),
    "boarded": _name(NUMBER, "rats that have climbed to the deck", "自己爬上甲板的老鼠数"),
    "rescued": _name(NUMBER, "last rats, which share a place", "终局时并列的老鼠数"),
    "drowned": _name(NUMBER, "rats that have drowned", "溺水的老鼠数"),
    "lowest": _name(
        NUMBER, "the lowest fleeing rat's floor, or 0", "在逃老鼠的最低楼层，没有则为 0"
    ),
    "highest": _name(NUMBER, "the highest one's, or 0", "在逃老鼠的最高楼层，没有则为 0"),
    "last_rats": _name(NUMBER, "how few fleeing rats end the game", "在逃老鼠剩几只时游戏结束"),
    "dice": _name(NUMBER, "dice in play", "场上的骰子数"),
    "aside": _name(NUMBER, "dice set aside", "搁置的骰子数"),
    "cheese": _name(NUMBER, "cheese tokens still on the ship", "还在船上的起司数"),
}


def _by_colour() -> Iterator[tuple[str, Name]]:
    for rat in RATS:
        yield rat, _of(rat, _STANDING, "how the {c} rat stands", "{c}鼠的处境")
        yield (
            f"{rat}_floor",
            _of(rat, NUMBER, "its floor; 0 unless it flees", "{c}鼠的楼层；不在逃则为 0"),
        )
        yield f"{rat}_points", _of(rat, NUMBER, "what its place is worth", "{c}鼠所占位置的分值")
    for die in DICE:
        yield f"{die}_die", _of(die, _WHEREABOUTS, "where the {c} die is", "{c}骰的去向")


_FIELDS = {
    "seat": _name(_SEAT, 'the seat, from "A"', '座位，从 "A" 起'),
    "active": _name(TRUTH, "whether this was the player's turn", "本回合是否轮到这位玩家"),
    "mission": _name(NUMBER, "what the mission is worth so far", "任务目前的得分"),
    "cheese": _name(NUMBER, "cheese tokens held", "持有的起司数"),
    "cheese_points": _name(NUMBER, "their values", "这些起司的分值"),
    "score": _name(NUMBER, "the score so far: mission and cheese", "当前得分：任务加起司"),
    **{
        r: _of(r, TRUTH, "whether the mission names the {c} rat", "任务里是否有{c}鼠") for r in RATS
    },
}

VOCABULARY: Final = Vocabulary(
    _THE_TURN | _THE_TABLE | dict(_by_colour()),
    _FIELDS,
    [rule.id for rule in SPEC.rules.values() if not rule.table],
)
