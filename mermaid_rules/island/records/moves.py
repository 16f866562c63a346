"""Reads a move, such as `subdue roll 4 take 3` or `跋涉2-1`, however it was typed."""

import re
from functools import cache
from typing import Final

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import lookup, quoted, tidy
from mermaid_rules.core.state import Action, Seat
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import cached
from mermaid_rules.island import actions
from mermaid_rules.island.notation import parse_number, parse_place, parse_seat, parse_treasure
from mermaid_rules.island.pieces import DOCK, SPEC, Card
from mermaid_rules.island.records.record import Play

SEAT_PREFIX: Final = "小"
"""The book calls its players 小A, 小B and so on."""

_LONGEST: Final = 500
_FORMS: Final = {
    "trek": ("trek 2-1", "trek dock", "trek dock 1-3"),
    "gather": ("gather", "gather 2+1"),
    "subdue": ("subdue", "subdue roll 4 take 3", "subdue roll 1 drop 2", "subdue roll 1 keep"),
    "prank": ("prank B take 2", "prank 1-1"),
    "rest": ("rest", "rest B trek, C gather trek"),
    "pass": ("pass",),
}


def parse_play(text: str) -> Play:
    """The move that `text` names, whether or not it is legal anywhere."""
    plain = tidy(text)
    if len(plain) > _LONGEST:
        raise BadInput(Text("too long for a move", "太长，不像一步行动"))
    return _parse(re.sub(" ?([-+]) ?", r"\1", plain))


@cached
def _parse(text: str) -> Play:
    first, *words = _words(text) or [""]
    verb = lookup(first, SPEC.name("kind", "card"), SPEC.spellings("card") | _spellings("pass"))
    if not words:
        return Play(None if verb == "pass" else verb)
    if verb == "rest" and (shares := _shares(words)):
        return Play(verb, shares=shares)
    if details := _details(verb, words):
        return Play(verb, details)
    examples = (Text(quoted(form), quoted(parse_play(form).text.zh)) for form in _FORMS[verb])
    forms = Text(" or ", " 或 ").join(examples)
    wrong = Text("{text} is not a move; write it like {forms}", "无法理解 {text}；应写成 {forms}")
    raise BadInput(wrong.format(text=quoted(text), forms=forms))


def _words(text: str) -> list[str]:
    return [word[word.lastgroup or 0] for word in _word().finditer(text)]


@cache
def _word() -> re.Pattern[str]:
    """One word of a move. Chinese needs no spaces, and a treasure's name may have some."""
    names = {
        tidy(spelling)
        for kind in ("card", "place", "treasure", "word")
        for spelling in SPEC.spellings(kind)
        if not spelling.isascii() or " " in spelling
    }
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    seat = f"{SEAT_PREFIX} ?(?P<seat>[a-z])(?![a-z])"
    named = rf"(?:{name}|[a-z]+)(?:\+[0-9]*)?"
    number = "[0-9][-+.0-9]*"
    unknown = f"[^ ,;:、。](?:(?!{name}|{SEAT_PREFIX} ?[a-z])[^ ,;:、。a-z0-9])*"
    return re.compile("|".join((seat, named, number, unknown)))


def _details(verb: str, words: list[str]) -> tuple[Action, ...] | None:
    match verb, *words:
        case "trek", place:
            return (actions.Move(parse_place(place)),)
        case "trek", via, place if parse_place(via) == DOCK != parse_place(place):
            return (actions.Move(parse_place(place), via_dock=True),)
        case "gather", card:
            return (actions.Take(parse_treasure(card)),)
        case "gather", take, card if take in _spellings("take"):
            return (actions.Take(parse_treasure(card)),)
        case "prank", target if _is_seat(target):
            return (actions.Jump(parse_seat(target)),)
        case "prank", place:
            return (actions.Move(parse_place(place)),)
        case "prank", take, card if take in _spellings("take"):
            return (actions.Give(parse_treasure(card)),)
        case "prank", target, take, card if _keyword(take, "take"):
            return actions.Jump(parse_seat(target)), actions.Give(parse_treasure(card))
        case "subdue", *_:
            return _fight(words)
    return None


def _fight(words: list[str]) -> tuple[Action, ...] | None:
    match _keyword(words[0], "roll", "take", "drop", "keep") or "", *words[1:]:
        case "roll", pips:
            return (actions.Roll(parse_number(pips)),)
        case "roll", pips, *more if _keyword(more[0], "take", "drop", "keep"):
            outcome = _fight(more)
            return (actions.Roll(parse_number(pips)), *outcome) if outcome else None
        case "take", card:
            return (actions.Take(parse_treasure(card)),)
        case "drop", card:
            return (actions.Drop(parse_treasure(card)),)
        case ("keep",):
            return (actions.Keep(),)
    return None


def _shares(words: list[str]) -> tuple[tuple[Seat, Card], ...] | None:
    """Each seat is followed by the cards that it takes back, at least one."""
    shares = []
    seat = None
    for word, following in zip(words, [*words[1:], None], strict=True):
        if _is_seat(word):
            if following is None or _is_seat(following):
                return None
            seat = parse_seat(word)
        elif seat is None:
            return None
        else:
            shares.append((seat, SPEC.find("card", word)))
    return tuple(shares)


def _is_seat(word: str) -> bool:
    return len(word) == 1 and "a" <= word <= "z"


def _keyword(word: str, *expected: str) -> str | None:
    """Which of the expected words this is, if any. A number is none; a misspelling is refused."""
    if word[0].isdigit():
        return None
    return lookup(word, SPEC.name("kind", "word"), _spellings(*expected))


def _spellings(*words: str) -> dict[str, str]:
    return {spelling: word for spelling, word in SPEC.spellings("word").items() if word in words}
