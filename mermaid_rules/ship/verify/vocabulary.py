"""The names that claims about Abandon Ship use, and how each is read from the engine."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, Literal, TypeVar

from attrs import evolve

from mermaid_rules.core.choices import rule_name
from mermaid_rules.core.events import Event
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import Text
from mermaid_rules.core.wording import NONE
from mermaid_rules.define.vocabulary import OVER, STUCK, measured, player_fields
from mermaid_rules.language.keywords import simplified
from mermaid_rules.language.now import Now, round_number
from mermaid_rules.language.vocabulary import (
    NUMBER,
    TRUTH,
    Measure,
    Name,
    Type,
    Vocabulary,
    called,
    identifier,
)
from mermaid_rules.ship.colours import Names
from mermaid_rules.ship.events import Chose, Flipped, Moved, Stuck, TurnEnded
from mermaid_rules.ship.numbers import MOST_PLAYERS
from mermaid_rules.ship.pieces import DICE, RATS, SPEC, Die, Rat
from mermaid_rules.ship.state import State

E = TypeVar("E", bound=Event)
CLOSING: Final = (TurnEnded, Stuck)
"""Names are read after the step that ends a turn, or leaves it stuck half way."""


def _words(en: str, zh: str, /, **words: str) -> Type:
    shown = {word: Text(word, chinese) for word, chinese in words.items()}
    return Type(Text(en, zh), {word: word for word in words}, shown)


def _name(
    kind: Type, en: str, zh: str, read: Callable[..., object], *needs: Literal["before", "events"]
) -> Name:
    return Name(kind, Text(en, zh), read, needs=needs)


def _of(
    names: Glossary, colour: str, kind: Type, en: str, zh: str, read: Callable[..., object]
) -> Name:
    return Name(kind, Text(en, zh).format(c=names.name("colour", colour)), partial(read, colour))


def _told(now: Now[State], kind: type[E]) -> list[E]:
    return [event for event in now.events if isinstance(event, kind)]


def _is_idle(now: Now[State]) -> bool:
    """Before turn 1 the missions are yet to be dealt."""
    if _told(now, Flipped) or not any(move.start == move.end for move in _told(now, Moved)):
        return False
    state = now.state
    return state == evolve(
        now.before, turn=state.turn, missions=state.missions, agenda=state.agenda
    )


def _standing(rat: Rat, now: Now[State]) -> str:
    state = now.state
    groups = tuple(state.rats), state.deck, state.rescued, state.drowned
    named = zip(("fleeing", "boarded", "rescued", "drowned"), groups, strict=True)
    found = [word for word, group in named for other in group if other == rat]
    return found[0] if len(found) == 1 else "doubled" if found else "lost"


def _floor(rat: Rat, now: Now[State]) -> int:
    return now.state.rats.get(rat, 0)


def _points(rat: Rat, now: Now[State]) -> int:
    return now.state.points(rat)


def _whereabouts(die: Die, now: Now[State]) -> str:
    return "in_play" if die in now.state.dice else "aside" if die in now.state.aside else "boxed"


def _backs(rat: Rat, now: Now[State], seat: Seat) -> bool:
    return rat in now.state.missions[seat]


def _backing(colour: Text) -> Measure:
    rat = Text("the {c} rat", "{c}鼠").format(c=colour)
    named = Text("a mission that names {rat}", "任务里有{rat}").format(rat=rat)
    unnamed = Text("a mission that does not name {rat}", "任务里没有{rat}").format(rat=rat)
    return Measure(rat, ends=(named, unnamed))


def _has_fired(now: Now[State], rule: str, seat: Seat | None) -> bool:
    """`Stuck` names a rule that could not take effect."""
    return any(
        event.rule == rule and seat in (None, event.seat) and not isinstance(event, Stuck)
        for event in now.events
    )


def _colour(names: Glossary) -> Type:
    shown = {die: Text(die, names.name("colour", die).zh) for die in DICE} | {"none": NONE}
    words = names.spellings("colour") | {"none": "none"}
    return Type(SPEC.name("kind", "colour"), words, shown, is_open=True)


def _called(entry: Name, names: Glossary, colour: str, form: str) -> Name:
    """A name about one colour, in Chinese: by the owner's word for it, and then by ours."""
    words = dict.fromkeys(each.name("colour", colour).zh for each in (names, SPEC))
    return evolve(entry, called=tuple(form.format(identifier(word)) for word in words))


