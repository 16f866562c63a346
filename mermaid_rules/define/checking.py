"""Finds the mistakes in a definition when it is loaded, and says where each is."""

import inspect
import re
from difflib import get_close_matches
from typing import Any, Final, Literal, get_args, get_origin

import attrs

from mermaid_rules.core.clauses import refuse_unclosed
from mermaid_rules.core.edition import Rulings
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.names import fold, nearest, quoted, unknown
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.rulebook import Reader, conditions_in, placeholders_in
from mermaid_rules.core.state import Action, Deadlock, Lottery, Question, State, Task
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.define import source, trial
from mermaid_rules.define.definition import PUBLIC, Definition
from mermaid_rules.define.members import check_members
from mermaid_rules.define.mistakes import is_authored, place_in, refuse
from mermaid_rules.define.options import DECLARED, MOST, NumberField, RulingField
from mermaid_rules.define.spec import MOST_PLAYERS

_NAME: Final = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_ID: Final = re.compile(r"\w+([.-]\w+)*")
_VALUES: Final = (State, Action, Task, Event, Rulings, Numbers)
"""The kinds of class whose instances are compared and hashed."""

_BAD_NAME = Text(
    'give the game a name of lower-case letters, digits and hyphens, as in name = "pig"',
    '请为游戏取一个由小写字母、数字和连字符组成的名字，如 name = "pig"',
)
_RESERVED = Text(
    "{name} is used by the library; call yours something else. A definition may set: {known}",
    "{name} 已被本库占用，请另取名字。定义中可以设置：{known}",
)
_EXPECTED = Text("`{name}` must be {what}", "`{name}` 应为{what}")
_WORDS = Text("text", "文字")
_SETTINGS: Final = {
    "players": Text(
        "a count from 1 to {n}, or several", " 1 至 {n} 的人数，或若干个这样的人数"
    ).format(n=MOST_PLAYERS),
    "title": _WORDS,
    "round_name": _WORDS,
    "rulings": Text("a class derived from Rulings", "派生自 Rulings 的类"),
    "numbers": Text("a class derived from Numbers", "派生自 Numbers 的类"),
    "rules": Text("a dict of ids and texts", "由规则 id 和文字组成的字典"),
    "closing": Text("a tuple of event classes, as in (Dealt,)", "事件类的元组，如 (Dealt,)"),
    "chinese": Text(
        'a dict of ids, each with a Chinese word of its own, as in {"roll": "掷骰"}',
        '字典，给每个 id 一个各不相同的中文词，如 {"roll": "掷骰"}',
    ),
    "names": Text("a tuple of functions, as in (cards,)", "函数的元组，如 (cards,)"),
    "invariants": Text("a tuple of functions marked @invariant", "带 @invariant 的函数的元组"),
}
_NO_METHOD = Text("{kind} needs the method `{method}`", "{kind} 缺少方法 `{method}`")
_NOT_FROZEN = Text(
    "put {decorator} from attrs on the class {kind}", "请给类 {kind} 加上 attrs 的 {decorator}"
)
_OWN_EQUALITY = Text(
    "{kind} must compare by all of its fields, or a search could take two games for one",
    "{kind} 必须按全部字段比较，否则搜索可能把两局不同的游戏当成同一局",
)
_UNDECLARED = Text(
    "write this field as {name}: ... = {maker}(...)", "这个字段应写成 {name}: ... = {maker}(...)"
)
_TWO_OPTIONS = Text(
    "a ruling needs two or more options, each an id such as at_once with its answer in words",
    "一项裁定至少要有两个选项，每个选项是一个 id（如 at_once）加上文字答案",
)
_OTHER_OPTIONS = Text(
    "its type lists {typed}, but its options are {options}",
    "它的类型列出了 {typed}，而选项是 {options}",
)
_BAD_NUMBER = Text(
    "number(default, least, most) takes whole numbers up to {most}, with the default in range",
    "number(默认值, 最小值, 最大值) 须为不超过 {most} 的整数，且默认值在范围之内",
)
_TAKEN = Text("{name} is already the name of something else", "{name} 已是别的东西的名字")
_BAD_ID = Text(
    "{id} will not do as a rule's id; write it as in turn.roll",
    "{id} 不能作规则 id；写法如 turn.roll",
)
_BARE_TAG = Text('give the rule\'s id, as in @rule("move")', '请写出规则的 id，如 @rule("move")')
_NO_RULES = Text("the game has no Choice and no Lottery", "游戏里没有任何 Choice 或 Lottery")
_BAD_INVARIANT = Text(
    "an invariant takes (state) or (before, action, after, events), and must `yield` some words "
    "wherever it fails",
    "不变量的参数是 (state) 或 (before, action, after, events)，并须在不成立时 `yield` 一段说明",
)


