"""The numbers that a tide may adjust for a round, or a character for one player.

`ADJUSTABLE` lists them, each with its range and its meaning. An entry of a table has a key of its
own, such as `ferocity.shark`, `hand.trek` or `certificate_tiers.3`.

| number | by a tide too | it is |
|---|---|---|
| `trek_steps`, `carry_limit`, `die`, `ferocity.*` | yes | as in `components.toml` |
| `shared_cards` | yes | what this player takes back in a neighbour's rest |
| `roll_bonus` | yes | added to a roll; usually 0 |
| `wash_loss` | yes | cards lost in a wash beyond half the load; usually 0. The otter loses none |
| `theft_points` | yes | points for a theft, paid as `usagi_bonus` rules; usually 0 |
| `bento_points`, `certificate_points` | yes | a tide's amount stays with what is earned under it |
| `boat_size`, `hand.*`, `dawn_value`, `certificate_tiers.*` | no | as in `components.toml` |
| `drops_avoided` | no | a player's `keeps` at the start; usually 0 |

What to ask:

- `edition.adjusted(number, character, tide)` is a number's value; either card may be `None`. The
  amounts add up, and the sum is kept in the range. Only the shipped cards' sum may pass its top.
  `edition.extremes(number)` is the least and the most that any character gets under any tide, and
  `edition.hand_of(character)` is a starting hand.
- `numbers.tide_adjustments[tide]` and `numbers.character_adjustments[character]` give each card's
  amounts by number, without zeros. They cover the moonlit and armor tides, Hachiware, Usagi, Armor
  and Momonga. Chiikawa, whose ability turns on a ruling, and the otter have rules of their own.
- `numbers.adjustments[number]` is the same by number, as `Adjustment`s, each with its rule's id.
- `numbers.new_tides`, `new_characters` and `new_monsters` hold an edition's own cards, sorted by
  id, and `numbers.glossary` knows them. Their copies, floods and ferocity are in the usual tables.
- `numbers.new_rules` has a rule for each new tide and character: `tide.fog`, `character.crane`.
  `numbers.rule_ids` is every rule of the edition, and `numbers.told_rules` those that an event may
  name, which leaves out a new card that adjusts nothing. Any game's `Numbers` has these three.

Events: where a card makes a difference to a player, `Applied(rule, seat)` is told, beside the event
that it bears on. For `theft_points` under `usagi_bonus = "card"` it is `Marked`, as for Usagi. A
hand is told at set-up, and a character's points each time that a bento or certificate is earned.
`Applied` does not say which of a card's numbers it was. `rules/cards.py` has the code.

State: `Player.bento_extra` and `Player.certificate_extra` are what tides have added to the worth of
a player's bentos and certificates. They may be negative, and count in `score.bento` and
`score.certificates`. Both stay 0 unless a tide adjusts `bento_points` or `certificate_points`.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Final, NamedTuple

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.pieces import SPEC

MOST_TIERS: Final = 12


@frozen
class Adjustable:
    """A number that cards may adjust, and the range in which it stays."""

    least: int
    most: int
    means: Text
    """A noun phrase. In that of a table, `{entry}` is a thing's name or a tier's count."""
    by_tide: bool = True
    entries: str = ""
    """In a table, the kind of thing that its keys name, or `"count"`."""


ADJUSTABLE: Final[Mapping[str, Adjustable]] = {
    "trek_steps": Adjustable(1, 12, Text("the most steps in a trek", "跋涉的步数上限")),
    "carry_limit": Adjustable(0, 12, Text("the carry limit", "携带上限")),
    "shared_cards": Adjustable(
        0, 6, Text("the cards taken back in a neighbour's rest", "同格玩家休整时可收回的牌数")
    ),
    "die": Adjustable(1, 20, Text("the faces of the die", "骰子的面数")),
    "roll_bonus": Adjustable(-12, 12, Text("the roll in a subdue", "讨伐的掷骰结果")),
    "ferocity": Adjustable(
        1, 20, Text("the ferocity of the {entry}", "{entry}的凶暴度"), entries="monster"
    ),
    "wash_loss": Adjustable(-24, 24, Text("the cards lost in a wash", "被冲走时失去的宝物张数")),
    "theft_points": Adjustable(0, 6, Text("the points for a theft", "每次抢到宝物的加分")),
    "bento_points": Adjustable(0, 20, Text("the points for a bento", "每个便当的分数")),
    "certificate_points": Adjustable(
        0, 20, Text("the points for a certificate", "每张讨伐证的分数")
    ),
    "certificate_tiers": Adjustable(
        0,
        30,
        Text("the bonus for {entry} certificates", "满 {entry} 张讨伐证的加分"),
        by_tide=False,
        entries="count",
    ),
    "boat_size": Adjustable(
        0, 40, Text("the cards that the boat holds", "小舟的容量"), by_tide=False
    ),
    "hand": Adjustable(
        0,
        8,
        Text("the {entry} cards in the starting hand", "起始手牌中{entry}的张数"),
        by_tide=False,
        entries="card",
    ),
    "dawn_value": Adjustable(
        1, 21, Text("the least value that dawn marks", "晓光加记号所需的最低面值"), by_tide=False
    ),
    "drops_avoided": Adjustable(
        0, 6, Text("the drops that may be avoided in a game", "每局可免于掉落的次数"), by_tide=False
    ),
}


class Adjustment(NamedTuple):
    """What one card adds to one number, and under which rule."""

    kind: str
    """`"character"` or `"tide"`."""
    card: str
    number: str
    amount: int
    rule: str
    is_new: bool
    """Whether the card is one that house rules add."""

    def holds(self, character: str | None, tide: str | None) -> bool:
        """Whether it bears on this character under this tide."""
        return (character if self.kind == "character" else tide) == self.card


def total(
    usual: int, every: tuple[Adjustment, ...], character: str | None, tide: str | None
) -> int:
    """A number with those of its adjustments that hold. No new card takes it out of its range."""
    value = shipped = usual
    span = None
    for each in every:
        amount = each.amount if each.holds(character, tide) else 0
        value += amount
        if each.is_new:
            span = adjustable(each.number)
        else:
            shipped += amount
    return max(span.least, min(value, max(span.most, shipped))) if span else value


SHIPPED: Final = (
    ("character", "hachiware", "drops_avoided", "hachiware_keeps", "character.hachiware"),
    ("character", "usagi", "theft_points", "usagi_points", "character.usagi"),
    ("character", "armor", "roll_bonus", "armor_roll", "character.armor"),
    ("character", "momonga", "carry_limit", "momonga_carry", "character.momonga_carry"),
    ("character", "momonga", "wash_loss", "momonga_loss", "character.momonga_wash"),
    ("tide", "moonlit", "carry_limit", "moonlit_carry", "tide.moonlit"),
    ("tide", "armor", "roll_bonus", "armor_tide_roll", "tide.armor"),
)
"""The shipped cards' adjustments, each with the key of `components.toml` that has its amount."""

