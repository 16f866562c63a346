"""What is in the box, counted from an edition."""

from collections import Counter

from mermaid_rules.core.text import Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.workbench.publish.components import Component, Kind, assorted


def components(edition: Edition) -> list[Component]:
    """Enough of everything for any game of the edition, and nothing that it never uses."""
    numbers = edition.numbers
    names = getattr(numbers, "names", SPEC)
    seats = max(numbers.players)

    def kinds(kind: str, pile: tuple[str, ...]) -> list[Kind]:
        return [Kind(each, names.name(kind, each), pile.count(each)) for each in names.ids(kind)]

    dealt = [value for group in numbers.treasure for value in group.cards]
    values = Counter(sorted([*dealt, *numbers.reserve]))
    treasure = [Kind(str(value), worth(value), n) for value, n in values.items()]
    has_monsters = any(for_count(numbers.monster_columns, n) for n in numbers.players)
    monsters = numbers.monsters.pile() if has_monsters else ()
    can_subdue = has_monsters and "subdue" in edition.hand
    certificates = max(for_count(numbers.certificates, n) for n in numbers.players)
    rotates = edition.rulings.first_seat == "rotating" and seats > 1
    die = Text("Die with {n} faces", "{n} 面骰").format(n=numbers.die)
    characters = kinds("character", names.ids("character"))
    found = [
        Component("board", Text("Island board", "人鱼岛地图"), 1),
        assorted("action", Text("Action cards", "行动牌"), kinds("card", edition.hand * seats)),
        assorted("treasure", Text("Treasure cards", "宝物卡"), treasure),
        assorted("tide", Text("Tide cards", "潮汐卡"), kinds("tide", edition.tide_deck)),
        assorted("monster", Text("Monster cards", "海怪卡"), kinds("monster", monsters)),
        assorted("character", Text("Character cards", "角色卡"), characters),
        Component("certificate", Text("Certificates", "讨伐证"), certificates * can_subdue),
        Component("boat", Text("Boats", "小舟板"), seats),
        Component("pawn", Text("Pawns", "棋子"), seats),
        Component("tide_marker", Text("Tide marker", "潮水标记"), 1),
        Component("first_marker", Text("First-player marker", "起始玩家标记"), int(rotates)),
        Component("bento", Text("Bento tokens", "便当标记"), seats * _most_rests(edition)),
        Component("mark", Text("+1 marks", "+1 记号"), _most_marks(edition)),
        Component("die", die, int(can_subdue)),
    ]
    return [component for component in found if component.count]


def worth(value: int) -> Text:
    """What a treasure card of some value is called in a list."""
    return Text("{n} point{s}", "{n} 分").format(n=value, s="s" * (value != 1))


def _most_rounds(edition: Edition) -> int:
    waits = 1 in edition.numbers.players and edition.rulings.solo_length == "until_flood"
    return len(edition.tide_deck) if waits else edition.rounds


def _most_rests(edition: Edition) -> int:
    """No player rests more often than this."""
    cards, rounds = edition.hand.count("rest"), _most_rounds(edition)
    return min(cards, rounds) if edition.rulings.rest_card == "spent" or not cards else rounds


def _most_marks(edition: Edition) -> int:
    """No game needs more: a player earns one under a dawn or mischief tide, and Usagi by theft."""
    numbers, rounds = edition.numbers, _most_rounds(edition)
    seats = max(numbers.players)
    has_thefts = seats > 1 and "prank" in edition.hand
    tides = numbers.tides["dawn"] + numbers.tides["mischief"] * has_thefts
    return seats * min(tides, rounds) + numbers.usagi_points * rounds * has_thefts
