"""The figures that go into the rules' texts, and the facts on which their clauses turn."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

from attrs import asdict

from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.core.wording import NONE, every, listed, span
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.effects import shipped_effects
from mermaid_rules.island.new_cards import DECKS
from mermaid_rules.island.numbers import Numbers, for_count

_TIMES: Final = Text("{name} ×{n}", "{name} ×{n}")
_PAIR: Final = Text("{name} {n}", "{name} {n}")
_HOW_MANY: Final = ("none", "one", "two", "three", "four")
_RAISED: Final = ("trek_steps", "carry_limit", "shared_cards", "theft_points", "boat_size", "die")
"""The numbers of which a rule asks how high a tide or a character can take them."""


def placeholders(edition: Edition) -> dict[str, object]:
    """Those that are not plain numbers. The hand, rounds and boat are as variants leave them."""
    numbers = edition.numbers
    figures: dict[str, object] = {}
    for key, value in asdict(numbers, recurse=False).items():
        if isinstance(value, Mapping) and key not in DECKS:
            figures |= {f"{key}.{name}": entry for name, entry in value.items()}
    in_hand = {card: edition.extremes(f"hand.{card}")[1] for card in numbers.resolution}
    cards = [numbers.glossary.name("card", card) for card, most in in_hand.items() if most]
    figures |= {f"in_hand.{card}": most for card, most in in_hand.items()}
    figures |= {"resolution": listed(cards), "card_kinds": len(cards)}
    for key, deck in DECKS.items():
        figures[key] = listed(
            numbers.glossary.name(deck.kind, card) for card in getattr(numbers, key)
        )
    return figures | _facts(edition) | _lists(edition) | shipped_effects(edition)


def _facts(edition: Edition) -> dict[str, object]:
    numbers = edition.numbers
    values = [*numbers.reserve, *(card for group in numbers.treasure for card in group.cards)]
    return {
        "rounds": edition.rounds,
        "boat_size": edition.boat_size,
        "usual_boat_size": numbers.boat_size,
        "solo": 1 in numbers.players,
        "party": max(numbers.players) > 1,
        "hands_differ": any(edition.hand_of(who) != edition.hand for who in numbers.new_characters),
        "floods": sum(numbers.tide_columns[tide] for tide in edition.tide_deck),
        "treasure_groups": sum(bool(group.cards) for group in numbers.treasure),
        "reserve_size": len(numbers.reserve),
        "dawn_reaches": max(values) >= edition.extremes("dawn_value")[0],
        "monsters_placed": any(for_count(numbers.monster_columns, n) for n in numbers.players),
        "tiers": len(numbers.certificate_tiers),
    } | {f"most.{number}": edition.extremes(number)[1] for number in _RAISED}


def _lists(edition: Edition) -> dict[str, object]:
    """Each names only what is in the edition."""
    numbers = edition.numbers
    party = [n for n in numbers.players if n > 1]
    return {
        "players.party": span(party) if party else NONE,
        "hand": _copies(numbers, "card", edition.hand),
        "tides": _copies(numbers, "tide", edition.tide_deck),
        "monsters": _copies(numbers, "monster", numbers.monsters.pile()),
        "tide_columns": _floods(numbers),
        "ferocity": listed(
            _PAIR.format(name=numbers.glossary.name("monster", monster), n=n)
            for monster, n in numbers.ferocity.items()
            if numbers.monsters[monster]
        ),
        "treasure": SEMICOLON.join(
            Text("{cards} in {columns}", "{columns}放 {cards}").format(
                cards=COMMA.join(group.cards), columns=_columns(group.columns)
            )
            for group in numbers.treasure
            if group.cards
        ),
        "reserve": every(
            [
                Text("{n} card{s} worth {value}", "{value} 分的 {n} 张").format(
                    value=value, n=n, s=_s(n)
                )
                for value, n in Counter(numbers.reserve).items()
            ]
        ),
        "monster_columns": _by_count(
            {n: _placed(for_count(numbers.monster_columns, n)) for n in numbers.players}
        ),
        "certificates": _by_count(
            {
                n: Text("{n} card{s}", "共 {n} 张").format(n=cards, s=_s(cards))
                for n in numbers.players
                if (cards := for_count(numbers.certificates, n))
            }
        ),
        "certificate_tiers": every(
            [
                Text(
                    "{points} point{s} for holding at least {n} certificate{ns}",
                    "满 {n} 张加 {points} 分",
                ).format(n=n, points=points, s=_s(points), ns=_s(n))
                for n, points in numbers.certificate_tiers.items()
            ]
        ),
    }


def _s(n: int) -> str:
    return "s" * (n != 1)


def _copies(numbers: Numbers, kind: str, pile: tuple[str, ...]) -> Text:
    return listed(
        _TIMES.format(name=numbers.glossary.name(kind, thing), n=pile.count(thing))
        for thing in numbers.glossary.ids(kind)
        if thing in pile
    )


def _columns(columns: tuple[int, ...]) -> Text:
    return Text("column{s} {columns}", "第 {columns} 列").format(
        columns=every(columns), s=_s(len(columns))
    )


def _floods(numbers: Numbers) -> Text:
    in_deck = {tide: n for tide, n in numbers.tide_columns.items() if numbers.tides[tide]}

    def flooding(n: int) -> Text:
        tides = [
            numbers.glossary.name("tide", tide) for tide, columns in in_deck.items() if columns == n
        ]
        words = Text("{n} column{s} for {tides}", "{tides}淹 {n} 列")
        words = words if n else Text("not at all for {tides}", "{tides}不涨潮")
        return words.format(n=n, s=_s(n), tides=every(tides))

    return SEMICOLON.join(map(flooding, sorted(set(in_deck.values()))))


def _placed(columns: Iterable[int]) -> Text:
    each = [
        Text("{many} in column {column}", "第 {column} 列放 {n} 只").format(
            many=_HOW_MANY[n], n=n, column=column
        )
        for column, n in Counter(columns).items()
    ]
    return every(each) if each else Text("no monster", "不放")


def _by_count(entries: Mapping[int, Text]) -> Text:
    """What holds for each player count that may sit down, said once for those that agree."""
    alike = {entry: [n for n in entries if entries[n] == entry] for entry in entries.values()}
    if len(alike) < 2:
        return listed(alike)
    return SEMICOLON.join(
        Text("with {counts} player{s}, {entry}", "{counts} 人时，{entry}").format(
            counts=span(counts), s=_s(counts[-1]), entry=entry
        )
        for entry, counts in alike.items()
    )
