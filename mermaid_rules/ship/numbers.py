"""The game's numbers and components: those of `components.toml`, or an owner's own."""

from functools import partial
from typing import Any, Final, Self

from attrs import evolve, frozen

from mermaid_rules.core import numbers as core
from mermaid_rules.core.document import Node
from mermaid_rules.core.keys import KEYS
from mermaid_rules.core.numbers import counts, number, pile, whole
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.ties import read_tie_break
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.ship.colours import USUAL, Colours, Names, names_for, read_colours
from mermaid_rules.ship.notation import (
    MOST_FLOORS,
    face_text,
    parse_die,
    parse_face,
    parse_mission,
    words,
)
from mermaid_rules.ship.pieces import DICE, RATS, SPEC, WHITE, Die, Face, Mission

MOST_PLAYERS = 7
MOST_MISSIONS = 35
MOST_TOKENS = 12
MOST_VALUE = 20
"""The most that a sinking token or a cheese can show."""
UNLISTED: Final = ("dice", "sinkings", "cheese", "missions")
"""The components that our source does not list."""


def read_face(node: Node) -> Face:
    """A face as text, or as a bare number."""
    text = str(node.integer(1, MOST_FLOORS)) if isinstance(node.value, int) else node.string()
    with node.blamed():
        return parse_face(words(text))


def read_mission(node: Node, names: Names) -> Mission:
    """Three rats, as a list or in one string."""
    parts = [node] if isinstance(node.value, str) else node.items()
    texts = [part.string() for part in parts]
    with node.blamed():
        return parse_mission([word for text in texts for word in words(text, names)], names)


def read_die(node: Node, names: Names) -> Die:
    """A colour, as the key of a table."""
    text = node.string()
    with node.blamed():
        return parse_die(text, names)


def _faces(node: Node) -> tuple[Face, ...]:
    faces = map(read_face, node.items(1, 12))
    return tuple(sorted(faces, key=lambda face: (face.kind != "number", face)))


def _dice(node: Node, names: Names = USUAL) -> FrozenDict[Die, tuple[Face, ...]]:
    dice = {die: _faces(it) for die, it in node.entries(partial(read_die, names=names)).items()}
    if missing := [names.name("colour", die) for die in DICE if die not in dice]:
        whole_set = Text("give all eight dice; missing: {dice}", "须写出全部八颗骰子；缺少：{dice}")
        node.fail(whole_set.format(dice=COMMA.join(missing)))
    if not all(face.circled for face in dice[WHITE]):
        node.fail(
            Text(
                "the {die} die has no rat, so each of its faces must be circled, as in (3)",
                "{die}骰没有对应的老鼠，每一面都必须带圆圈，如 (3)",
            ).format(die=names.name("colour", WHITE))
        )
    return FrozenDict({die: dice[die] for die in DICE})


def _missions(node: Node, names: Names = USUAL) -> tuple[Mission, ...]:
    return tuple(sorted(read_mission(item, names) for item in node.items(1, MOST_MISSIONS)))


def _places(node: Node) -> tuple[int, ...]:
    return tuple(place.integer(0, 20) for place in node.items(1, len(RATS)))


@frozen(cache_hash=True, repr=False)
class Numbers(core.Numbers):
    """One field for each key of `components.toml`, which explains them, with its allowed range."""

    spec = SPEC

    players: tuple[int, ...] = number(counts(MOST_PLAYERS))
    start_water: int = number(whole(0, MOST_FLOORS))
    start_floor: int = number(whole(1, MOST_FLOORS))
    deck_floor: int = number(whole(2, MOST_FLOORS))
    cheese_floors: tuple[int, ...] = number(pile(1, MOST_FLOORS, 12))
    places: tuple[int, ...] = number(_places)
    sinking_dice: int = number(whole(1, len(RATS)))
    last_rats: int = number(whole(1, len(RATS) - 1))
    dice: FrozenDict[Die, tuple[Face, ...]] = number(_dice)
    sinkings: tuple[int, ...] = number(pile(1, MOST_VALUE, MOST_TOKENS, shortest=1))
    cheese: tuple[int, ...] = number(pile(0, MOST_VALUE, MOST_TOKENS))
    missions: tuple[Mission, ...] = number(_missions)
    colours: Colours = number(read_colours, factory=FrozenDict, kw_only=True)
    tie_break: tuple[str, ...] = number(read_tie_break, default=(), kw_only=True)

    confirmed: tuple[str, ...] = ()
    """The unlisted components for which an owner has entered the very value of our stand-in."""

    @property
    def glossary(self) -> Names:
        """:meta private:"""
        return names_for(self.colours)

    def stand_ins(self) -> tuple[str, ...]:
        """The unlisted components that nobody has entered."""
        ours = (key for key in UNLISTED if getattr(self, key) == getattr(self.standard(), key))
        return tuple(key for key in ours if key not in self.confirmed)

    def changed(self, house: Node) -> Self:
        """The colours come first, since the other keys may use their names."""
        entries = self.house_entries(house)
        given = entries.get("colours")
        named = evolve(self, colours=read_colours(given)) if given else self
        numbers = evolve(core.Numbers.changed(named, house), confirmed=())
        entered = (*self.confirmed, *entries)
        return evolve(numbers, confirmed=tuple(k for k in numbers.stand_ins() if k in entered))

    def stated_in_chinese(self, key: str, value: Any) -> Any:
        """:meta private:"""
        names = self.glossary
        if key == "dice":
            return {
                names.name("colour", die).zh: [face_text(parse_face(words(f))).zh for f in faces]
                for die, faces in value.items()
            }
        if key == "missions":
            return [[names.name("colour", rat).zh for rat in mission] for mission in value]
        if key == "colours":
            keys = KEYS | {"swatch": SPEC.term("key", "swatch").zh}
            return {
                SPEC.name("colour", die).zh: {keys[k]: part for k, part in colour.items()}
                for die, colour in value.items()
            }
        return super().stated_in_chinese(key, value)

    def _read(self, read: Any, given: Node) -> Any:
        return read(given, self.glossary) if read in (_dice, _missions) else read(given)

    def changes(self) -> dict[str, Any]:
        """What an owner has confirmed is stated too, so that it stays theirs in every file."""
        changed = super().changes()
        if self.confirmed:
            table = self.as_table()
            changed |= {key: table[key] for key in self.confirmed}
        return changed

    def impossibility(self) -> Text | None:
        floors = self.cheese_floors
        if not self.start_water < self.start_floor < self.deck_floor:
            return Text(
                "start_floor: the rats must start above the water ({water}) "
                "and below the deck ({deck})",
                "起始楼层：老鼠的起点必须高于水位（{water}）且低于甲板（{deck}）",
            ).format(water=self.start_water, deck=self.deck_floor)
        if len(set(floors)) < len(floors) or max(floors, default=0) > self.deck_floor:
            return Text(
                "cheese_floors: the floors must differ, and go no higher than {deck}",
                "起司楼层：楼层不能重复，也不能高于 {deck}",
            ).format(deck=self.deck_floor)
        if len(self.cheese) != len(floors):
            return Text(
                "cheese: {n} tokens for {floors} floors", "起司分值：{floors} 个楼层却有 {n} 个起司"
            ).format(n=len(self.cheese), floors=len(floors))
        if len(self.missions) < max(self.players):
            return Text(
                "missions: only {n} for {players} players",
                "任务：{players} 人却只有 {n} 张任务",
            ).format(n=len(self.missions), players=max(self.players))
        return None
