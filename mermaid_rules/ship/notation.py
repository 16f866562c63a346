"""Reads colours, faces, missions and actions from text, however it was typed; and writes them."""

import re
from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import lookup, quoted, spellings_of, tidy
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.ship import actions
from mermaid_rules.ship.colours import USUAL, VERBS, Names
from mermaid_rules.ship.pieces import (
    DICE,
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
_CIRCLED_NUMBER = re.compile("[①-⑳]")  # Tidying would take the circle away.
_MOVES = "移动"
_OWN = Text("{die} {face}", "{die} {face}")
_AIMED = Text("{die} {face} on {rat}", "{die} {face} " + _MOVES + " {rat}")


def words(text: str, names: Names = USUAL) -> list[str]:
    """The words of a move, tidied. Chinese needs no spaces, and filler words are dropped."""
    plain = tidy(_CIRCLED_NUMBER.sub(r"(\g<0>)", text))
    filler = SPEC.spellings("filler")
    return [word for word in names.split(plain) if word not in filler]


def parse_die(text: str, names: Names) -> Die:
    """A die's colour."""
    return names.colour(" ".join(words(text, names)))


def parse_rat(word: str, names: Names) -> Rat:
    """A rat's colour."""
    if (colour := names.colour(word)) == WHITE:
        none = Text("there is no {colour} rat", "没有{colour}色的老鼠")
        raise BadInput(none.format(colour=names.name("colour", WHITE)))
    return colour


def parse_mission(parts: list[str], names: Names) -> Mission:
    """Three different rats, in any order."""
    rats = [parse_rat(word, names) for word in parts]
    if len(rats) != MISSION_SIZE or len(set(rats)) != MISSION_SIZE:
        wrong = Text(
            "a mission names three different rats, not {text}",
            "任务应为三只不同的老鼠，而不是 {text}",
        )
        written = (names.name("colour", p).en if p in names.own.values() else p for p in parts)
        raise BadInput(wrong.format(text=quoted(" ".join(written))))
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
        "{text} 不是骰面；应写 1 至 {most} 的数字、箭头或船锚，如 3、(3)、3×",
    )
    raise BadInput(wrong.format(text=quoted(" ".join(parts)), most=MOST_FLOORS))


def face_text(face: Face) -> Text:
    """A face as `parse_face` reads it, in each language."""
    sign = str(face.floors) if face.kind == "number" else SPEC.name("sign", face.kind).zh
    return Text(str(face), (f"({sign})" if face.circled else sign) + "×" * face.crossed)


def use_text(die: Die, face: Face, rat: Rat, names: Names) -> Text:
    """A move as a record has it: `red 3`, or `white (11)x on blue`."""
    words = _OWN if die == rat else _AIMED
    return words.format(
        die=names.name("colour", die), face=face_text(face), rat=names.name("colour", rat)
    )


def action_text(action: Action, edition: Any = None) -> Text:
    """An action as `parse_action` reads it, in each language and in an owner's colours."""
    names = edition.numbers.glossary if edition else USUAL
    verb, *rest = str(action).split(" ")
    rest = [names.name("colour", word).zh if word in DICE else word for word in rest]
    match action:
        case actions.Roll(_, face):
            rest[1:] = [face_text(face).zh]
        case actions.Move(die, rat) if die != rat:
            rest[1] = _MOVES
    chinese = " ".join([SPEC.term("verb", verb).zh, *rest])
    return Text(names.written(action), chinese)


def _split(text: str, names: Names) -> list[str]:
    """An action's words, with its verb in English."""
    if not (plain := tidy(_CIRCLED_NUMBER.sub(r"(\g<0>)", text))).isascii():
        verbs = {name: verb for name, verb in _verbs().items() if name != verb}
        if name := max(filter(plain.startswith, verbs), key=len, default=None):
            return [verbs[name], *words(plain.removeprefix(name), names)]
    return words(text, names)


def _verbs() -> dict[str, str]:
    return spellings_of({verb: SPEC.in_chinese("verb", verb) for verb in VERBS})


def parse_action(text: str, edition: Any = None) -> Action:
    """The action that `str` writes as `text`, whether or not it is legal anywhere."""
    names = edition.numbers.glossary if edition else USUAL
    verb, *rest = (_split(text, names) if isinstance(text, str) else None) or [""]
    match verb if verb in VERBS else lookup(verb, Text("action", "动作"), _verbs()), *rest:
        case "mission", *rats:
            return actions.Deal(parse_mission(rats, names))
        case "sink", floors if re.fullmatch("[0-9]{1,3}", floors):
            return actions.Sink(int(floors))
        case "roll", die, *face:
            return actions.Roll(names.colour(die), parse_face(face))
        case "use", die:
            return actions.Move(names.colour(die), names.colour(die))
        case "use", die, rat:
            return actions.Move(names.colour(die), parse_rat(rat, names))
        case "cheese", value if re.fullmatch("[0-9]{1,3}", value):
            return actions.Cheese(int(value))
    wrong = Text(
        "{text} is not an action; write as in: use red, use white on blue, sink 6, cheese 2",
        "{text} 不是动作；写法如：用红、用白移动蓝、沉船 6、起司 2",
    )
    raise BadInput(wrong.format(text=quoted(text)))
