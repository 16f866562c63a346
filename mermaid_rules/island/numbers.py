"""The game's numbers: those of `components.toml`, with any that a house rule changes."""

from typing import NamedTuple, TypeVar

from attrs import frozen

from mermaid_rules.core import numbers as core
from mermaid_rules.core.document import Node
from mermaid_rules.core.numbers import by_count, by_name, copies, counts, number, pile, whole
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.pieces import SPEC, Card, Monster, Tide

V = TypeVar("V")

MOST_PLAYERS = 6
MOST_TIDES = 24


class Group(NamedTuple):
    """Treasure cards that are shuffled together and dealt over some columns."""

    columns: tuple[int, ...]
    cards: tuple[int, ...]


_columns = pile(1, 7, 28)
_cards = pile(1, 20, 40)


def _groups(node: Node) -> tuple[Group, ...]:
    groups = (group.table(("columns", "cards")) for group in node.items(1, 7))
    return tuple(sorted(Group(_columns(g["columns"]), _cards(g["cards"])) for g in groups))


@frozen(cache_hash=True, repr=False)
class Numbers(core.Numbers):
    """One field for each key of `components.toml`, which explains them, with its allowed range."""

    spec = SPEC

    players: tuple[int, ...] = number(counts(MOST_PLAYERS))
    rounds: int = number(whole(1, MOST_TIDES))
    columns: int = number(whole(1, 7))
    rows: int = number(whole(1, 4))
    hand: FrozenDict[Card, int] = number(copies(SPEC, "card", 8), partial=True)
    trek_steps: int = number(whole(1, 12))
    shared_cards: int = number(whole(0, 6))
    carry_limit: int = number(whole(0, 12))
    boat_size: int = number(whole(0, 40))
    tides: FrozenDict[Tide, int] = number(copies(SPEC, "tide", MOST_TIDES), partial=True)
    tide_columns: FrozenDict[Tide, int] = number(by_name(SPEC, "tide", whole(0, 7)), partial=True)
    dawn_value: int = number(whole(1, 21))
    moonlit_carry: int = number(whole(0, 6))
    armor_tide_roll: int = number(whole(0, 6))
    refill: FrozenDict[Tide, int] = number(
        by_name(SPEC, "tide", whole(0, 4), "shell", "fish"), partial=True
    )
    treasure: tuple[Group, ...] = number(_groups)
    reserve: tuple[int, ...] = number(_cards)
    monsters: FrozenDict[Monster, int] = number(copies(SPEC, "monster", 12), partial=True)
    ferocity: FrozenDict[Monster, int] = number(
        by_name(SPEC, "monster", whole(1, 20)), partial=True
    )
    die: int = number(whole(1, 20))
    monster_columns: FrozenDict[int, tuple[int, ...]] = number(
        by_count(MOST_PLAYERS, _columns), partial=True, spread=True
    )
    certificates: FrozenDict[int, int] = number(
        by_count(MOST_PLAYERS, whole(0, 99)), partial=True, spread=True
    )
    certificate_points: int = number(whole(0, 20))
    certificate_tiers: FrozenDict[int, int] = number(by_count(12, whole(1, 30)))
    bento_points: int = number(whole(0, 20))
    chiikawa_cards: int = number(whole(0, 6))
    hachiware_keeps: int = number(whole(0, 6))
    usagi_points: int = number(whole(0, 3))
    armor_roll: int = number(whole(0, 6))
    momonga_carry: int = number(whole(0, 6))
    momonga_loss: int = number(whole(0, 6))
    small_boat_size: int = number(whole(0, 40))
    prank_fest_cards: int = number(whole(0, 4))
    prank_fest_rounds: int = number(whole(0, 4))

    def impossibility(self) -> Text | None:
        return _impossibility(self)


def for_count(table: FrozenDict[int, V], players: int) -> V:
    """The entry for `players` in a table whose keys mean "up to so many players"."""
    return table[min(count for count in table if count >= players)]


def _impossibility(numbers: Numbers) -> Text | None:
    """Why no game can be set up with these numbers, if none can."""
    tides = sum(numbers.tides.values())
    if tides > MOST_TIDES:
        many = Text(
            "tides: {n} cards, but at most {most} are allowed", "tides：{n} 张，最多 {most} 张"
        )
        return many.format(n=tides, most=MOST_TIDES)
    if numbers.rounds > tides:
        return too_few_tides(numbers.rounds, tides)
    if not any(numbers.hand.values()):
        return Text("hand: a hand needs at least one card", "hand：手牌至少要有一张")
    dealt = sorted(column for group in numbers.treasure for column in group.columns)
    if dealt != list(range(1, numbers.columns + 1)):
        return Text(
            "treasure: the groups must name each column from 1 to {n} once",
            "treasure：各组必须恰好覆盖第 1 至 {n} 列",
        ).format(n=numbers.columns)
    for group in numbers.treasure:
        if len(group.cards) != (cells := len(group.columns) * numbers.rows):
            return Text(
                "treasure: columns {columns} have {cells} cells, but {n} cards",
                "treasure：第 {columns} 列共 {cells} 格，却有 {n} 张牌",
            ).format(columns=list(group.columns), cells=cells, n=len(group.cards))
    return next(filter(None, (_monster_trouble(numbers, n) for n in numbers.players)), None)


def too_few_tides(rounds: int, tides: int) -> Text:
    """Why a game cannot have so many rounds."""
    return Text(
        "rounds: {rounds} rounds need {rounds} tide cards, but the deck has {tides}",
        "rounds：{rounds} 轮需要 {rounds} 张潮汐卡，牌堆只有 {tides} 张",
    ).format(rounds=rounds, tides=tides)


def _monster_trouble(numbers: Numbers, players: int) -> Text | None:
    columns = for_count(numbers.monster_columns, players)
    for column in columns:
        if column > numbers.columns or columns.count(column) > numbers.rows:
            return Text(
                "monster_columns: column {column} has no room for {n} monsters",
                "monster_columns：第 {column} 列放不下 {n} 只海怪",
            ).format(column=column, n=columns.count(column))
    supplies = {
        "monsters": sum(numbers.monsters.values()),
        "certificates": for_count(numbers.certificates, players),
    }
    for key, supply in supplies.items():
        if supply < len(columns):
            return Text(
                "{key}: only {supply}, but {n} monsters are placed for {players} players",
                "{key}：只有 {supply} 张，而 {players} 人局要放 {n} 只海怪",
            ).format(key=key, supply=supply, n=len(columns), players=players)
    return None
