"""The names that claims may use in every game, and those that an author's definition adds."""

import inspect
import keyword
import re
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache, partial
from typing import (
    TYPE_CHECKING,
    Any,
    Final,
    Literal,
    NamedTuple,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from mermaid_rules.core.choices import rule_name
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.define.mistakes import refuse
from mermaid_rules.define.spec import declared
from mermaid_rules.language.now import Now, round_number
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Measure, Name, Type, Vocabulary, called

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

_RESERVED: Final = ("p", "players")
_COUNTS: Final = {"轮": "轮次"}
_NO_FUNCTION: Final = Text(
    "each of `names` must be a function made with `def`, and {what} is not",
    "`names` 的每一项都须是用 `def` 定义的函数，{what} 不是",
)
_PARAMETERS: Final = Text(
    "{name}, in `names`, must take the state, or the state and a seat",
    "`names` 里的 {name} 的参数须是状态，或状态和座位",
)
_NO_TYPE: Final = Text(
    "say what {name} returns: `-> int`, `-> bool`, an Enum, or a Literal of words",
    "请标注 {name} 的返回类型：`-> int`、`-> bool`、Enum，或由文字组成的 Literal",
)
_TAKEN: Final = Text(
    "claims already have the name {name}; give this function another",
    "断言里已有名称 {name}；请给这个函数另取名字",
)
_WRONG_VALUE: Final = Text(
    "{name} is {value}, which is not of the type that it is annotated with",
    "{name} 的值是 {value}，与标注的类型不符",
)


OVER: Final = Name(
    TRUTH,
    Text("whether the game has ended", "游戏是否已结束"),
    lambda now: now.state.is_over,
    called=("结束",),
)
STUCK: Final = Name(
    TRUTH,
    Text("whether the game is not over, yet nobody can act", "游戏是否没结束却无人能行动"),
    lambda now: now.state.is_stuck,
    called=("卡死",),
)


def _wins(now: Now[Any], seat: Seat) -> bool:
    return bool(now.state.is_over and seat in now.state.winners())


def player_fields(most_players: int, score: Text | None = None) -> dict[str, Name]:
    """`p.seat`, `p.score` and `p.wins`, which every game has. `score` says what the score is."""
    seats = Type(Text("seat", "座位"), {letter(at): letter(at) for at in range(most_players)})
    seat = Text('the seat, from "A"', '座位，从 "A" 起')
    score = score or Text("the score so far", "当前得分")
    wins = Text(
        "whether the game is over, and the player has won or shares the win",
        "游戏是否已结束，且这位玩家获胜或并列获胜",
    )
    points = Measure(Text("score", "得分"), False)
    fields = {
        "seat": Name(seats, seat, lambda now, seat: letter(seat)),
        "score": Name(NUMBER, score, lambda now, seat: now.state.scores()[seat], measure=points),
        "wins": Name(TRUTH, wins, _wins, reads_winners=True),
    }
    return called(fields, seat="座位", score="得分", wins="获胜")


def measured(fields: dict[str, Name], **measures: Measure) -> dict[str, Name]:
    """Players' fields, with the words for each that can break a tie."""
    return fields | {key: attrs.evolve(fields[key], measure=it) for key, it in measures.items()}


def vocabulary_of(definition: "Definition[Any]") -> Vocabulary:
    """What claims about play may use. The round's number gives way to any name of the author's."""
    fields = player_fields(definition.player_counts[-1])
    annotated = Annotated("scores", definition.state_class.scores, NUMBER)
    fields["score"] = attrs.evolve(fields["score"], read=partial(_score, annotated))
    common = Vocabulary({"over": OVER, "stuck": STUCK}, fields)
    own, unit = extended(common, definition), definition.unit
    means = Text(f"the {unit.en}, from 1", f"第几{unit.zh}，从 1 起")
    is_free = _is_usable(unit.en) and unit.en not in common.names
    first = {
        unit.en if is_free else "round": Name(
            NUMBER, means, round_number, called=(_COUNTS.get(unit.zh, f"{unit.zh}数"),)
        )
    }
    return attrs.evolve(own, names=first | dict(own.names))


def extended(base: Vocabulary, definition: "Definition[Any]") -> Vocabulary:
    """A vocabulary with what an author has added: rules, numbers, fields of the state and `names`.

    Where two have one name, `base` comes first, then `names`, then a field, then a number.
    """
    if definition.is_shipped:
        return base
    names, fields = number_names(definition), dict[str, Name]()
    for name, is_personal, entry in _state_fields(definition):
        (fields if is_personal else names)[name] = entry
    taken = {False: {*base.names, *_RESERVED}, True: set(base.fields)}
    for function in definition.names:
        name, is_personal, entry = _function(definition, function)
        if name in taken[is_personal]:
            refuse(function, _TAKEN.format(name=f"p.{name}" if is_personal else name))
        taken[is_personal].add(name)
        (fields if is_personal else names)[name] = entry
    own = definition.spec.own_words
    names, fields = _in_chinese(names, own), _in_chinese(fields, own)
    return attrs.evolve(
        base,
        names={**base.names, **names, **base.names},
        fields={**base.fields, **fields, **base.fields},
        rules=definition.spec.told,
        rule_name=partial(rule_name, definition.spec),
    )


def _in_chinese(names: dict[str, Name], own: dict[str, str]) -> dict[str, Name]:
    """An author's names, with the Chinese that they have given for those and for their words."""

    def named(key: str, entry: Name) -> Name:
        kind = entry.type
        if kind.words and (shown := tuple((w, own[w]) for w in kind.words if w in own)):
            kind = _shown(kind, shown)
        means = Text(entry.means.en, re.sub(f" ?`{key}` ?", f"“{own.get(key)}”", entry.means.zh))
        if key not in own:
            return attrs.evolve(entry, type=kind)
        means = Text(means.en, own[key]) if means.zh.isascii() else means
        return attrs.evolve(entry, type=kind, means=means, called=(own[key],))

    return {key: named(key, entry) for key, entry in names.items()}


@cache
def _shown(kind: Type, chinese: tuple[tuple[str, str], ...]) -> Type:
    """Names that had one type still have one."""
    return attrs.evolve(kind, shown={word: Text(word, name) for word, name in chinese})


def number_names(definition: "Definition[Any]") -> dict[str, Name]:
    """A name for each whole number that the author has declared."""
    names = {
        key: Name(NUMBER, as_text(each.means or _spaced(key)), partial(_number, key))
        for key, each in declared(definition.numbers)
        if isinstance(each.default, int) and _is_usable(key)
    }
    return _in_chinese(names, definition.spec.own_words)


def _number(key: str, now: Now[Any]) -> object:
    return getattr(now.state.edition.numbers, key)


def _is_usable(name: str) -> bool:
    is_plain = name.isidentifier() and not keyword.iskeyword(name) and not name.startswith("_")
    return is_plain and name not in _RESERVED


def _spaced(name: str) -> str:
    return name.replace("_", " ")


class Annotated(NamedTuple):
    """What an author's field or function is annotated to be, and where to blame if it is not."""

    name: str
    owner: object
    type: Type


def checked(value: object, annotated: Annotated) -> object:
    """An author's value as a claim reads it. Raises `BadInput` if it belies its annotation."""
    kind = annotated.type
    read = value.name.lower() if isinstance(value, Enum) and kind.words else value
    if isinstance(read, str) and read in (kind.words or ()):
        return read
    if isinstance(read, int) and not kind.words:
        return bool(read) if kind is TRUTH else int(read)
    refuse(annotated.owner, _WRONG_VALUE.format(name=annotated.name, value=repr(value)[:60]))


def _field(annotated: Annotated, now: Now[Any]) -> object:
    return checked(getattr(now.state, annotated.name), annotated)


def _entry(annotated: Annotated, now: Now[Any], seat: Seat) -> object:
    return checked(getattr(now.state, annotated.name)[seat], annotated)


def _score(annotated: Annotated, now: Now[Any], seat: Seat) -> object:
    return checked(now.state.scores()[seat], annotated)


def _result(
    function: Callable[..., object], annotated: Annotated, now: Now[Any], *seat: Seat
) -> object:
    return checked(function(now.state, *seat), annotated)


def _state_fields(definition: "Definition[Any]") -> Iterator[tuple[str, bool, Name]]:
    """Each field of an author's that has a claim's type, or an entry of one for each seat."""
    kind = definition.state_class
    for each in attrs.fields(kind):
        owner = next((c for c in kind.__mro__ if each.name in inspect.get_annotations(c)), kind)
        if owner.__module__.startswith("mermaid_rules.") or not _is_usable(each.name):
            continue
        hint = _resolved(each.type, vars(inspect.getmodule(owner)))
        if is_personal := get_origin(hint) is tuple and each.name in definition.fields_by_seat:
            hints = set(get_args(hint)) - {...}
            hint = hints.pop() if len(hints) == 1 else None
        if found := _type(hint):
            means = Text("the state's `{name}`", "状态里的 `{name}`")
            if is_personal:
                means = Text("the player's entry in `{name}`", "`{name}` 里这位玩家的一项")
            read = partial(_entry if is_personal else _field, Annotated(each.name, owner, found))
            yield each.name, is_personal, Name(found, means.format(name=each.name), read)


def _function(definition: "Definition[Any]", function: object) -> tuple[str, bool, Name]:
    if not inspect.isfunction(function):
        refuse(type(definition), _NO_FUNCTION.format(what=repr(function)[:60]))
    if not (name := function.__name__).isidentifier():
        refuse(function, _NO_FUNCTION.format(what="a lambda"))
    parameters = inspect.signature(function).parameters.values()
    if len(parameters) not in (1, 2) or any(p.kind > p.POSITIONAL_OR_KEYWORD for p in parameters):
        refuse(function, _PARAMETERS.format(name=name))
    hint = _resolved(function.__annotations__.get("return"), inspect.unwrap(function).__globals__)
    if not (found := _type(hint)):
        refuse(function, _NO_TYPE.format(name=name))
    means = " ".join((inspect.getdoc(function) or _spaced(name)).partition("\n\n")[0].split())
    read = partial(_result, function, Annotated(name, function, found))
    entry = Name(found, as_text(means), read, reads_winners="winners" in function.__code__.co_names)
    return name, len(parameters) == 2, entry


def _resolved(hint: object, scope: dict[str, Any]) -> Any:
    """An annotation that may be written as a string; `None` if it names something unknown."""
    holder = type("Holder", (), {"__annotations__": {"hint": hint}})
    try:
        return get_type_hints(holder, scope, scope)["hint"]
    except (NameError, TypeError, SyntaxError, AttributeError):
        return None


def _type(hint: Any) -> Type | None:
    """The claim language's type for an annotation, if it has one."""
    if hint in (bool, int):
        return TRUTH if hint is bool else NUMBER
    if isinstance(hint, type) and issubclass(hint, Enum):
        return _words(*[member.name.lower() for member in hint])
    if get_origin(hint) is Literal:
        kinds = set(map(type, get_args(hint)))
        return _words(*get_args(hint)) if kinds == {str} else NUMBER if kinds == {int} else None
    return None


@cache
def _words(*words: str) -> Type:
    """Names that have the same words have one type, so that they can be compared."""
    return Type(Text("word", "词"), {word: word for word in words})