def check_class(kind: type[Definition[Any]]) -> None:
    """Refuse a definition whose own attributes are wrong."""
    name = vars(kind).get("name")
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        refuse(place_in(kind, "name"), _BAD_NAME)
    for base in filter(is_authored, kind.__mro__):
        for key in (key for key in vars(base) if not key.startswith("_") and key not in PUBLIC):
            if hasattr(Definition, key):
                known = COMMA.join(PUBLIC)
                refuse(place_in(base, key), _RESERVED.format(name=quoted(key), known=known))
            if get_close_matches(key, PUBLIC, cutoff=0.85):
                refuse(place_in(base, key), unknown(key, Text("setting", "设置"), PUBLIC))
        check_members(base)
    for key, what in _SETTINGS.items():
        if not _is_fit(key, getattr(kind, key)):
            refuse(place_in(kind, key), _EXPECTED.format(name=key, what=what))
    if kind.setup is Definition.setup and kind.start is Definition.start:
        refuse(kind, _NO_METHOD.format(kind=kind.__name__, method="setup"))


def _is_fit(key: str, value: Any) -> bool:
    def are(test: Any) -> bool:
        return isinstance(value, tuple | list | range | set) and all(map(test, value))

    match key:
        case "players":
            counts = [value] if type(value) is int else value if are(_is_int) else []
            return bool(counts) and 1 <= min(counts) <= max(counts) <= MOST_PLAYERS
        case "rulings" | "numbers":
            return _derives(value, Rulings if key == "rulings" else Numbers)
        case "rules":
            return isinstance(value, dict) and all(map(_is_rule, value.items()))
        case "chinese":
            return isinstance(value, dict) and _are_chinese_names(value)
        case "closing":
            return type(value) is tuple and bool(value) and are(lambda x: _derives(x, Event))
        case "names":
            return are(inspect.isfunction)
        case "invariants":
            return are(lambda each: isinstance(each, Invariant))
    return _is_words(value)


def _are_chinese_names(names: dict[Any, Any]) -> bool:
    """Each could be a name in a claim, and means one thing. Two rulings' options may be alike."""
    if not all(isinstance(each, str) for each in (*names, *names.values())):
        return False
    meanings = {(key.rpartition(".")[0], fold(name)) for key, name in names.items()}
    are_words = all(name.isidentifier() and not fold(name).isascii() for name in names.values())
    return are_words and len(meanings) == len(names)


def _is_int(value: object) -> bool:
    return type(value) is int


def _derives(value: object, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base)


def _is_words(value: object) -> bool:
    return isinstance(value, str | Text)


def _is_rule(entry: tuple[object, object]) -> bool:
    rule, words = entry
    is_pair = isinstance(words, tuple) and len(words) == 2 and all(map(_is_words, words))
    return isinstance(rule, str) and (is_pair or _is_words(words))


def checked(game: Definition[Any]) -> Definition[Any]:
    """A definition, once its classes, its texts and a few short games show no mistake."""
    for kind in source.classes_of(game.modules, object):
        _check_value_class(kind)
        if issubclass(kind, State | Task | Event):
            check_members(kind)
        if issubclass(kind, Question) and not kind.__subclasses__():
            _check_question(kind)
    for at in source.bare_tags(game.modules):
        refuse(at, _BARE_TAG)
    _check_fields(game)
    _check_rules(game)
    for each in game.invariants:
        count = len(inspect.signature(each.breaches).parameters)
        if count not in (1, 4) or not inspect.isgeneratorfunction(each.breaches):
            refuse(each.breaches, _BAD_INVARIANT)
    trial.check(game)
    return game


def _check_value_class(kind: Any) -> None:
    own = vars(kind)
    if issubclass(kind, _VALUES):
        is_state, is_decorated = issubclass(kind, State), "__attrs_attrs__" in own
        has_fields = any(
            "ClassVar" not in str(hint) for hint in inspect.get_annotations(kind).values()
        )
        is_frozen = kind.__setattr__ is Action.__setattr__ and kind.__hash__ is not None
        if (has_fields and not is_decorated) or not is_frozen or (is_state and "__slots__" in own):
            decorator = "@frozen(slots=False)" if is_state else "@frozen"
            refuse(kind, _NOT_FROZEN.format(decorator=decorator, kind=kind.__name__))
    equality = getattr(own.get("__eq__"), "__code__", None)
    is_by_hand = equality is not None and not equality.co_filename.startswith("<")
    fields = attrs.fields(kind) if attrs.has(kind) else ()
    leaves_out = any(not each.eq or each.eq_key for each in fields) or any(
        not each.compare for each in getattr(kind, "__dataclass_fields__", {}).values()
    )
    if is_by_hand or leaves_out:
        refuse(kind, _OWN_EQUALITY.format(kind=kind.__name__))