_INSTEAD: Final = {key: number for _, _, number, key, _ in SHIPPED} | {
    "chiikawa_cards": "shared_cards",
    "small_boat_size": "boat_size",
    "prank_fest_cards": "hand",
}
_NUMBER: Final = Text("number", "数值")
_ANOTHERS: Final = Text(
    "{key} belongs to one card or variant; adjust {number} instead",
    "{key} 只属于某张牌或某个变体；请改为调整 {number}",
)
_FLOODS: Final = Text(
    "tide_columns cannot be adjusted; write floods = N beside adjust",
    "淹没列数不能调整；请把它写在“调整”之外，如 淹没列数 = 1",
)
_FIXED: Final = Text(
    "{key} cannot differ by round or by player, so set it under [house]; a {kind} may adjust {all}",
    "{key} 不能因轮次或玩家而异，请写在 [房规] 之下；{kind}可调整：{all}",
)
_NOT_BY_TIDE: Final = Text(
    "only a character can adjust {key}; a {kind} may adjust {all}",
    "只有角色才能调整 {key}；{kind}可调整：{all}",
)


def adjustable(number: str) -> Adjustable:
    """The range and meaning of a number, or of an entry such as `hand.trek`."""
    return ADJUSTABLE[number.partition(".")[0]]


def meaning(number: str, names: Glossary) -> Text:
    """A number, or an entry such as `hand.trek`, in words."""
    about, entry = adjustable(number), number.partition(".")[2]
    if number == "ferocity":
        return Text("the ferocity of every monster", "所有海怪的凶暴度")
    is_named = about.entries not in ("", "count")
    return about.means.format(entry=names.name(about.entries, entry) if is_named else entry)


def read_adjust(
    node: Node, kind: str, names: Glossary, house_keys: tuple[str, ...]
) -> FrozenDict[str, int]:
    """A card's `adjust` table, by number. A bare `ferocity` stands for every monster's."""
    allowed = [key for key, about in ADJUSTABLE.items() if about.by_tide or kind != "tide"]
    name = partial(SPEC.term, "number")

    def read_key(given: Node) -> str:
        key = given.key([*allowed, *ADJUSTABLE, *house_keys], SPEC.number_names, _NUMBER)
        if key in allowed:
            return key
        if _INSTEAD.get(key) in allowed:
            given.fail(_ANOTHERS.format(key=name(key), number=name(_INSTEAD[key])))
        if key == "tide_columns" and kind == "tide":
            given.fail(_FLOODS)
        why = _NOT_BY_TIDE if key in ADJUSTABLE or key in _INSTEAD else _FIXED
        number, every = name(_INSTEAD.get(key, key)), COMMA.join(map(name, allowed))
        given.fail(why.format(key=number, kind=names.name("kind", kind), all=every))

    entries = node.entries(read_key)
    amounts = (pair for key in allowed if key in entries for pair in _amounts(key, entries, names))
    return FrozenDict({number: amount for number, amount in amounts if amount})


def _amounts(key: str, entries: Mapping[str, Node], names: Glossary) -> Iterator[tuple[str, int]]:
    about, node = ADJUSTABLE[key], entries[key]
    reach = about.most - max(about.least, 0)
    if not about.entries or (key == "ferocity" and not isinstance(node.value, Mapping)):
        yield key, node.integer(-reach, reach)
        return
    table: Mapping[object, Node]
    if about.entries == "count":
        table = node.entries(lambda count: count.integer(1, MOST_TIERS))
    else:
        table = node.entries(lambda thing: names.read_name(about.entries, thing))
    order = range(MOST_TIERS + 1) if about.entries == "count" else names.ids(about.entries)
    for entry in order:
        if entry in table:
            yield f"{key}.{entry}", table[entry].integer(-reach, reach)


def adjust_table(adjust: Mapping[str, int]) -> dict[str, object]:
    """The `adjust` table that `read_adjust` reads as these amounts."""
    table: dict[str, object] = {}
    for number in adjust:
        key, dot, _ = number.partition(".")
        inner = {n.partition(".")[2]: a for n, a in adjust.items() if n.startswith(f"{key}.")}
        table[key] = inner if dot else adjust[number]
    return table
