"""Reads places, cards, seats and actions from text, however it was typed; and writes them."""

import re

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import lookup, quoted, spellings_of, tidy
from mermaid_rules.core.state import Action, Seat
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.island import actions
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import DOCK, SPEC, Place, Treasure

_VERBS = (
    *("deal", "monster", "tide", "refill", "roll", "commit", "recover", "decline"),
    *("move", "jump", "give", "take", "drop", "keep", "lose"),
)


def words(text: str) -> list[str]:
    """The words of a move, tidied. `2 - 1` and `2 + 1` are one word each."""
    return re.sub(r" ?([-+]) ?", r"\1", tidy(text)).split()


def parse_number(word: str) -> int:
    """A small whole number."""
    if not re.fullmatch("[0-9]{1,3}", word):
        raise BadInput(Text("{word} is not a number", "{word} 不是数字").format(word=quoted(word)))
    return int(word)


def parse_place(word: str) -> Place:
    """`dock` or `column-row`. Whether the board has such a cell is for the rules to say."""
    if cell := re.fullmatch("([1-9][0-9]?)-([1-9][0-9]?)", word):
        return Place(int(cell[1]), int(cell[2]))
    if re.search("[0-9]", word):
        wrong = Text(
            "{word} is not a cell; write column-row, as in 2-1",
            "{word} 不是格子；应写成 2-1 这样的“列-行”",
        )
        raise BadInput(wrong.format(word=quoted(word)))
    SPEC.find("place", word)
    return DOCK


def parse_treasure(word: str) -> Treasure:
    """A card's value or name, then `+` and its marks if it has any."""
    name, plus, marks = word.partition("+")
    value = name if name.isdigit() else SPEC.find("treasure", name)
    return Treasure(parse_number(value), parse_number(marks) if plus else 0)


def parse_seat(word: str) -> Seat:
    """A seat's letter."""
    if not re.fullmatch("[a-f]", word):
        wrong = Text("{word} is not a seat; seats are A to F", "{word} 不是座位；座位是 A 至 F")
        raise BadInput(wrong.format(word=quoted(word)))
    return ord(word) - ord("a")


def place_text(place: Place) -> Text:
    """`2-1`, or the dock."""
    return SPEC.name("place", "dock") if place == DOCK else as_text(place)


def action_text(action: Action, edition: Edition | None = None) -> Text:
    """An action as `parse_action` reads it, in each language."""
    names = edition.numbers.glossary if edition else SPEC
    verb, *rest = str(action).split(" ")
    match action:
        case actions.Lurk(monster, place):
            rest = [names.called("monster", monster).zh, place_text(place).zh]
        case actions.Flip(tide):
            rest = [names.called("tide", tide).zh]
        case actions.Commit(card) | actions.Recover(card):
            rest = [SPEC.called("card", card).zh]
        case actions.Move(place, via_dock):
            verb, rest = "via_dock" if via_dock else verb, [place_text(place).zh]
    named = SPEC.term("verb", verb).zh
    gap = " " if rest and str(rest[0])[:1].isascii() else ""
    return Text(str(action), named + gap + " ".join(rest))


def _split(text: str) -> list[str]:
    """An action's words, with its verb in English. Chinese needs no spaces."""
    plain = tidy(text)
    if not plain.isascii():
        verbs = {name: verb for verb in [*_VERBS, "via_dock"] for name in _names_of(verb)}
        if name := max(filter(plain.startswith, verbs), key=len, default=None):
            rest = re.sub("(?<=[^ 0-9+-])(?=[0-9]+ ?- ?[0-9]+$)", " ", plain.removeprefix(name))
            plain = f"{verbs[name].replace('via_', 'move ')} {rest}"
    return words(plain)


def _names_of(verb: str) -> tuple[str, ...]:
    return SPEC.in_chinese("verb", verb)


def parse_action(text: str, edition: Edition | None = None) -> Action:
    """The action that `str` writes as `text`, whether or not it is legal anywhere."""
    names = edition.numbers.glossary if edition else SPEC
    verb, *rest = (_split(text) if isinstance(text, str) else None) or [""]
    if verb not in _VERBS:
        verb = lookup(verb, Text("action", "动作"), spellings_of({v: _names_of(v) for v in _VERBS}))
    match verb, *rest:
        case "deal", value:
            return actions.Deal(parse_number(value))
        case "monster", *name, place if name:
            return actions.Lurk(names.find("monster", " ".join(name)), parse_place(place))
        case "tide", *name:
            return actions.Flip(names.find("tide", " ".join(name)))
        case "refill", value:
            return actions.Draw(parse_number(value))
        case "roll", pips:
            return actions.Roll(parse_number(pips))
        case "commit", card:
            return actions.Commit(SPEC.find("card", card))
        case "recover", card:
            return actions.Recover(SPEC.find("card", card))
        case ("decline",):
            return actions.Decline()
        case "move", place:
            return actions.Move(parse_place(place))
        case "move", via, place if parse_place(via) == DOCK:
            return actions.Move(parse_place(place), via_dock=True)
        case "jump", seat:
            return actions.Jump(parse_seat(seat))
        case "give", *name if name:
            return actions.Give(parse_treasure(" ".join(name)))
        case "take", *name if name:
            return actions.Take(parse_treasure(" ".join(name)))
        case "drop", *name if name:
            return actions.Drop(parse_treasure(" ".join(name)))
        case ("keep",):
            return actions.Keep()
        case "lose", *name if name:
            return actions.Lose(parse_treasure(" ".join(name)))
    wrong = Text("{text} has too many or too few words", "{text} 的词数不对")
    raise BadInput(wrong.format(text=quoted(text)))