def _check_question(kind: Any) -> None:
    is_lottery = issubclass(kind, Lottery)
    offers = kind.options not in (Question.options, Lottery.options)
    lacks = {
        "options": not (offers or (is_lottery and kind.tickets is not Lottery.tickets)),
        "answer": kind.answer is Question.answer and not issubclass(kind, Deadlock),
    }
    for method in filter(lacks.get, lacks):
        refuse(kind, _NO_METHOD.format(kind=kind.__name__, method=method))


def _check_fields(game: Definition[Any]) -> None:
    """Rulings and numbers share one name space in house-rule files."""
    taken = {"players", "variants"}
    for kind, maker, made in (
        (game.rulings, "ruling", RulingField),
        (game.numbers, "number", NumberField),
    ):
        for each in attrs.fields(kind):
            owner = next(c for c in kind.__mro__ if each.name in inspect.get_annotations(c))
            if is_authored(owner):
                declared, at = each.metadata.get(DECLARED), place_in(owner, each.name)
                if not isinstance(declared, made):
                    refuse(at, _UNDECLARED.format(name=each.name, maker=maker))
                if fold(each.name) in taken or _is_ours(kind, each.name):
                    refuse(at, _TAKEN.format(name=quoted(each.name)))
                if isinstance(declared, RulingField):
                    _check_ruling(at, declared, each.type)
                elif isinstance(declared, NumberField):
                    _check_number(at, declared)
            if is_authored(owner) or each.name != "tie_break":  # An author's may be older.
                taken.add(fold(each.name))


def _is_ours(kind: type, name: str) -> bool:
    """Whether the library needs a name. A shipped game's ruling or whole number may be redone."""
    shipped: Any = next(base for base in kind.__mro__ if not is_authored(base))
    if field := attrs.fields_dict(shipped).get(name):
        return issubclass(kind, Numbers) and field.type is not int and name != "tie_break"
    return hasattr(shipped, name)


def _check_ruling(at: str, ruling: RulingField, hint: object) -> None:
    ids, words = list(ruling.options), (ruling.question, ruling.evidence, *ruling.options.values())
    are_ids = all(isinstance(each, str) and _ID.fullmatch(each) for each in ids)
    if not (are_ids and len(set(map(fold, ids))) == len(ids) > 1 and all(map(_is_words, words))):
        refuse(at, _TWO_OPTIONS)
    if get_origin(hint) is Literal and set(get_args(hint)) != set(ids):
        refuse(at, _OTHER_OPTIONS.format(typed=COMMA.join(get_args(hint)), options=COMMA.join(ids)))


def _check_number(at: str, number: NumberField) -> None:
    values = number.default if isinstance(number.default, tuple) else (number.default,)
    if not (
        values
        and all(map(_is_int, (*values, number.least, number.most)))
        and -MOST <= number.least <= min(values) <= max(values) <= number.most <= MOST
        and _is_words(number.means)
    ):
        refuse(at, _BAD_NUMBER.format(most=MOST))


def _check_rules(game: Definition[Any]) -> None:
    kind, mentions = type(game), list(source.mentions(game.modules))
    places = {each.rule: each.place for each in mentions[::-1]}
    places |= dict.fromkeys(game.rules, place_in(kind, "rules"))
    for rule, at in places.items():
        if not (isinstance(rule, str) and _ID.fullmatch(rule)):
            refuse(at, _BAD_ID.format(id=quoted(rule)))
    rules, what = game.spec.rules, Text("rule", "规则")
    if not rules:
        refuse(kind, _NO_RULES)
    # An id that has only a text or a tag, beside a like one that is only told, is one misspelt.
    written = {*game.rules, *(each.rule for each in mentions if each.doc)}
    untold = [rule for rule in written if rule not in game.spec.told]
    for each in mentions:
        if each.rule not in written and nearest(each.rule, untold):
            refuse(each.place, unknown(each.rule, what, untold))
    for each in attrs.fields(game.rulings):
        if (declared := each.metadata.get(DECLARED)) and declared.rule not in ("", *rules):
            refuse(place_in(game.rulings, each.name), unknown(declared.rule, what, list(rules)))
    edition = game.standard()
    figures = game.placeholders(edition)
    facts = Reader(game.spec, figures, edition.rulings.as_dict(), ()).names()
    for rule, at in places.items():
        for written in attrs.astuple(rules[rule].says):
            _check_text(at, written, list(figures), facts)


def _check_text(at: str, written: str, figures: list[str], facts: list[str]) -> None:
    try:
        refuse_unclosed(written, facts)
        printed, tested = list(placeholders_in(written)), list(conditions_in(written))
    except BadInput as error:
        refuse(at, error.message)
    for name in printed:
        if name not in figures:
            refuse(at, unknown(name, Text("number", "数值"), figures))
    for name in tested:
        if name not in facts:
            refuse(at, unknown(name, Text("number, option or rule", "数值、选项或规则"), facts))
