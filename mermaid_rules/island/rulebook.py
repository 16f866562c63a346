"""The figures that go into the rules' texts."""

from collections import Counter
from collections.abc import Mapping

from attrs import asdict

from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.core.wording import NONE, listed
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import SPEC

_TIMES = Text("{name} ×{n}", "{name} ×{n}")
_PAIR = Text("{name} {n}", "{name} {n}")


def placeholders(edition: Edition) -> dict[str, object]:
    """Those that are not plain numbers. The hand, rounds and boat are as variants leave them."""
    numbers = edition.numbers
    figures: dict[str, object] = {}
    for key, value in asdict(numbers, recurse=False).items():
        if isinstance(value, Mapping):
            figures |= {f"{key}.{name}": entry for name, entry in value.items()}
    in_deck = {tide: n for tide, n in numbers.tide_columns.items() if numbers.tides[tide]}
    return figures | {
        "rounds": edition.rounds,
        "boat_size": edition.boat_size,
        "hand": _copies("card", edition.hand),
        "tides": _copies("tide", edition.tide_deck),
        "monsters": _copies("monster", numbers.monsters.pile()),
        "tide_columns": SEMICOLON.join(
            Text("{n} for {tides}", "{tides}淹 {n} 列").format(
                n=columns,
                tides=COMMA.join(SPEC.name("tide", t) for t, n in in_deck.items() if n == columns),
            )
            for columns in sorted(set(in_deck.values()))
        ),
        "ferocity": COMMA.join(
            _PAIR.format(name=SPEC.name("monster", monster), n=n)
            for monster, n in numbers.ferocity.items()
        ),
        "treasure": SEMICOLON.join(
            Text("{cards} in {columns}", "{columns}为 {cards}").format(
                cards=COMMA.join(group.cards), columns=_columns(group.columns)
            )
            for group in numbers.treasure
        ),
        "reserve": listed(
            Text("{n} worth {value}", "{value} 分的 {n} 张").format(value=value, n=n)
            for value, n in Counter(numbers.reserve).items()
        ),
        "monster_columns": _by_count({n: _columns(c) for n, c in numbers.monster_columns.items()}),
        "certificates": _by_count(
            {n: Text(str(cards), f"备 {cards} 张") for n, cards in numbers.certificates.items()}
        ),
        "certificate_tiers": listed(
            Text("+{points} on reaching {n}", "满 {n} 张加 {points} 分").format(n=n, points=points)
            for n, points in numbers.certificate_tiers.items()
        ),
    }


def _copies(kind: str, pile: tuple[str, ...]) -> Text:
    return listed(
        _TIMES.format(name=SPEC.name(kind, thing), n=pile.count(thing))
        for thing in SPEC.ids(kind)
        if thing in pile
    )


def _columns(columns: tuple[int, ...]) -> Text:
    if not columns:
        return NONE
    return Text("column{s} {columns}", "第 {columns} 列").format(
        columns=COMMA.join(columns), s="s" * (len(columns) > 1)
    )


def _by_count(table: Mapping[int, Text]) -> Text:
    return SEMICOLON.join(
        Text("{entry} for up to {n} player{s}", "至多 {n} 人时，{entry}").format(
            n=n, entry=table[n], s="s" * (n > 1)
        )
        for n in sorted(table)
    )
