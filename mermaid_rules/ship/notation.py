"""Reads colours, faces, missions and actions from text, however it was typed."""

import re
from functools import cache

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import lookup, quoted, tidy
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.ship import actions
from mermaid_rules.ship.pieces import (
    MISSION_SIZE,
    SPEC,
    WHITE,
    Die,
    Face,
    Mission,
    Rat,
    in_order,
)

MOST_FLOORS = 60
_VERBS = ("mission", "sink", "roll", "use", "cheese")
_CIRCLED_NUMBER = re.compile("[①-⑳]")  # Tidying would take the circle away.


def words(text: str) -> list[str]:
    """The words of a move, tidied. Chinese needs no spaces, and filler words are dropped."""
    plain = tidy(_CIRCLED_NUMBER.sub(r"(\g<0>)", text))
    filler = SPEC.spellings("filler")
    return [word for word in _word().findall(plain) if word not in filler]


@cache
def _word() -> re.Pattern[str]:
    names = [s for kind in ("colour", "sign", "filler") for s in SPEC.spellings(kind)]
    chinese = sorted((re.escape(s) for s in names if not s.isascii()), key=len, reverse=True)
    return re.compile("|".join([*chinese, "[0-9]+", "[a-z]+", r"[^\s,、;:/]"]))


def parse_die(word: str) -> Die:
    """A die's colour."""
    return SPEC.find("colour", word)


def parse_rat(word: str) -> Rat:
    """A rat's colour."""
    if (colour := SPEC.find("colour", word)) == WHITE:
        raise BadInput(Text("there is no white rat", "没有白色的老鼠"))
    return colour


def parse_mission(parts: list[str]) -> Mission:
    """Three different rats, in any order."""
    rats = [parse_rat(word) for word in parts]
    if len(rats) != MISSION_SIZE or len(set(rats)) != MISSION_SIZE:
        wrong = Text(
            "a mission names three different rats, not {text}",
            "任务应为三只不同的老鼠，而不是 {text}",
        )
        raise BadInput(wrong.format(text=quoted(" ".join(parts))))
    return in_order(rats)


def parse_face(parts: list[str]) -> Face:
    """A number, `arrow` or `anchor`, with any marks: brackets for a circle, and `x`."""
    signs = [
        part if part.isdigit() else SPEC.find("sign", part) for part in parts if part not in "()"
    ]
    circled = "circle" in signs or "(" in parts
    crossed = "cross" in signs
    if parts.count("(") == parts.count(")"):
        match [sign for sign in signs if sign not in ("circle", "cross")]:
            case ["arrow"]:
                return Face("arrow", 0, circled, crossed)
            case ["anchor"]:
                return Face("anchor", 0, circled, crossed)
            case [sign] if re.fullmatch("[0-9]{1,2}", sign) and 1 <= int(sign) <= MOST_FLOORS:
                return Face("number", int(sign), circled, crossed)
    wrong = Text(
        "{text} is not a face; write a number from 1 to {most}, arrow or anchor, as in 3, (3), 3x",
        "{text} 不是骰面；应写 1 至 {most} 的数字、箭头或船锚，如 3、(3)、3x",
    )
    raise BadInput(wrong.format(text=quoted(" ".join(parts)), most=MOST_FLOORS))


def parse_action(text: str) -> Action:
    """The action that `str` writes as `text`, whether or not it is legal anywhere."""
    verb, *rest = (words(text) if isinstance(text, str) else None) or [""]
    match lookup(verb, Text("action", "动作"), _VERBS), *rest:
        case "mission", *rats:
            return actions.Deal(parse_mission(rats))
        case "sink", floors if re.fullmatch("[0-9]{1,3}", floors):
            return actions.Sink(int(floors))
        case "roll", die, *face:
            return actions.Roll(parse_die(die), parse_face(face))
        case "use", die:
            return actions.Move(parse_die(die), parse_die(die))
        case "use", die, rat:
            return actions.Move(parse_die(die), parse_rat(rat))
        case "cheese", value if re.fullmatch("[0-9]{1,3}", value):
            return actions.Cheese(int(value))
    wrong = Text(
        "{text} is not an action; write as in: use red, use white on blue, sink 6, cheese 2",
        "{text} 不是动作；写法如：use red、use white on blue、sink 6、cheese 2",
    )
    raise BadInput(wrong.format(text=quoted(text)))
