"""The default picture: a state's open fields, as a table of text or of SVG."""

from collections.abc import Iterator
from enum import Enum
from textwrap import wrap
from typing import Any, Final

import attrs

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import Action, Lottery, Seat, State, letter, spelled
from mermaid_rules.core.text import Language, Text
from mermaid_rules.core.ties import deciding_words
from mermaid_rules.define.narration import named, shown
from mermaid_rules.define.state import SECRECY, View, keeps_secrets, masked, own_fields
from mermaid_rules.drawing import svg as parts
from mermaid_rules.drawing.columns import aligned

_SCORE: Final = Text("score", "得分")
_WON: Final = Text("won by {who}", "{who} 获胜")
_TIE_BREAK: Final = Text("tie-break", "平局判定")
_OVER: Final = Text("over", "已结束")
_NEXT: Final = Text("next", "轮到")
_CHANCE: Final = Text("chance", "随机")
_STUCK: Final = Text("stuck", "已卡死")
_ROW: Final = 24
_MARGIN: Final = 14
_WIDEST: Final = 520
_LONGEST_LINE: Final = 28
"""Few enough characters that a phone need not shrink the picture much."""
_ROOMY: Final = 14
"""Text of size 12 is given the room of this size, as some systems' fonts are wide."""


@attrs.frozen
class Interlude(Lottery[Any, Action]):
    """The whole agenda of a table that is pictured between two tasks, when nobody is to act."""

    def options(self, state: Any) -> tuple[Action, ...]:
        return ()


def draw(position: State | View[Any], language: Language) -> str:
    """A line for each field."""
    return "\n".join(aligned(list(_rows(position, language))))


def svg(position: State | View[Any], title: str, language: Language) -> str:
    """The same lines in a picture."""
    rows = [
        ("" if index else name, line)
        for name, value in _rows(position, language)
        for index, line in enumerate(wrap(value, _LONGEST_LINE) or [value])
    ]
    names, values = (
        min(_WIDEST, max(parts.length(words, _ROOMY) for words in column))
        for column in zip(*rows, strict=True)
    )
    second = _MARGIN + names + 18
    wide, markup = max(200, second + values + _MARGIN), []
    for index, (name, value) in enumerate(rows):
        y = _MARGIN + _ROW * index + 15
        markup.append(parts.text(_MARGIN, y, name, (_ROOMY, _WIDEST), fill=parts.FAINT))
        markup.append(parts.text(second, y, value, (_ROOMY, _WIDEST)))
    high = 2 * _MARGIN + _ROW * len(rows)
    return parts.picture(wide, high, title, language, parts.group(*markup, text_anchor="start"))


def _rows(position: State | View[Any], language: Language) -> Iterator[tuple[str, str]]:
    table = position.table if isinstance(position, View) else masked(position, None)
    definition = definition_of(position.game)
    by_seat, spec = definition.fields_by_seat, definition.spec
    is_open = table.is_over or not keeps_secrets(type(table))
    for each in own_fields(type(table)):
        value, secrecy = getattr(table, each.name), not table.is_over and each.metadata.get(SECRECY)
        if secrecy == "hidden":
            words = "?"
        elif each.name in by_seat or each.metadata.get(SECRECY) == "private":
            words = _by_seat(
                ["?" if secrecy and v is None else _spelled(v, spec, language) for v in value]
            )
        else:
            words = _spelled(value, spec, language)
        yield named(each.name.replace("_", " "), spec)[language], words or "-"
    if (scores := _open_scores(table, is_open)) and not _is_a_field(table, scores):
        yield _SCORE[language], _by_seat(list(map(str, scores)))
    if table.is_over:
        who = ", ".join(map(letter, table.winners()))
        if needed := deciding_words(table):
            yield _TIE_BREAK[language], needed[language]
        yield _OVER[language], _WON.format(who=who)[language] if who else "-"
    elif not isinstance(table.agenda[0], Interlude):
        actor: Seat | object = table.actor
        who = letter(actor) if isinstance(actor, int) else _CHANCE[language]
        yield (_STUCK if table.is_stuck else _NEXT)[language], who


def _open_scores(table: State, is_open: bool) -> tuple[int, ...]:
    """The scores; or none, if they depend on a secret."""
    try:
        return table.scores()
    except (TypeError, AttributeError):
        if is_open:
            raise
        return ()


def _is_a_field(table: State, scores: tuple[int, ...]) -> bool:
    return any(getattr(table, each.name) is scores for each in own_fields(type(table)))


def _by_seat(entries: list[str]) -> str:
    return ", ".join(f"{letter(seat)}: {entry}" for seat, entry in enumerate(entries))


def _spelled(value: object, spec: Spec, language: Language) -> str:
    words = shown(value, spec)[language]
    return (words[1:-1] or "-") if type(value) in (tuple, frozenset) else words


def plain_fields(state: State) -> dict[str, Any]:
    """A state's own fields as plain data, secrets included."""
    return {each.name: _plain(getattr(state, each.name)) for each in own_fields(type(state))}


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return spelled(value)
    if attrs.has(type(value)):
        return {key: _plain(each) for key, each in attrs.asdict(value, recurse=False).items()}
    if isinstance(value, tuple | frozenset):
        return [
            _plain(each)
            for each in (value if isinstance(value, tuple) else sorted(value, key=spelled))
        ]
    return value if isinstance(value, int | str | None) else str(value)
