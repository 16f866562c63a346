"""The game's numbers: those of `components.toml`, with any that a house rule changes."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from attrs import field, fields, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import Table
from mermaid_rules.island.pieces import SPEC, Card, Monster, Tide

V = TypeVar("V")
Reader = Callable[[Node], Any]

MOST_PLAYERS = 6
MOST_TIDES = 24


class Group(NamedTuple):
    """Treasure cards that are shuffled together and dealt over some columns."""

    columns: tuple[int, ...]
    cards: tuple[int, ...]


def _whole(least: int, most: int) -> Reader:
    return lambda node: node.integer(least, most)


def _pile(least: int, most: int, longest: int) -> Reader:
    return lambda node: tuple(sorted(n.integer(least, most) for n in node.items(0, longest)))


def _by_name(kind: str, read: Reader, *only: str) -> Reader:
    def table(node: Node) -> Table[str, Any]:
        spellings = {
            s: name for s, name in SPEC.spellings(kind).items() if name in only or not only
        }
        entries = node.entries(lambda key: key.name(SPEC.name("kind", kind), spellings))
        return Table({name: read(entry) for name, entry in entries.items()})

    return table


def _by_count(most: int, read: Reader) -> Reader:
    def table(node: Node) -> Table[int, Any]:
        entries = node.entries(lambda key: key.integer(1, most))
        return Table({count: read(entries[count]) for count in sorted(entries)})

    return table


def _counts(node: Node) -> tuple[int, ...]:
    return tuple(sorted({count.integer(1, MOST_PLAYERS) for count in node.items(1, MOST_PLAYERS)}))


_columns = _pile(1, 7, 28)
_cards = _pile(1, 20, 40)


def _groups(node: Node) -> tuple[Group, ...]:
    groups = (group.table(("columns", "cards")) for group in node.items(1, 7))
    return tuple(sorted(Group(_columns(g["columns"]), _cards(g["cards"])) for g in groups))


def _number(read: Reader, *, partial: bool = False) -> Any:
    """A key's reader. A house rule gives only the entries that it changes of a `partial` table."""
    return field(metadata={"read": read, "partial": partial})


@frozen(cache_hash=True, repr=False)
class Numbers:
    """One field for each key of `components.toml`, which explains them, with its allowed range."""

    players: tuple[int, ...] = _number(_counts)
    rounds: int = _number(_whole(1, MOST_TIDES))
    columns: int = _number(_whole(1, 7))
    rows: int = _number(_whole(1, 4))
    hand: Table[Card, int] = _number(_by_name("card", _whole(0, 8)), partial=True)
    trek_steps: int = _number(_whole(1, 12))
    shared_cards: int = _number(_whole(0, 6))
    carry_limit: int = _number(_whole(0, 12))
    boat_size: int = _number(_whole(0, 40))
    tides: Table[Tide, int] = _number(_by_name("tide", _whole(0, MOST_TIDES)), partial=True)
    tide_columns: Table[Tide, int] = _number(_by_name("tide", _whole(0, 7)), partial=True)
    dawn_value: int = _number(_whole(1, 21))
    moonlit_carry: int = _number(_whole(0, 6))
    armor_tide_roll: int = _number(_whole(0, 6))
    refill: Table[Tide, int] = _number(
        _by_name("tide", _whole(0, 4), "shell", "fish"), partial=True
    )
    treasure: tuple[Group, ...] = _number(_groups)
    reserve: tuple[int, ...] = _number(_cards)
    monsters: Table[Monster, int] = _number(_by_name("monster", _whole(0, 12)), partial=True)
    ferocity: Table[Monster, int] = _number(_by_name("monster", _whole(1, 20)), partial=True)
    die: int = _number(_whole(1, 20))
    monster_columns: Table[int, tuple[int, ...]] = _number(
        _by_count(MOST_PLAYERS, _columns), partial=True
    )
    certificates: Table[int, int] = _number(_by_count(MOST_PLAYERS, _whole(0, 99)), partial=True)
    certificate_points: int = _number(_whole(0, 20))
    certificate_tiers: Table[int, int] = _number(_by_count(12, _whole(1, 30)))
    bento_points: int = _number(_whole(0, 20))
    chiikawa_cards: int = _number(_whole(0, 6))
    hachiware_keeps: int = _number(_whole(0, 6))
    usagi_points: int = _number(_whole(0, 3))
    armor_roll: int = _number(_whole(0, 6))
    momonga_carry: int = _number(_whole(0, 6))
    momonga_loss: int = _number(_whole(0, 6))
    small_boat_size: int = _number(_whole(0, 40))
    prank_fest_cards: int = _number(_whole(0, 4))
    prank_fest_rounds: int = _number(_whole(0, 4))

    def changes(self) -> dict[str, Any]:
        """The `[house]` table that gives these numbers: plain data, and empty for the book's."""
        changed = {}
        for key in fields(Numbers):
            ours, usual = getattr(self, key.name), getattr(standard_numbers(), key.name)
            if ours != usual and key.metadata["partial"]:
                changed[key.name] = _plain({k: v for k, v in ours.items() if usual.get(k) != v})
            elif ours != usual:
                changed[key.name] = _plain(ours)
        return changed

    def __repr__(self) -> str:
        return f"<Numbers {self.changes() or 'as in the book'}>"


def for_count(table: Table[int, V], players: int) -> V:
    """The entry for `players` in a table whose keys mean "up to so many players"."""
    return table[min(count for count in table if count >= players)]


@cache
def standard_numbers() -> Numbers:
    """The numbers as the book has them."""
    keys = fields(Numbers)
    entries = Node(SPEC.read("components"), "components.toml").table(key.name for key in keys)
    return Numbers(**{key.name: key.metadata["read"](entries[key.name]) for key in keys})


def read_numbers(node: Node, base: Numbers | None = None) -> Numbers:
    """The numbers of `base`, or the book's, changed by a user's `[house]` table."""
    base = base or standard_numbers()
    entries = node.table(optional=[key.name for key in fields(Numbers)])
    values = {}
    for key in fields(Numbers):
        values[key.name] = getattr(base, key.name)
        if key.name in entries:
            new = key.metadata["read"](entries[key.name])
            values[key.name] = Table(values[key.name] | new) if key.metadata["partial"] else new
    numbers = Numbers(**values)
    if cause := _impossibility(numbers):
        node.fail(cause)
    return numbers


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


def _plain(value: object) -> object:
    if isinstance(value, Group):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {str(key): _plain(entry) for key, entry in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
