"""Reads and writes an edition's own cards: `new_tides`, `new_characters` and `new_monsters`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from attrs import evolve, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.keys import KEYS
from mermaid_rules.core.names import fold, quoted, tidy
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.adjustments import ADJUSTABLE, adjust_table, read_adjust
from mermaid_rules.island.pieces import SPEC

ID: Final = "[a-z][a-z0-9_]{0,23}"
MOST_CARDS: Final = 12
LONGEST_NAME: Final = 60


@frozen
class NewCard:
    """A card of an edition's own. Its other figures are in the tables, with the shipped cards'.

    :meta private:
    """

    name: Text
    adjust: FrozenDict[str, int] = FrozenDict()


Cards: TypeAlias = FrozenDict[str, NewCard]


@frozen
class Deck:
    """A kind of card that an edition may add to."""

    kind: str
    figures: Mapping[str, tuple[str, int | None]]
    """A card's keys that are numbers: each with the table that keeps it, and any default."""
    adjusts: bool = True


DECKS: Final = {
    # Monsters are read first, since the other cards may adjust their ferocity.
    "new_monsters": Deck(
        "monster", {"copies": ("monsters", 1), "ferocity": ("ferocity", None)}, adjusts=False
    ),
    "new_tides": Deck("tide", {"copies": ("tides", 1), "floods": ("tide_columns", 0)}),
    "new_characters": Deck("character", {}),
}

_BAD_ID: Final = Text(
    "{id} cannot be an id: use up to 24 of a-z, 0-9 and _, starting with a letter, "
    "and put any other words in `name`",
    "{id} 不能用作代号：代号以字母开头，由小写字母、数字和下划线组成，至多 24 个字符，可用拼音；"
    "中文请写在“名称”里",
)
_BAD_NAME: Final = Text(
    "a name is one line of 1 to {n} characters", "名称须为一行文字，长 1 至 {n} 个字符"
).format(n=LONGEST_NAME)
_TOO_MANY: Final = Text("{n} cards, but at most {most} are allowed", "{n} 种，最多 {most} 种")
_TAKEN: Final = Text("{word} already names the {kind} {thing}", "{word} 已是{kind} {thing} 的名称")
_IN_CLAIMS: Final = Text(
    "{id} cannot be a monster's id, since claims already have the figure {figure}",
    "{id} 不能用作海怪的代号，因为断言里已有 {figure} 这个数",
)
_COUNTED: Final = ("hand", "action", "tide", "monster", "certificate", "dealt", "reserve")
"""Claims count each of these as they count a monster: `hand_cards`, like `shark_cards`."""
_RULE: Final = Text("rule", "规则")


def read_cards(
    node: Node, deck: Deck, known: Cards, names: Glossary, house_keys: tuple[str, ...]
) -> tuple[Cards, dict[str, dict[str, Node]]]:
    """The `known` cards with those in a table; and what the table says of each, key by key.

    A known card keeps whatever the table leaves out.
    """
    given = node.entries(_read_id)
    if (count := len({*known, *given})) > MOST_CARDS:
        node.fail(_TOO_MANY.format(n=count, most=MOST_CARDS))
    keys = ["name", *deck.figures, *["adjust"] * deck.adjusts]
    said = {card: entry.table((), keys, SPEC.key_names) for card, entry in given.items()}
    cards = dict(known)
    for card, entries in said.items():
        new = known.get(card) or NewCard(as_text(_plain_name(card, deck)))
        if "name" in entries:
            new = evolve(new, name=_read_name(entries["name"]))
        if "adjust" in entries:
            new = evolve(new, adjust=read_adjust(entries["adjust"], deck.kind, names, house_keys))
        cards[card] = new
    for card, entries in said.items():
        _refuse_clashes(card, cards, deck.kind, given[card], entries.get("name", given[card]))
    return FrozenDict(sorted(cards.items())), said


def card_table(card: NewCard, figures: Mapping[str, int]) -> dict[str, Any]:
    """The table that defines a card, with some of its figures."""
    adjust = {"adjust": adjust_table(card.adjust)} if card.adjust else {}
    return {"name": {"en": card.name.en, "zh": card.name.zh}, **figures, **adjust}


def card_in_chinese(table: Mapping[str, Any], names: Glossary) -> dict[str, Any]:
    """What `card_table` gave, with its keys in Chinese."""
    shown = dict(table)
    if isinstance(table.get("name"), Mapping):
        shown["name"] = {KEYS[language]: name for language, name in table["name"].items()}
    for key, amount in table.get("adjust", {}).items():
        if isinstance(amount, Mapping) and (kind := ADJUSTABLE[key].entries) != "count":
            shown["adjust"] = shown["adjust"] | {
                key: {names.called(kind, thing).zh: n for thing, n in amount.items()}
            }
    if "adjust" in shown:
        shown["adjust"] = {SPEC.term("number", k).zh: n for k, n in shown["adjust"].items()}
    return {SPEC.term("key", key).zh: value for key, value in shown.items()}


def _read_id(node: Node) -> str:
    card = re.sub("[- ]", "_", tidy(node.string()))
    if not re.fullmatch(ID, card):
        node.fail(_BAD_ID.format(id=quoted(node.value)))
    return card


def _plain_name(card: str, deck: Deck) -> str:
    words = card.replace("_", " ").strip()
    return words.title() if deck.kind == "character" else words


def _read_name(node: Node) -> Text:
    given = node.text()
    name = Text(given.en.strip(), given.zh.strip())
    for words in (name.en, name.zh):
        is_line = not any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in words)
        if len(words) > LONGEST_NAME or not is_line or not fold(words):
            node.fail(_BAD_NAME)
    return name


def _refuse_clashes(
    card: str, cards: Mapping[str, NewCard], kind: str, at: Node, named: Node
) -> None:
    """No word may stand for two cards of a kind, or for a card and a word of moves or claims."""
    if (rule := f"{kind}.{card}") in SPEC.rules and card not in SPEC.ids(kind):
        at.fail(_TAKEN.format(word=quoted(card), kind=_RULE, thing=rule))
    if kind == "monster":
        rival, _, bonus = card.rpartition("_")
        is_odds = bonus in ("armor", "tide", "both") and rival in (*SPEC.ids(kind), *cards)
        if is_odds or card in _COUNTED:
            figure = f"beats_{card}" if is_odds else f"{card}_cards"
            at.fail(_IN_CLAIMS.format(id=quoted(card), figure=figure))
    others = SPEC.extended({kind: {c: other.name for c, other in cards.items() if c != card}})
    taken = {
        fold(spelling): (each, thing)
        for each in ("card", "place", "word", kind)
        for spelling, thing in others.spellings(each).items()
    }
    name = cards[card].name
    for word, node in ((card, at), (name.en, named), (name.zh, named)):
        if fold(word) in taken:
            each, thing = taken[fold(word)]
            node.fail(
                _TAKEN.format(
                    word=quoted(word),
                    kind=SPEC.name("kind", each),
                    thing=Text(thing, others.name(each, thing).zh),
                )
            )
