"""The figures that go into the rules' texts, and the facts on which their clauses turn."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

from attrs import asdict

from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.core.wording import NONE, every, listed, span
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import Numbers, for_count
from mermaid_rules.island.pieces import SPEC

_TIMES: Final = Text("{name} ×{n}", "{name} ×{n}")
_PAIR: Final = Text("{name} {n}", "{name} {n}")
_HOW_MANY: Final = ("none", "one", "two", "three", "four")


def placeholders(edition: Edition) -> dict[str, object]:
    """Those that are not plain numbers. The hand, rounds and boat are as variants leave them."""
    numbers = edition.numbers
    figures: dict[str, object] = {}
    for key, value in asdict(numbers, recurse=False).items():
        if isinstance(value, Mapping):
            figures |= {f"{key}.{name}": entry for name, entry in value.items()}
    return figures | _facts(edition) | _lists(edition)


def _facts(edition: Edition) -> dict[str, object]:
    numbers = edition.numbers
    values = [*numbers.reserve, *(card for group in numbers.treasure for card in group.cards)]
    return {
        "rounds": edition.rounds,
        "boat_size": edition.boat_size,
        "usual_boat_size": numbers.boat_size,
        "solo": 1 in numbers.players,
        "party": max(numbers.players) > 1,
        "card_kinds": len(set(edition.hand)),
        "floods": sum(numbers.tide_columns[tide] for tide in edition.tide_deck),
        "treasure_groups": sum(bool(group.cards) for group in numbers.treasure),
        "reserve_size": len(numbers.reserve),
        "dawn_reaches": max(values) >= numbers.dawn_value,
        "monsters_placed": any(for_count(numbers.monster_columns, n) for n in numbers.players),
        "tiers": len(numbers.certificate_tiers),
        "sharing": bool(numbers.shared_cards or numbers.chiikawa_cards),
        "most.trek_steps": numbers.trek_steps,
        "most.carry_limit": numbers.momonga_carry or numbers.moonlit_carry,
    } | {f"in_hand.{card}": edition.hand.count(card) for card in SPEC.ids("card")}


def _lists(edition: Edition) -> dict[str, object]:
    """Each names only what is in the edition."""
    numbers = edition.numbers
    party = [n for n in numbers.players if n > 1]
    order = ("rest", "trek", "prank", "subdue", "gather")
    return {
        "players.party": span(party) if party else NONE,
        "hand": _copies(numbers, "card", edition.hand),
        "tides": _copies(numbers, "tide", edition.tide_deck),
        "monsters": _copies(numbers, "monster", numbers.monsters.pile()),
        "resolution": listed(SPEC.name("card", card) for card in order if card in edition.hand),
        "tide_columns": _floods(numbers),
        "ferocity": listed(
            _PAIR.format(name=SPEC.name("monster", monster), n=n)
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
        _TIMES.format(name=SPEC.name(kind, thing), n=pile.count(thing))
        for thing in SPEC.ids(kind)
        if thing in pile
    )


def _columns(columns: tuple[int, ...]) -> Text:
    return Text("column{s} {columns}", "第 {columns} 列").format(
        columns=every(columns), s=_s(len(columns))
    )


def _floods(numbers: Numbers) -> Text:
    in_deck = {tide: n for tide, n in numbers.tide_columns.items() if numbers.tides[tide]}

    def flooding(n: int) -> Text:
        tides = [SPEC.name("tide", tide) for tide, columns in in_deck.items() if columns == n]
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
    return every(each) if each else Text("none", "不放")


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
