"""The default way to read an action from text, to write one, and to refuse one that is illegal."""

import re
from typing import TYPE_CHECKING, Any, Final

import attrs

from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.names import quoted, snake_case, tidy
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import CHANCE, Action, Position, State, letter
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.wording import GAME_OVER, no_option
from mermaid_rules.define.source import classes_of

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

_WORD: Final = re.compile(r"(?<!\w)-[0-9]+|[0-9]+|[a-z]+|[^\s,、_-]")
_CONSTANTS: Final = {"yes": "是", "no": "否", "none": "无"}
_MOST_LISTED: Final = 20
_NO_ACTION: Final = Text(
    "{text} is not an action; the game has: {verbs}", "{text} 不是动作；本游戏的动作有：{verbs}"
)


def words(text: str) -> list[str]:
    """The words of a move, whatever their case, width and spacing."""
    return _WORD.findall(tidy(text))


def action_text(action: Action, spec: Spec) -> Text:
    """An action as `str` has it, and with the author's Chinese for each word that has some."""
    return Text(str(action), in_chinese(str(action), spec))


def in_chinese(text: str, spec: Spec) -> str:
    """Text with each id that its author has named in Chinese. The longest id is taken first."""
    if not (own := spec.own_words):
        return text
    names = {key.replace("_", " "): name for key, name in (_CONSTANTS | own).items()}
    ids = (re.escape(key).replace(r"\ ", "[ _]") for key in sorted(names, key=len, reverse=True))
    word = f"(?<![A-Za-z_])(?:{'|'.join(ids)})(?![A-Za-z_])"
    return re.sub(word, lambda found: names[found[0].replace("_", " ")], text)


def parse_action(state: State, text: str, definition: "Definition[Any]") -> Action:
    """The legal action that is written so. Other text is refused as illegal, or as unreadable."""
    options = state.legal_actions()
    if isinstance(text, str):
        typed = words(text)
        found = [each for each in options if str(each) == text]
        found = found or [each for each in options if words(str(each)) == typed]
        if not (found or text.isascii()):
            chinese = {each: action_text(each, definition.spec).zh for each in options}
            found = [each for each in options if chinese[each] == text]
            found = found or [each for each in options if words(chinese[each]) == typed]
        if len(found) == 1:
            return found[0]
    check_readable(text, definition)
    raise refusal(state, _Written(text.strip()), definition.spec)


def check_readable(text: object, definition: "Definition[Any]") -> None:
    """Raise `BadInput` unless some text could be one of a game's actions, legal or not."""
    kinds = classes_of(definition.modules, Action)
    typed = words(text) if isinstance(text, str) else []
    if not (typed and any(_may_be(kind, typed, definition.spec) for kind in kinds)):
        verbs = COMMA.join(_pattern(kind, definition.spec) for kind in kinds)
        raise BadInput(_NO_ACTION.format(text=quoted(str(text).strip()), verbs=verbs))


def _verb(kind: type) -> str:
    return snake_case(kind.__name__).replace("_", " ")


def _pattern(kind: type[Action], spec: Spec) -> Text:
    names = [each.name for each in attrs.fields(kind)]
    return Text(
        " ".join([_verb(kind), *(name.upper() for name in names)]),
        " ".join([in_chinese(_verb(kind), spec), *(in_chinese(n, spec).upper() for n in names)]),
    )


def _may_be(kind: type[Action], typed: list[str], spec: Spec) -> bool:
    if kind.__str__ is not Action.__str__:  # Its notation is its author's, so any text may be it.
        return True
    verb, fields = words(_verb(kind)), attrs.fields(kind)
    if typed[: len(verb)] != verb:
        verb = words(in_chinese(_verb(kind), spec))
    rest = typed[len(verb) :]
    if typed[: len(verb)] != verb:
        return False
    if all(each.type in (int, "int") for each in fields):
        return len(rest) == len(fields) and all(word.lstrip("-").isdigit() for word in rest)
    return bool(rest)


@attrs.frozen
class _Written(Action):
    """An action that is known only by what was written."""

    text: str

    def __str__(self) -> str:
        return self.text


def duty(position: Position) -> Text:
    """What a game that is not over waits for."""
    actor = position.actor
    if actor is CHANCE or actor is None:
        return Text("chance is next", "现在轮到随机事件")
    if position.is_stuck:
        return Text("the game is stuck: {who} cannot act", "游戏已卡死：{who} 无法行动").format(
            who=letter(actor)
        )
    return Text("{who} must choose", "{who} 要做出选择").format(who=letter(actor))


def rule_at(state: State, spec: Spec) -> str:
    """The rule that says what may be done now; or the last rule, if no rule asks anything."""
    head = state.agenda[0] if state.agenda else None
    return getattr(head, "under", None) or list(spec.rules)[-1]


def refusal(state: State, action: object, spec: Spec) -> IllegalAction:
    """The error for an action that is not among a state's legal ones."""
    options = state.legal_actions()
    if not options:
        return IllegalAction(GAME_OVER if state.is_over else duty(state), rule_at(state, spec))
    listed = (*options[:_MOST_LISTED], *[_Written("...")] * (len(options) > _MOST_LISTED))
    why = no_option(action, duty(state), listed, lambda each: action_text(each, spec))
    return IllegalAction(why, rule_at(state, spec))
