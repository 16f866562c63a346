"""The names that claims about Mermaid Island use, and how each is read from the engine."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final, TypeVar

from attrs import evolve

from mermaid_rules.core.choices import rule_name
from mermaid_rules.core.events import Event
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.settings import edition_rule_name
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import Text
from mermaid_rules.define.vocabulary import OVER, measured, player_fields
from mermaid_rules.island.events import Flipped, Moved, Revealed, Stole, Took, Unloaded
from mermaid_rules.island.numbers import MOST_PLAYERS, Numbers
from mermaid_rules.island.pieces import SPEC, Player, Tide
from mermaid_rules.island.state import State
from mermaid_rules.language.now import Now, has_fired
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Measure, Name, Type, Vocabulary, called

E = TypeVar("E", bound=Event)


def _word(kind: str, names: Glossary = SPEC, **more: str) -> Type:
    shown = {thing: names.name(kind, thing) for thing in names.ids(kind)}
    shown |= {word: names.name("word", word) for word in more}
    may_be_new = kind in ("tide", "character")
    return Type(names.name("kind", kind), names.spellings(kind) | more, shown, may_be_new)


def _name(kind: Type, en: str, zh: str, read: Callable[..., object]) -> Name:
    return Name(kind, Text(en, zh), read)


def _told(kind: Type, en: str, zh: str, read: Callable[..., object], start: object = None) -> Name:
    """A name that the round's events tell."""
    return Name(kind, Text(en, zh), read, start, ("events",))


def _tide(now: Now[State]) -> Tide:
    return next(event.tide for event in now.events if isinstance(event, Flipped))


def _monsters(now: Now[State]) -> int:
    return sum(cell.monster is not None for column in now.state.board for cell in column)


def _treasure(now: Now[State]) -> int:
    return sum(len(cell.treasure) for column in now.state.board for cell in column)


def _own(now: Now[State], seat: Seat, kind: type[E]) -> list[E]:
    """This round's events of one kind that befell a player."""
    return [event for event in now.events if isinstance(event, kind) and event.seat == seat]


def _played(now: Now[State], seat: Seat) -> str:
    return next((event.card for event in _own(now, seat, Revealed)), "pass")


def _action_column(now: Now[State], seat: Seat) -> int:
    moves = _own(now, seat, Moved)
    by_water = (move.origin.column for move in moves if move.rule in ("tide.rip", "flood.wash"))
    return next(by_water, now.state.players[seat].place.column)


def _reached(now: Now[State], seat: Seat, so_far: int) -> int:
    return max([so_far, *[move.place.column for move in _own(now, seat, Moved)]])


def _gained(now: Now[State], seat: Seat) -> int:
    gains = (e.card.value for e in now.events if isinstance(e, Took | Stole) and e.seat == seat)
    return next(gains, 0)


def _best_unloaded(now: Now[State], seat: Seat, so_far: int) -> int:
    return max([so_far, *[card.value for e in _own(now, seat, Unloaded) for card in e.cards]])


def _underfoot(now: Now[State], seat: Seat) -> int:
    cell = now.state.cell(now.state.players[seat].place)
    return max([0, *[card.points for card in cell.treasure]])


def _is_blocked(now: Now[State], seat: Seat) -> bool:
    return now.state.cell(now.state.players[seat].place).monster is not None


def _held(kind: Type, en: str, zh: str, read: Callable[[Player], object]) -> Name:
    """A field that the player's own belongings tell."""
    return _name(kind, en, zh, lambda now, seat: read(now.state.players[seat]))


def _ever(rule: str, en: str, zh: str) -> Name:
    """A field that says whether a rule has ever taken effect on the player."""
    return _told(TRUTH, en, zh, lambda now, seat, was: was or has_fired(now, rule, seat), False)


