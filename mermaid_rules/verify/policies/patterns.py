"""Names options by their words: `hold`, `move 2-*` or `bid {prize}`."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Final, TypeAlias

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.names import fold, is_typo, narrow, nearest, quoted
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.values import cached
from mermaid_rules.define import Definition
from mermaid_rules.define.notation import in_chinese, words
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.policies.forms import ANY, NUMBER, Form, form_of, forms

Pattern: TypeAlias = tuple[str | Term, ...]
"""An option's words, of which `*` stands for any words or none, and a term for its value."""

_GAP: Final = re.compile(r"(\*|\{[^{}]*\})-?")
"""It takes the hyphen of `*-1` along, which is no minus sign."""
_MOST_WORDS: Final = 20
_MOST_LISTED: Final = 24
_BRACES: Final = Text("a brace is not matched", "花括号不配对")
_LONG: Final = Text("expected 1 to {n} words", "应有 1 至 {n} 个词").format(n=_MOST_WORDS)
_NEAR: Final = Text(
    "no player's option is written {text}; did you mean {near}?",
    "玩家没有写作 {text} 的选项；是不是想写 {near}？",
)
_NONE: Final = Text(
    "no player's option is written {text}; the game has: {known}",
    "玩家没有写作 {text} 的选项；本游戏有：{known}",
)


def read_pattern(
    node: Node, game: Definition[Any], number: Callable[[Node], Term], names: Glossary | None = None
) -> Pattern:
    """A pattern that some option of a player could fit. `number` reads what stands in braces.

    With no edition's `names`, a word that one of them may bring leaves the pattern `pending`.
    """
    text, pattern = narrow(node.string()), list[str | Term]()
    in_ids = names.in_ids if names else str
    for at, piece in enumerate(
        _GAP.split(text if _GAP.search(text) else _usual(in_ids(text), game))
    ):
        if at % 2:
            pattern += [ANY if piece == ANY else number(Node(piece[1:-1], node.source, node.path))]
        elif {"{", "}"} & set(piece):
            node.fail(_BRACES)
        else:
            pattern += words(_in_english(in_ids(piece), game))
    if not 1 <= len(pattern) <= _MOST_WORDS:
        node.fail(_LONG)
    wanted = form_of([word if isinstance(word, str) else "0" for word in pattern])
    if not any(_overlap(wanted, form) for form, _ in forms(game)):
        if not names and _may_be_renamed(wanted, game):
            return (Term("pending", label=text),)
        node.fail(_no_such(text.strip(), wanted, game))
    return tuple(pattern)


def _may_be_renamed(wanted: Form, game: Definition[Any]) -> bool:
    """Whether it would fit if its strange words, but for a verb or a slip, were others."""
    if not game.claim_vocabulary.alias_like:
        return False
    known = {ANY, *(word for form, _ in forms(game) for word in form)}
    loose = tuple(
        w if w in known or not at or is_typo(w, known) else ANY for at, w in enumerate(wanted)
    )
    return any(_overlap(loose, form) for form, _ in forms(game))


def fits(pattern: tuple[str, ...], option: Action) -> bool:
    """Whether an option has these words."""
    return _overlap(pattern, _words(str(option)))


def examples(game: Definition[Any]) -> dict[str, list[str]]:
    """A pattern for the options of each verb that a player has, with an option of each form."""
    by_verb: dict[str, dict[Form, str]] = {}
    for form, text in forms(game):
        if text:
            by_verb.setdefault(form[0], {}).setdefault(form, text)
    return {
        verb if list(found) == [(verb,)] else f"{verb} {ANY}": list(found.values())
        for verb, found in sorted(by_verb.items())
    }


def written(text: str, game: Definition[Any]) -> Text:
    """An option or a pattern in English, with its Chinese."""
    known = _lexicon(game)
    return Text(text, known.get(text) or " ".join(known.get(w, w) for w in text.split(" ")))


@cache
def _lexicon(game: Definition[Any]) -> dict[str, str]:
    """The Chinese for some options, and for each word of those that translate word for word."""
    edition, known = game.standard(), {}
    start = game.start(game.counts(edition)[0], edition)
    for text in filter(None, dict(reversed(list(forms(game)))).values()):
        known[text] = in_chinese(text, game.spec)
        with suppress(BadInput, IllegalAction):
            known[text] = game.action_text(game.parse_action(start, text), edition).zh
        english = text.split(" ")
        verb = game.spec.term("verb", english[0]).zh
        chinese = re.sub(f"^{re.escape(verb)}(?=[^ -~])", r"\g<0> ", known[text]).split(" ")
        known |= zip(english, chinese, strict=True) if len(english) == len(chinese) else ()
    return known


def _in_english(text: str, game: Definition[Any]) -> str:
    if text.isascii():
        return text
    ids = {fold(chinese): word for word, chinese in _lexicon(game).items()}
    return " ".join(word if word.isascii() else ids.get(fold(word), word) for word in text.split())


def _usual(text: str, game: Definition[Any]) -> str:
    """A whole action as the game writes it: a shipped game also takes other names for things."""
    edition = game.standard()
    with suppress(BadInput, IllegalAction):
        return str(game.parse_action(game.start(game.counts(edition)[0], edition), text))
    return text


@cached
def _words(text: str) -> tuple[str, ...]:
    return tuple(words(text.replace(ANY, "×")))  # An option's own star is no wildcard.


@cached
def _overlap(one: Form, other: Form) -> bool:
    """Whether some words fit both of two patterns."""
    if one[:1] == (ANY,):
        return _overlap(one[1:], other) or (bool(other) and _overlap(one, other[1:]))
    if other[:1] == (ANY,):
        return _overlap(other, one)
    return one[:1] == other[:1] and (not one or _overlap(one[1:], other[1:]))


def _no_such(text: str, wanted: Form, game: Definition[Any]) -> Text:
    def hint(near: str) -> Text:
        both = written(near, game)
        return _NEAR.format(text=quoted(text), near=Text(quoted(both.en), quoted(both.zh)))

    known, english = list(examples(game)), _in_english(text, game)
    seen = {form: shown for form, shown in forms(game) if shown}
    for near in (f"{english} {ANY}", f"{ANY} {english}"):
        longer = form_of(words(near))
        if found := {form: shown for form, shown in seen.items() if _overlap(longer, form)}:
            (form, shown), *others = found.items()
            return hint(shown if not others and NUMBER not in form else near)
    if close := nearest(english, [*known, *seen.values()]):
        return hint(close)
    listed = [written(each, game) for each in known[:_MOST_LISTED]]
    more = ["..."] * (len(known) > _MOST_LISTED)
    return _NONE.format(text=quoted(text), known=COMMA.join([*listed, *more]))
