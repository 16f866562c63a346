"""Works out which option a person means."""

import re
from collections.abc import Mapping
from typing import Final, Literal

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted, tidy
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.text import COMMA, Text

Order = Literal["undo", "quit", "help"]
_ORDERS: Final[dict[Order, str]] = {
    "undo": "undo u back 撤销 撤銷 悔棋",
    "quit": "quit q exit 退出",
    "help": "help h ? 帮助 幫助",
}


def order(typed: str, options: Mapping[Action, Text] | None = None) -> Order | None:
    """The command that was typed, if any. An option of the same name, such as `back`, wins."""
    if any(tidy(typed) in (tidy(str(a)), tidy(label.zh)) for a, label in (options or {}).items()):
        return None
    return next((name for name, words in _ORDERS.items() if tidy(typed) in words.split()), None)


def pick(typed: str, state: State, labels: Mapping[Action, Text]) -> Action:
    """The option with this number, or these words, or as much of them as tells it apart.

    Raises `BadInput` or `IllegalAction` to say why there is none.
    """
    options = list(labels)
    if number := re.fullmatch(r"([0-9]{1,9})[.)。]?", tidy(typed)):
        if not 1 <= int(number[1]) <= len(options):
            wrong = Text("the options are numbered 1 to {n}", "选项编号是 1 至 {n}")
            raise BadInput(wrong.format(n=len(options)))
        return options[int(number[1]) - 1]
    words = _words(typed)
    names = {a: [_words(name) for name in (str(a), t.en, t.zh)] for a, t in labels.items()}
    for fits in (_is, _is_the_object, _abbreviates):
        found = [a for a in options if words and any(fits(words, name) for name in names[a])]
        if len(found) == 1:
            return found[0]
        if found:
            vague = Text("{text} could be {options}", "{text} 可以指 {options}")
            raise BadInput(
                vague.format(text=quoted(typed.strip()), options=COMMA.join(map(labels.get, found)))
            )
    return state.parse_action(typed)


def _words(text: str) -> list[str]:
    """`2-1`, `2+1` and `-1` are one word each, and so is each Chinese character."""
    joined = re.sub(r"(?<=[0-9]) ?([-+]) ?(?=[0-9])", r"\1", tidy(text))
    return re.findall(r"[a-z]+|(?:(?<!\w)-)?[0-9]+(?:[-+][0-9]+)?|\w", joined)


def _is(words: list[str], name: list[str]) -> bool:
    return words == name


def _is_the_object(words: list[str], name: list[str]) -> bool:
    """`dock` is `move dock`, and not `move dock 1-3`."""
    return words == name[1:]


def _abbreviates(words: list[str], name: list[str]) -> bool:
    """Some of the name's words, in order. A word may be cut short, but a number may not."""
    left = iter(name)
    return all(
        any(whole == word or (word.isalpha() and whole.startswith(word)) for whole in left)
        for word in words
    )
