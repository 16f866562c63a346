"""The game's numbers: those of `components.toml`, with any that a house rule changes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from attrs import evolve, field, fields, frozen

from mermaid_rules.core import numbers as core
from mermaid_rules.core.document import Node
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.numbers import by_count, by_name, copies, counts, number, order, pile, whole
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.core.ties import read_tie_break
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.adjustments import ADJUSTABLE, MOST_TIERS, SHIPPED, Adjustment, total
from mermaid_rules.island.new_cards import DECKS, NewCard, card_in_chinese, card_table, read_cards
from mermaid_rules.island.pieces import SPEC, Card, Character, Monster, Tide

V = TypeVar("V")
N = TypeVar("N", bound="Numbers")

MOST_PLAYERS = 6
MOST_TIDES = 24


class Group(NamedTuple):
    """Treasure cards that are shuffled together and dealt over some columns."""

    columns: tuple[int, ...]
    cards: tuple[int, ...]


_columns = pile(1, 7, 28)
_cards = pile(1, 20, 40)


def _groups(node: Node) -> tuple[Group, ...]:
    groups = (
        group.table(("columns", "cards"), chinese=SPEC.key_names) for group in node.items(1, 7)
    )
    return tuple(sorted(Group(_columns(g["columns"]), _cards(g["cards"])) for g in groups))


def _shipped_order() -> tuple[Card, ...]:
    return tuple(SPEC.read("components")["resolution"])


@frozen(cache_hash=True, repr=False, slots=False, getstate_setstate=True)
class Numbers(core.Numbers):
    """One field for each key of `components.toml`, which explains them, with its allowed range.

    The last three hold the cards that house rules add, by id.
    """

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
    certificate_tiers: FrozenDict[int, int] = number(by_count(MOST_TIERS, whole(1, 30)))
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
    resolution: tuple[Card, ...] = number(order(SPEC, "card"), factory=_shipped_order, kw_only=True)
    tie_break: tuple[str, ...] = number(read_tie_break, default=(), kw_only=True)
    new_tides: FrozenDict[Tide, NewCard] = field(factory=FrozenDict, kw_only=True)
    new_characters: FrozenDict[Character, NewCard] = field(factory=FrozenDict, kw_only=True)
    new_monsters: FrozenDict[Monster, NewCard] = field(factory=FrozenDict, kw_only=True)

    @classmethod
    def keys(cls) -> tuple[str, ...]:
        return (*super().keys(), *DECKS)

    def changed(self, house: Node) -> Self:
        entries = self.house_entries(house)
        numbers = self
        others = {key: node.value for key, node in entries.items() if key not in DECKS}
        for key in DECKS:
            if key in entries:
                numbers, stated = _with_cards(numbers, key, entries)
                others |= stated
        written = {key: as_text(node.path[-1]).zh for key, node in entries.items()}
        others = {written.get(key, key): value for key, value in others.items()}
        return core.Numbers.changed(numbers, evolve(house, value=others))

    def stated_in_chinese(self, key: str, value: Any) -> Any:
        """:meta private:"""
        if key in DECKS:
            return {card: card_in_chinese(table, self.glossary) for card, table in value.items()}
        if key == "treasure":
            return [{SPEC.term("key", k).zh: v for k, v in group.items()} for group in value]
        return super().stated_in_chinese(key, value)

    def as_table(self) -> dict[str, Any]:
        cards = {k: {c: card_table(new, {}) for c, new in getattr(self, k).items()} for k in DECKS}
        return super().as_table() | cards

    def changes(self) -> dict[str, Any]:
        """Each new card is given whole, and so is left out of the tables."""
        changed = super().changes()
        for key, deck in DECKS.items():
            tables = {figure: table for figure, (table, _) in deck.figures.items()}
            for card, new in getattr(self, key).items():
                figures = {figure: changed[table].pop(card) for figure, table in tables.items()}
                changed.setdefault(key, {})[card] = card_table(new, figures)
            changed = {k: v for k, v in changed.items() if v or k not in tables.values()}
        return changed

    def impossibility(self) -> Text | None:
        return _impossibility(self) or _character_trouble(self)

    @cached_property
    def glossary(self) -> Glossary:
        """:meta private:"""
        new = {
            deck.kind: {card: new.name for card, new in cards.items()}
            for key, deck in DECKS.items()
            if (cards := getattr(self, key))
        }
        return self.spec.extended(new) if new else self.spec

    @property
    def new_rules(self) -> Mapping[str, bool]:
        """:meta private:"""
        return {f"{kind}.{card}": bool(new.adjust) for kind, card, new in _adjusters(self)}

    @cached_property
    def adjustments(self) -> FrozenDict[str, tuple[Adjustment, ...]]:
        """Each number that cards may adjust, with those that do. Characters come before tides.

        :meta private:
        """
        every = sorted((each for each in _adjustments(self) if each.amount), key=lambda a: a.kind)
        return FrozenDict({n: tuple(a for a in every if a.number == n) for n in self.unadjusted})

    @cached_property
    def lowered(self) -> tuple[str, ...]:
        """The numbers that some card lowers.

        :meta private:
        """
        return tuple(n for n, every in self.adjustments.items() if any(a.amount < 0 for a in every))

    @cached_property
    def tide_adjustments(self) -> FrozenDict[Tide, FrozenDict[str, int]]:
        """What each tide adds to each number, for everyone in its round.

        :meta private:
        """
        return _by_card(self, "tide")

    @cached_property
    def character_adjustments(self) -> FrozenDict[Character, FrozenDict[str, int]]:
        """What each character adds to each number, for its player.

        :meta private:
        """
        return _by_card(self, "character")

    @cached_property
    def unadjusted(self) -> FrozenDict[str, int]:
        """Each number that cards may adjust, before any card or variant does.

        :meta private:
        """
        usual: dict[str, int] = {}
        for key, about in ADJUSTABLE.items():
            value: Any = getattr(self, key) if hasattr(fields(Numbers), key) else 0
            usual |= {f"{key}.{k}": v for k, v in value.items()} if about.entries else {key: value}
        return FrozenDict(usual)

    @cached_property
    def worths(self) -> FrozenDict[Character | None, "Worths"]:
        """What each new character scores for certificates and bentos; and under `None`, any other.

        :meta private:
        """
        return FrozenDict({who: _worths(self, who) for who in (None, *self.new_characters)})


class Worths(NamedTuple):
    """The points for a certificate, for holding so many, and for a bento.

    :meta private:
    """

    certificate: int
    tiers: tuple[tuple[int, int], ...]
    bento: int


def _worths(numbers: Numbers, character: Character | None) -> Worths:
    def own(key: str) -> int:
        return total(numbers.unadjusted[key], numbers.adjustments[key], character, None)

    tiers = tuple((n, own(f"certificate_tiers.{n}")) for n in numbers.certificate_tiers)
    return Worths(own("certificate_points"), tiers, own("bento_points"))


def _with_cards(numbers: N, key: str, house: Mapping[str, Node]) -> tuple[N, dict[str, Any]]:
    """These numbers with the cards under one key of a `[house]` table.

    Also what that table says of their kind elsewhere. A list of every card leaves out no card that
    is defined beside it, so it comes back as a table.
    """
    deck, known = DECKS[key], getattr(numbers, key)
    cards, said = read_cards(house[key], deck, known, numbers.glossary, numbers.keys())
    defined: dict[str, Any] = {key: cards}
    numbers = evolve(numbers, **defined)
    tables: dict[str, Any] = {}
    stated = {}
    for figure, (table, default) in deck.figures.items():
        read, values = numbers.reader(table), dict(getattr(numbers, table))
        given = read(house[table], numbers.glossary) if table in house else {}
        if table in house and not isinstance(house[table].value, Mapping):
            given = stated[table] = {card: n for card, n in given.items() if n or card not in said}
        for card, entries in said.items():
            if figure in entries:
                values[card] = read.entry(entries[figure])
            elif card not in values:
                if default is None and card not in given:
                    evolve(house[key], path=(*house[key].path, card)).require(
                        entries, [figure], SPEC.key_names
                    )
                values[card] = given.get(card, default)
        tables[table] = FrozenDict({card: values[card] for card in numbers.glossary.ids(deck.kind)})
    return evolve(numbers, **tables), stated


def _adjusters(numbers: Numbers) -> Iterator[tuple[str, str, NewCard]]:
    yield from (("tide", card, new) for card, new in numbers.new_tides.items())
    yield from (("character", card, new) for card, new in numbers.new_characters.items())


def _adjustments(numbers: Numbers) -> Iterator[Adjustment]:
    for kind, card, adjusted, key, rule in SHIPPED:
        yield Adjustment(kind, card, adjusted, getattr(numbers, key), rule, False)
    for kind, card, new in _adjusters(numbers):
        for key, amount in new.adjust.items():
            for each in [f"{key}.{m}" for m in numbers.ferocity] if key == "ferocity" else [key]:
                yield Adjustment(kind, card, each, amount, f"{kind}.{card}", True)


def _by_card(numbers: Numbers, kind: str) -> FrozenDict[str, FrozenDict[str, int]]:
    own = [each for every in numbers.adjustments.values() for each in every if each.kind == kind]
    return FrozenDict(
        {
            card: FrozenDict({each.number: each.amount for each in own if each.card == card})
            for card in numbers.glossary.ids(kind)
        }
    )


def _character_trouble(numbers: Numbers) -> Text | None:
    for character, new in numbers.new_characters.items():
        for key in new.adjust:
            if key != "ferocity" and key not in numbers.unadjusted:
                return Text(
                    "new_characters, {who}: certificate_tiers has no tier at {n} to adjust",
                    "新角色，{who}：讨伐证阶梯奖励没有 {n} 张这一档，无法调整",
                ).format(who=character, n=key.partition(".")[2])
        if all(n + new.adjust.get(f"hand.{card}", 0) <= 0 for card, n in numbers.hand.items()):
            return Text(
                "new_characters, {who}: a hand needs at least one card",
                "新角色，{who}：手牌至少要有一张",
            ).format(who=character)
    return None


def for_count(table: FrozenDict[int, V], players: int) -> V:
    """The entry for `players` in a table whose keys mean "up to so many players"."""
    return table[min(count for count in table if count >= players)]


def _impossibility(numbers: Numbers) -> Text | None:
    """Why no game can be set up with these numbers, if none can."""
    tides = sum(numbers.tides.values())
    if tides > MOST_TIDES:
        many = Text(
            "tides: {n} cards, but at most {most} are allowed", "潮汐卡张数：{n} 张，最多 {most} 张"
        )
        return many.format(n=tides, most=MOST_TIDES)
    if numbers.rounds > tides:
        return too_few_tides(numbers.rounds, tides)
    if not any(numbers.hand.values()):
        return Text("hand: a hand needs at least one card", "手牌至少要有一张")
    dealt = sorted(column for group in numbers.treasure for column in group.columns)
    if dealt != list(range(1, numbers.columns + 1)):
        return Text(
            "treasure: the groups must name each column from 1 to {n} once",
            "宝物分布：各组必须恰好覆盖第 1 至 {n} 列",
        ).format(n=numbers.columns)
    for group in numbers.treasure:
        if len(group.cards) != (cells := len(group.columns) * numbers.rows):
            return Text(
                "treasure: columns {columns} have {cells} cells, but {n} cards",
                "宝物分布：第 {columns} 列共 {cells} 格，却有 {n} 张牌",
            ).format(columns=list(group.columns), cells=cells, n=len(group.cards))
    return next(filter(None, (_monster_trouble(numbers, n) for n in numbers.players)), None)


def too_few_tides(rounds: int, tides: int) -> Text:
    """Why a game cannot have so many rounds."""
    return Text(
        "rounds: {rounds} rounds need {rounds} tide cards, but the deck has {tides}",
        "轮数：{rounds} 轮需要 {rounds} 张潮汐卡，牌堆只有 {tides} 张",
    ).format(rounds=rounds, tides=tides)


def _monster_trouble(numbers: Numbers, players: int) -> Text | None:
    columns = for_count(numbers.monster_columns, players)
    for column in columns:
        if column > numbers.columns or columns.count(column) > numbers.rows:
            return Text(
                "monster_columns: column {column} has no room for {n} monsters",
                "海怪所在列：第 {column} 列放不下 {n} 只海怪",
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
            ).format(key=SPEC.term("number", key), supply=supply, n=len(columns), players=players)
    return None