_TIDE_NAMES = {
    "round": _name(NUMBER, "the round, from 1", "第几轮，从 1 起", lambda now: now.state.round),
    "over": OVER,
    "flooded": _name(NUMBER, "columns under water", "被淹没的列数", lambda now: now.state.flooded),
    "dry": _name(
        NUMBER, "columns not under water", "尚未被淹没的列数", lambda now: now.state.shore
    ),
    "rise": _told(
        NUMBER,
        "the columns that this round's tide card floods",
        "本轮潮汐卡推进的列数",
        lambda now: now.state.edition.numbers.tide_columns[_tide(now)],
    ),
    "tide": _told(_word("tide"), "this round's tide card", "本轮的潮汐卡", _tide),
}
_BOARD_NAMES = {
    "temple": _name(
        NUMBER,
        "the temple's column, which is the last",
        "神殿所在的列，即最后一列",
        lambda now: len(now.state.board),
    ),
    "monsters": _name(NUMBER, "monsters on the island", "岛上的海怪数", _monsters),
    "treasure": _name(
        NUMBER, "treasure cards lying on the island", "岛上摆着的宝物张数", _treasure
    ),
}
_FIELDS = {
    **player_fields(
        MOST_PLAYERS,
        Text("the score so far, without what is still carried", "当前得分，不含仍携带的宝物"),
    ),
    "character": _held(_word("character"), "the character", "角色", lambda p: p.character),
    "played": _told(
        _word("card", SPEC, **{"pass": "pass"}),
        'this round\'s card, or "pass"',
        '本轮打出的牌，或 "跳过"',
        _played,
    ),
    "column": _held(
        NUMBER,
        "the pawn's column; 0 at the dock",
        "棋子所在的列；码头为 0",
        lambda p: p.place.column,
    ),
    "row": _held(
        NUMBER, "the pawn's row; 0 at the dock", "棋子所在的行；码头为 0", lambda p: p.place.row
    ),
    "action_column": _told(
        NUMBER,
        "the pawn's column after this round's actions, before any drift or wash",
        "本轮行动之后、漂移或被冲走之前棋子所在的列",
        _action_column,
    ),
    "reached": _told(
        NUMBER,
        "the furthest column in which the pawn has ended a move",
        "棋子停留过的最远的列",
        _reached,
        0,
    ),
    "underfoot": _name(
        NUMBER,
        "the points of the best card on the pawn's cell, or 0",
        "棋子所在格里最好一张宝物的分值，没有则为 0",
        _underfoot,
    ),
    "blocked": _name(
        TRUTH, "whether a monster is on the pawn's cell", "棋子所在格是否有海怪", _is_blocked
    ),
    "hand": _held(NUMBER, "cards in hand", "手牌张数", lambda p: len(p.hand)),
    "fatigue": _held(NUMBER, "cards in the fatigue pile", "疲劳区的牌数", lambda p: len(p.fatigue)),
    "carried": _held(NUMBER, "treasure cards carried", "携带的宝物张数", lambda p: len(p.carry)),
    "carried_points": _held(
        NUMBER,
        "their values, with marks",
        "携带宝物的分值，含记号",
        lambda p: sum(card.points for card in p.carry),
    ),
    "gained": _told(
        NUMBER,
        "the printed value of the card picked up or stolen this round, or 0",
        "本轮拿到或抢到的宝物的面值，没有则为 0",
        _gained,
    ),
    "banked": _held(
        NUMBER, "treasure cards in the boat", "小舟里的宝物张数", lambda p: len(p.boat)
    ),
    "best_unloaded": _told(
        NUMBER,
        "the highest printed value unloaded so far, or 0",
        "至今卸过的最高面值，没有则为 0",
        _best_unloaded,
        0,
    ),
    "certificates": _held(NUMBER, "certificates held", "讨伐证张数", lambda p: p.certificates),
    "bento": _held(NUMBER, "bentos earned", "便当个数", lambda p: p.bento),
    "washed": _ever("flood.wash", "whether the pawn has ever been washed", "是否被冲走过"),
    "ripped": _ever(
        "tide.rip", "whether the pawn has ever drifted in a rip current", "是否被离岸流推动过"
    ),
    "jumped": _ever(
        "action.prank", "whether the pawn has ever made a prank jump", "是否捣蛋跳跃过"
    ),
}
_FIELDS = measured(
    _FIELDS,
    column=Measure(
        Text("columns from the dock", "离码头的列数"),
        ends=(
            Text("the pawn furthest from the dock", "棋子离码头最远"),
            Text("the pawn nearest the dock", "棋子离码头最近"),
        ),
        presence=(Text("being on the island", "还在岛上"), Text("being at the dock", "回到了码头")),
    ),
    row=Measure(Text("row number", "所在的行号"), False),
    underfoot=Measure(Text("points on the best card underfoot", "脚下最好一张宝物的分值")),
    blocked=Measure(
        Text("a monster", "海怪"),
        ends=(
            Text("sharing a cell with a monster", "与海怪同格"),
            Text("not sharing a cell with a monster", "不与海怪同格"),
        ),
    ),
    hand=Measure(Text("cards in hand", "手牌")),
    fatigue=Measure(Text("cards in the fatigue pile", "疲劳区的牌")),
    carried=Measure(Text("treasure cards still carried", "仍携带的宝物"), ends_at_zero=True),
    carried_points=Measure(
        Text("points of treasure still carried", "仍携带的宝物分值"), ends_at_zero=True
    ),
    banked=Measure(Text("treasure cards in the boat", "小舟里的宝物")),
    certificates=Measure(Text("certificates", "讨伐证")),
    bento=Measure(Text("bentos", "便当")),
)

_TIDE_NAMES = called(
    _TIDE_NAMES, round="轮次", flooded="已淹列数", dry="未淹列数", rise="涨潮列数", tide="潮汐"
)
_BOARD_NAMES = called(_BOARD_NAMES, temple="神殿列", monsters="海怪数", treasure="岛上宝物数")
_FIELDS = called(
    _FIELDS,
    character="角色",
    played="出牌",
    column="列",
    row="行",
    action_column="行动后的列",
    reached="最远列",
    underfoot="脚下分值",
    blocked="遇海怪",
    hand="手牌数",
    fatigue="疲劳牌数",
    carried="携带数",
    carried_points="携带分值",
    gained="所得面值",
    banked="小舟宝物数",
    best_unloaded="卸过的最高面值",
    certificates="讨伐证",
    bento="便当",
    washed="被冲走过",
    ripped="漂移过",
    jumped="跳跃过",
)

VOCABULARY: Final = Vocabulary(
    _TIDE_NAMES | _BOARD_NAMES,
    _FIELDS,
    SPEC.told,
    new_rules=("tide.", "character."),
    rule_name=partial(rule_name, SPEC),
)
CHANCE: Final = Vocabulary(
    _TIDE_NAMES,
    {},
    scope=Text(
        "a probability may use only round, over, flooded and tide (or dry and rise), not {name}",
        "概率只能用轮次、结束、已淹列数和潮汐（或未淹列数、涨潮列数），不能用 {name}",
    ),
)


def with_new_cards(vocabulary: Vocabulary, numbers: Numbers) -> Vocabulary:
    """A vocabulary that also has an edition's own tides and characters, and their rules."""

    def widened(names: Mapping[str, Name], kind: str) -> Mapping[str, Name]:
        if kind not in names:
            return names
        return {**names, kind: evolve(names[kind], type=_word(kind, numbers.glossary))}

    return evolve(
        vocabulary,
        names=widened(vocabulary.names, "tide"),
        fields=widened(vocabulary.fields, "character"),
        rules=vocabulary.rules and numbers.told_rules,
        rule_name=partial(edition_rule_name, numbers),
    )
