"""The words in which a witness of Abandon Ship is explained, and the dice that it leaves out."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Language, Text
from mermaid_rules.core.wording import every
from mermaid_rules.define.mistakes import is_authored
from mermaid_rules.ship import captions
from mermaid_rules.ship.drawing import draw
from mermaid_rules.ship.events import Aimed, Boxed, Chose, Kept, Rolled, SetAside, TurnEnded
from mermaid_rules.ship.picture import Throw, svg
from mermaid_rules.ship.pieces import DICE, RATS
from mermaid_rules.ship.rules.turn import NoDie, NoRat
from mermaid_rules.ship.state import State
from mermaid_rules.workbench.explaining.teller import (
    COMMON,
    Fact,
    Phrase,
    Teller,
    counted,
    valued,
    whether,
)


def _rats(en: str, zh: str) -> Phrase:
    """So many rats. `{are}` and `{have}` agree with the number."""
    none = f"no rat {en.format(are='is', have='has')}"
    return counted(f"{{it}} rat{{s}} {en}", f"有 {{it}} 只老鼠{zh}", none, f"没有老鼠{zh}")


_PHRASES: Final = {
    "idle": whether(
        "the turn changes nothing",
        "这一回合毫无变化",
        "the turn is not idle",
        "这一回合有变化或沉船",
    ),
    "token": counted(
        "the sinking token shows {it}",
        "水位标志是 {it}",
        "no sinking token is turned up",
        "没有翻水位标志",
    ),
    "die": Phrase(
        Text("the {colour} die is used", "选用了{colour}骰"),
        {"none": Text("no die is used", "没有选用骰子")},
    ),
    "pips": counted(
        "the die shows {it}", "骰子点数为 {it}", "no number is used", "没有用到数字骰面"
    ),
    "rat": Phrase(
        Text("the die is used on the {colour} rat", "骰子用在{colour}鼠身上"),
        {"none": Text("no die is used on a rat", "没有骰子用在老鼠身上")},
    ),
    "from_floor": counted(
        "the rat starts on {floor}",
        "那只老鼠的起点楼层为 {it}",
        "no rat is moved",
        "没有移动老鼠",
    ),
    "to_floor": counted(
        "the rat ends on {floor}", "那只老鼠的终点楼层为 {it}", "no rat is moved", "没有移动老鼠"
    ),
    "water": valued("the water is at {it}", "水位为 {it}"),
    "water_before": valued("the turn began with the water at {it}", "回合开始时水位为 {it}"),
    "fleeing": _rats("{are} still fleeing", "在逃"),
    "treading": _rats("{are} treading water", "浮在水面"),
    "boarded": _rats("{have} climbed to the deck", "爬上了甲板"),
    "rescued": _rats("{have} been put on the deck at the end", "在终局时被放上甲板"),
    "drowned": _rats("{have} drowned", "溺水"),
    "lowest": counted(
        "the lowest rat is on {floor}",
        "最低的老鼠所在楼层为 {it}",
        "no rat is still fleeing",
        "没有老鼠在逃",
    ),
    "highest": counted(
        "the highest rat is on {floor}",
        "最高的老鼠所在楼层为 {it}",
        "no rat is still fleeing",
        "没有老鼠在逃",
    ),
    "last_rats": valued(
        "the game is meant to end at {it} rat{s}", "游戏本该在剩 {it} 只老鼠时结束"
    ),
    "dice": counted(
        "{it} {dice} {are} in play", "场上有 {it} 颗骰子", "no die is in play", "场上没有骰子"
    ),
    "aside": counted(
        "{it} {dice} {are} set aside", "搁置了 {it} 颗骰子", "no die is set aside", "没有搁置的骰子"
    ),
    "cheese": counted(
        "{it} cheese token{s} {are} on the ship",
        "船上还有 {it} 块起司",
        "no cheese is on the ship",
        "船上没有起司",
    ),
    "p.active": whether(
        "{who} has the turn", "轮到 {who}", "{who} does not have the turn", "没轮到 {who}"
    ),
    "p.mission": valued("{who} has a mission worth {it}", "{who} 的任务值 {it} 分"),
    "p.cheese": counted(
        "{who} holds {it} cheese token{s}",
        "{who} 有 {it} 块起司",
        "{who} holds no cheese",
        "{who} 没有起司",
    ),
    "p.cheese_points": valued("{who} holds cheese worth {it}", "{who} 有 {it} 分的起司"),
}
_STANDING: Final = Phrase(
    Text("the {colour} rat is {it}", "{colour}鼠的处境为 {it}"),
    {
        "fleeing": Text("the {colour} rat is still fleeing", "{colour}鼠仍在逃"),
        "boarded": Text("the {colour} rat has climbed to the deck", "{colour}鼠爬上了甲板"),
        "rescued": Text("the {colour} rat is put on the deck", "{colour}鼠被放上甲板"),
        "drowned": Text("the {colour} rat has drowned", "{colour}鼠已溺水"),
        "lost": Text("the {colour} rat is nowhere", "{colour}鼠不见了"),
        "doubled": Text("the {colour} rat is in two places", "{colour}鼠同时在两处"),
    },
)
_FLOOR: Final = counted(
    "the {colour} rat is on {floor}",
    "{colour}鼠所在楼层为 {it}",
    "the {colour} rat no longer flees",
    "{colour}鼠已不在逃",
)
_POINTS: Final = valued("the {colour} rat is worth {it} point{s}", "{colour}鼠值 {it} 分")
_WHEREABOUTS: Final = Phrase(
    Text("the {colour} die is in play", "{colour}骰在场上"),
    {
        "aside": Text("the {colour} die is set aside", "{colour}骰已搁置"),
        "boxed": Text("the {colour} die has left the game", "{colour}骰已退出游戏"),
    },
)
_BACKS: Final = whether(
    "{who} has the {colour} rat on their mission",
    "{who} 的任务里有{colour}鼠",
    "{who} does not have the {colour} rat on their mission",
    "{who} 的任务里没有{colour}鼠",
)
_BY_COLOUR: Final = {
    **dict.fromkeys(RATS, _STANDING),
    **{f"{rat}_floor": _FLOOR for rat in RATS},
    **{f"{rat}_points": _POINTS for rat in RATS},
    **{f"p.{rat}": _BACKS for rat in RATS},
    **{f"{die}_die": _WHEREABOUTS for die in DICE},
}

_NO_RAT: Final = Text(
    "All that {who} has left is the {dice} {die}, which must move a rat, and no rat is left: "
    "{deck} on the deck, {drowned} drowned. Yet the game goes on, since the deck is not full and "
    "no turn ended with exactly {last} still fleeing.",
    "{who} 只剩{dice}骰，它必须用来移动老鼠，可老鼠已经一只不剩：{deck} 只上了甲板，"
    "{drowned} 只溺水。游戏却不能结束：甲板没满，也没有哪一回合结束时恰好剩 {last} 只在逃。",
)
_NO_DIE: Final = Text(
    "{who} must roll, but no die is in play. The dice that are set aside ({aside}) come back only "
    "when the ship sinks, and it sinks only with exactly {n} in play.",
    "该 {who} 掷骰，场上却一颗骰子也没有。搁置的骰子（{aside}）要等沉船才收回，"
    "而只有场上恰好剩 {n} 颗骰子时船才会沉。",
)


class ShipTeller(Teller):
    """Tells a turn by its move. The dice that nobody used are left to the picture."""

    phrases = {**COMMON, **_PHRASES, **_BY_COLOUR}  # noqa: RUF012
    routine = (Aimed, SetAside, Kept, Boxed)
    minor_keys = ("roll",)

    def is_minor(self, event: Event) -> bool:
        return isinstance(event, Rolled | TurnEnded)

    def blanks(self, fact: Fact) -> dict[str, object]:
        blanks = super().blanks(fact)
        colour = fact.value if fact.key in ("die", "rat") else fact.name.partition("_")[0]
        if colour in DICE:
            blanks["colour"] = captions.colour(fact.state.edition, str(colour))
        floor = "a floor numbered" if isinstance(fact.value, Text) else "floor"
        blanks["floor"] = Text(floor + " {it}", "").format(it=fact.value)
        verbs = ("are", "have", "dice") if blanks["s"] else ("is", "has", "die")
        return blanks | dict(zip(("are", "have", "dice"), verbs, strict=True))

    def why_stuck(self, state: State) -> Text:
        edition, who = state.edition, letter(state.turn)
        if self.definition.replaces:  # The reasons below are those of the book's rules.
            return super().why_stuck(state)
        if isinstance(state.agenda[0], NoDie):
            aside = captions.colours(edition, state.aside)
            return _NO_DIE.format(who=who, aside=aside, n=edition.numbers.sinking_dice)
        if not isinstance(state.agenda[0], NoRat):
            return super().why_stuck(state)
        return _NO_RAT.format(
            who=who,
            dice=every([captions.colour(edition, die) for die in state.dice]),
            die="dice" if state.dice[1:] else "die",
            deck=len(state.deck),
            drowned=len(state.drowned),
            last=edition.numbers.last_rats,
        )

    def svg(self, state: Any, so_far: Sequence[Event], language: Language) -> str:
        if is_authored(self.definition.svg):
            return super().svg(state, so_far, language)
        return svg(state, language, _throw(so_far))

    def drawings(self, state: Any, so_far: Sequence[Event], language: Language) -> Iterator[str]:
        yield from super().drawings(state, so_far, language)
        if not is_authored(self.definition.draw):
            yield draw(state, language, in_full=False)


def _throw(events: Sequence[Event]) -> Throw | None:
    """The dice as they fell in this turn, once one of them has been used."""
    faces = {event.die: event.face for event in events if isinstance(event, Rolled)}
    chosen = (event for event in events if isinstance(event, Chose))
    return next((Throw(e.seat or 0, faces | {e.die: e.face}, e.die) for e in chosen), None)