_COLOUR = _colour(SPEC)
_ENDINGS: Final = {"_floor": "鼠楼层", "_points": "鼠分值", "_die": "骰去向"}
"""What follows a colour in a name, with its Chinese."""
_STANDING = _words(
    "standing",
    "处境",
    fleeing="在逃",
    boarded="登上甲板",
    rescued="获救",
    drowned="溺水",
    lost="失踪",
    doubled="重复",
)
_WHEREABOUTS = _words("whereabouts", "去向", in_play="在场", aside="搁置", boxed="在盒中")

_THE_TURN = {
    "turn": _name(NUMBER, "the turn, from 1", "第几回合，从 1 起", round_number),
    "over": OVER,
    "stuck": STUCK,
    "idle": _name(
        TRUTH,
        "whether this turn had no sinking, and changed nothing but whose turn it is",
        "本回合是否没有沉船，且除了轮到谁之外毫无变化",
        _is_idle,
        "before",
        "events",
    ),
    "token": _name(
        NUMBER,
        "this turn's sinking token, or 0",
        "本回合翻开的水位标志，没有则为 0",
        lambda now: next((e.floors for e in _told(now, Flipped)), 0),
        "events",
    ),
    "die": _name(
        _COLOUR,
        "the die that was used",
        "选用的骰子",
        lambda now: next((e.die for e in _told(now, Chose)), "none"),
        "events",
    ),
    "pips": _name(
        NUMBER,
        "the number that it showed, or 0",
        "它的点数，不是数字则为 0",
        lambda now: next((e.face.floors for e in _told(now, Chose)), 0),
        "events",
    ),
    "rat": _name(
        _COLOUR,
        "the rat that it was used on",
        "它用在哪只老鼠身上",
        lambda now: next((e.rat for e in _told(now, Moved)), "none"),
        "events",
    ),
    "from_floor": _name(
        NUMBER,
        "that rat's floor before, or 0",
        "那只老鼠原来的楼层，没有则为 0",
        lambda now: next((e.start for e in _told(now, Moved)), 0),
        "events",
    ),
    "to_floor": _name(
        NUMBER,
        "its floor after the move, or 0",
        "它移动后的楼层，没有则为 0",
        lambda now: next((e.end for e in _told(now, Moved)), 0),
        "events",
    ),
}
_THE_TABLE = {
    "water": _name(
        NUMBER,
        "the floor that the water has reached",
        "水位所在的楼层",
        lambda now: now.state.water,
    ),
    "water_before": _name(
        NUMBER,
        "the same, when this turn began",
        "本回合开始时的水位",
        lambda now: now.before.water,
        "before",
    ),
    "fleeing": _name(
        NUMBER,
        "rats that still flee, in the water or not",
        "在逃的老鼠数，含水面上的",
        lambda now: len(now.state.rats),
    ),
    "treading": _name(
        NUMBER, "rats that tread water", "浮在水面的老鼠数", lambda now: len(now.state.treading)
    ),
    "boarded": _name(
        NUMBER,
        "rats that have climbed to the deck",
        "自己爬上甲板的老鼠数",
        lambda now: len(now.state.deck),
    ),
    "rescued": _name(
        NUMBER,
        "last rats, which share a place",
        "终局时并列的老鼠数",
        lambda now: len(now.state.rescued),
    ),
    "drowned": _name(
        NUMBER, "rats that have drowned", "溺水的老鼠数", lambda now: len(now.state.drowned)
    ),
    "lowest": _name(
        NUMBER,
        "the lowest fleeing rat's floor, or 0",
        "在逃老鼠的最低楼层，没有则为 0",
        lambda now: min(now.state.rats.values(), default=0),
    ),
    "highest": _name(
        NUMBER,
        "the highest one's, or 0",
        "在逃老鼠的最高楼层，没有则为 0",
        lambda now: max(now.state.rats.values(), default=0),
    ),
    "last_rats": _name(
        NUMBER,
        "how few fleeing rats end the game",
        "在逃老鼠剩几只时游戏结束",
        lambda now: now.state.edition.numbers.last_rats,
    ),
    "dice": _name(NUMBER, "dice in play", "场上的骰子数", lambda now: len(now.state.dice)),
    "aside": _name(NUMBER, "dice set aside", "搁置的骰子数", lambda now: len(now.state.aside)),
    "cheese": _name(
        NUMBER,
        "cheese tokens still on the ship",
        "还在船上的起司数",
        lambda now: len(now.state.cheese_floors),
    ),
}


