"""What is in the box, counted from an edition."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import SPEC, Card
from mermaid_rules.workbench.publish.components import Component, Kind, assorted

SHRIMP: Final = "shrimp"
_SHRIMP: Final = Text("sakura shrimp", "樱花虾")
_NAMED: Final = Text("{name} ({worth})", "{name}（{worth}）")


class Face(NamedTuple):
    """What is printed on a treasure card. A value that the book lacks has no name."""

    id: str
    value: int
    name: Text | None

    @property
    def listed(self) -> Text:
        points = worth(self.value)
        return _NAMED.format(name=self.name, worth=points) if self.name else points


class TreasureCard(NamedTuple):
    face: Face
    columns: tuple[int, ...]
    """Where it is dealt; nowhere, if it starts in the reserve."""


def components(edition: Edition) -> list[Component]:
    """Enough of everything for any game of the edition, and nothing that it never uses."""
    numbers = edition.numbers
    names = numbers.glossary
    seats = max(numbers.players)

    def kinds(kind: str, pile: tuple[str, ...]) -> list[Kind]:
        return [Kind(each, names.name(kind, each), pile.count(each)) for each in names.ids(kind)]

    faces = Counter(card.face for card in treasure_cards(edition))
    treasure = [Kind(face.id, face.listed, n) for face, n in faces.items()]
    has_monsters = any(for_count(numbers.monster_columns, n) for n in numbers.players)
    monsters = numbers.monsters.pile() if has_monsters else ()
    actions = tuple(card for card in numbers.hand for _ in range(_most_dealt(edition, card)))
    can_subdue = has_monsters and "subdue" in actions
    certificates = max(for_count(numbers.certificates, n) for n in numbers.players)
    rotates = edition.rulings.first_seat == "rotating" and seats > 1
    characters = kinds("character", names.ids("character"))
    found = [
        Component("board", Text("Island board", "人鱼岛地图"), 1),
        assorted("action", Text("Action cards", "行动牌"), kinds("card", actions)),
        assorted("treasure", Text("Treasure cards", "宝物卡"), treasure),
        assorted("tide", Text("Tide cards", "潮汐卡"), kinds("tide", edition.tide_deck)),
        assorted("monster", Text("Monster cards", "海怪卡"), kinds("monster", monsters)),
        assorted("character", Text("Character cards", "角色卡"), characters),
        Component("certificate", Text("Certificates", "讨伐证"), certificates * can_subdue),
        Component("boat", Text("Boats", "小舟板"), seats),
        Component("pawn", Text("Pawns", "棋子"), seats),
        Component("tide_marker", Text("Tide marker", "潮水标记"), 1),
        Component("first_marker", Text("First-player marker", "起始玩家标记"), int(rotates)),
        Component("bento", Text("Bento tokens", "便当标记"), _most_rests(edition)),
        Component("mark", Text("+1 marks", "+1 记号"), _most_marks(edition)),
        _dice(die_sizes(edition) if can_subdue else []),
    ]
    return [component for component in found if component.count]


def treasure_cards(edition: Edition) -> Iterator[TreasureCard]:
    """Every card, the lowest first. As in the book, one in four of those worth 2 is a shrimp."""
    piles = [*edition.numbers.treasure, ((), reserve(edition))]
    for value in sorted({value for _, cards in piles for value in cards}):
        id = str(value)
        usual = Face(id, value, SPEC.name("treasure", id) if id in SPEC.ids("treasure") else None)
        starts = (columns for columns, cards in piles for _ in range(cards.count(value)))
        for copy, columns in enumerate(starts, 1):
            is_shrimp = value == 2 and copy % 4 == 0
            yield TreasureCard(Face(SHRIMP, value, _SHRIMP) if is_shrimp else usual, columns)


def reserve(edition: Edition) -> tuple[int, ...]:
    """The treasure that is kept back; none, if no tide in the deck would bring any out."""
    numbers = edition.numbers
    is_used = any(numbers.tides[tide] and cells for tide, cells in numbers.refill.items())
    return numbers.reserve if is_used else ()


def worth(value: int) -> Text:
    """What a treasure card of some value is called in a list."""
    return Text("{n} point{s}", "{n} 分").format(n=value, s="s" * (value != 1))


def die_sizes(edition: Edition) -> list[int]:
    """The faces of each die that some character rolls under some tide."""
    return sorted({n for tide in set(edition.tide_deck) for n in _each(edition, "die", tide)})


def _dice(sizes: list[int]) -> Component:
    dice = [Kind(str(n), Text(f"{n} face{'s' * (n > 1)}", f"{n} 面"), 1) for n in sizes]
    if len(dice) != 1:
        return assorted("die", Text("Dice", "骰子"), dice)
    return Component("die", Text("Die with {faces}", "{faces}骰").format(faces=dice[0].name), 1)


def _most_rounds(edition: Edition) -> int:
    waits = 1 in edition.numbers.players and edition.rulings.solo_length == "until_flood"
    return len(edition.tide_deck) if waits else edition.rounds


def _for_a_party(edition: Edition, by_character: Iterable[int]) -> int:
    """The most that the largest party can need, of what each character needs so much of."""
    return sum(sorted(by_character, reverse=True)[: max(edition.numbers.players)])


def _each(edition: Edition, number: str, tide: str | None = None) -> list[int]:
    return [edition.adjusted(number, c, tide) for c in edition.numbers.glossary.ids("character")]


def _most_dealt(edition: Edition, card: Card) -> int:
    return _for_a_party(edition, _each(edition, f"hand.{card}"))


def _most_rests(edition: Edition) -> int:
    """No game has more rests than this."""
    rounds, is_spent = _most_rounds(edition), edition.rulings.rest_card == "spent"
    rests = (min(n, rounds) if is_spent or not n else rounds for n in _each(edition, "hand.rest"))
    return _for_a_party(edition, rests)


def _most_marks(edition: Edition) -> int:
    """No game needs more: a player earns one under a dawn or mischief tide, and others by theft."""
    seats = max(edition.numbers.players)
    has_thefts = seats > 1 and _most_dealt(edition, "prank") > 0
    by_round = [
        seats * (tide == "dawn" or (tide == "mischief" and has_thefts))
        + _for_a_party(edition, _each(edition, "theft_points", tide)) * has_thefts
        for tide in edition.tide_deck
    ]
    return sum(sorted(by_round, reverse=True)[: _most_rounds(edition)])