_THE_TURN = called(
    _THE_TURN,
    turn="回合数",
    idle="空转",
    token="水位标志",
    die="所用骰",
    pips="点数",
    rat="所动鼠",
    from_floor="原楼层",
    to_floor="新楼层",
)
_THE_TABLE = called(
    _THE_TABLE,
    water="水位",
    water_before="原水位",
    fleeing="在逃数",
    treading="浮水数",
    boarded="登甲板数",
    rescued="获救数",
    drowned="溺水数",
    lowest="最低楼层",
    highest="最高楼层",
    last_rats="结束时的鼠数",
    dice="在场骰数",
    aside="搁置骰数",
    cheese="船上起司数",
)


def _by_colour(names: Glossary) -> Iterator[tuple[str, Name]]:
    for key, entry in _about_colours(names):
        colour, bar, ending = key.partition("_")
        yield key, _called(entry, names, colour, "{}" + _ENDINGS.get(bar + ending, "鼠处境"))


def _about_colours(names: Glossary) -> Iterator[tuple[str, Name]]:
    for rat in RATS:
        of = partial(_of, names, rat)
        yield rat, of(_STANDING, "how the {c} rat stands", "{c}鼠的处境", _standing)
        yield (
            f"{rat}_floor",
            of(NUMBER, "its floor; 0 unless it flees", "{c}鼠的楼层；不在逃则为 0", _floor),
        )
        yield f"{rat}_points", of(NUMBER, "what its place is worth", "{c}鼠所占位置的分值", _points)
    for die in DICE:
        yield (
            f"{die}_die",
            _of(names, die, _WHEREABOUTS, "where the {c} die is", "{c}骰的去向", _whereabouts),
        )


def _backed(names: Glossary) -> Iterator[tuple[str, Name]]:
    for rat in RATS:
        name = _of(
            names, rat, TRUTH, "whether the mission names the {c} rat", "任务里是否有{c}鼠", _backs
        )
        name = _called(name, names, rat, "任务含{}鼠")
        yield rat, evolve(name, measure=_backing(names.name("colour", rat)))


def _like(unknown: str) -> str:
    return RATS[0] + next(
        (end for end, zh in _ENDINGS.items() if simplified(unknown).endswith((end, zh))), ""
    )


_FIELDS = {
    **player_fields(
        MOST_PLAYERS, Text("the score so far: mission and cheese", "当前得分：任务加起司")
    ),
    "active": _name(
        TRUTH,
        "whether this was the player's turn",
        "本回合是否轮到这位玩家",
        lambda now, seat: seat == now.before.turn,
        "before",
    ),
    "mission": _name(
        NUMBER,
        "what the mission is worth so far",
        "任务目前的得分",
        lambda now, seat: sum(map(now.state.points, now.state.missions[seat])),
    ),
    "cheese": _name(
        NUMBER, "cheese tokens held", "持有的起司数", lambda now, seat: len(now.state.cheese[seat])
    ),
    "cheese_points": _name(
        NUMBER, "their values", "这些起司的分值", lambda now, seat: sum(now.state.cheese[seat])
    ),
    **dict(_backed(SPEC)),
}
_FIELDS = called(
    _FIELDS, active="轮到", mission="任务得分", cheese="起司数", cheese_points="起司得分"
)
_FIELDS = measured(
    _FIELDS,
    mission=Measure(Text("points from the mission", "任务得分")),
    cheese=Measure(Text("cheese tokens", "起司")),
    cheese_points=Measure(Text("points from cheese", "起司得分")),
)

VOCABULARY: Final = Vocabulary(
    _THE_TURN | _THE_TABLE | dict(_by_colour(SPEC)),
    _FIELDS,
    [rule.id for rule in SPEC.rules.values() if not rule.table],
    fired=_has_fired,
    alias_like=_like,
    rule_name=partial(rule_name, SPEC),
)


def with_colours(vocabulary: Vocabulary, names: Names) -> Vocabulary:
    """A vocabulary that also has an owner's names for the colours, as in `light_blue_floor`."""
    if not names.own:
        return vocabulary
    colour = _colour(names)
    turn = {key: evolve(it, type=colour) for key, it in _THE_TURN.items() if it.type is _COLOUR}
    stems = {re.sub("[ -]", "_", spelling): die for spelling, die in names.own.items()}
    return evolve(
        vocabulary,
        names={**vocabulary.names, **turn, **dict(_by_colour(names))},
        fields={**vocabulary.fields, **dict(_backed(names))},
        aliases={stem + end: die + end for stem, die in stems.items() for end in ("", *_ENDINGS)},
    )
