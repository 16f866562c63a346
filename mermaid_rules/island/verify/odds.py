"""Exact odds, by enumeration. The engine says what each tide and each roll does."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, Final, NamedTuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Log, ignore
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import evolve, minus, plus
from mermaid_rules.game import Game
from mermaid_rules.island.actions import Flip
from mermaid_rules.island.events import Subdued
from mermaid_rules.island.pieces import Character, Monster, Place, Tide
from mermaid_rules.island.rules.ending import ending
from mermaid_rules.island.rules.flood import Flood
from mermaid_rules.island.rules.subdue import RollDie
from mermaid_rules.island.state import State, with_player
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame
from mermaid_rules.verify.logic.circuit import TooLarge

MOST_WATERS: Final = 300_000
"""How many different situations one enumeration may visit. The book's deck gives at most 3,072."""
BONUSES: Final = {
    "none": ("otter", "normal"),
    "armor": ("armor", "normal"),
    "tide": ("otter", "armor"),
    "both": ("armor", "armor"),
}
"""The bonuses that a roll can have, each with a character and a tide that give it."""
_OF_ROLLS: Final = ("die", "roll_bonus", "ferocity")


class Water(NamedTuple):
    """All that decides the tides to come. No player can change any of it."""

    round: int
    flooded: int
    deck: tuple[Tide, ...]
    over: bool = False


class Tides:
    """The course of the water in games that begin at `start`.

    Tides that flood as many columns count as copies of one card, unless they are `named`.
    """

    def __init__(self, start: State, named: Container[object]) -> None:
        columns, alike = start.edition.numbers.tide_columns, dict[int, Tide]()
        deck = (t if t in named else alike.setdefault(columns[t], t) for t in start.tide_deck)
        self.start = start
        self.first = Water(0, 0, plus((), *deck))
        self._rise = cache(self._rise_once)

    def after(self, water: Water, tide: Tide) -> Water:
        """The end of the next round, if it has this tide."""
        flooded, over = self._rise(water.round + 1, water.flooded, tide)
        return Water(water.round + 1, flooded, minus(water.deck, tide), over)

    def next(
        self, water: Water, seen: Sequence[Tide] = ()
    ) -> Iterator[tuple[Tide, Fraction, Water]]:
        """Each tide that can come next, with its chance and what it leaves. `seen` come first."""
        if water.round < len(seen):
            yield seen[water.round], Fraction(1), self.after(water, seen[water.round])
            return
        for tide in () if water.over else dict.fromkeys(water.deck):
            yield tide, Fraction(water.deck.count(tide), len(water.deck)), self.after(water, tide)

    def _rise_once(self, number: int, flooded: int, tide: Tide) -> tuple[int, bool]:
        state, _ = Flood().run(evolve(self.start, round=number, flooded=flooded, tide=tide), ignore)
        return state.flooded, bool(ending(state, ignore))


def flipped(game: Game[State]) -> list[Tide]:
    """The tides that a game has seen, in order."""
    return [action.tide for action in game.actions if isinstance(action, Flip)]


def probability(target: Term, start: State, seen: Sequence[Tide] = ()) -> Fraction:
    """The chance that a term is true at the end of some round, if the first tides are these.

    Tide orders are merged when they leave the same water and the term remembers the same of them.
    """
    tides, found, visited = Tides(start, {*target.constants(), *seen}), Fraction(0), 0
    frontier: dict[tuple[Water, tuple[Any, ...]], Fraction] = {(tides.first, ()): Fraction(1)}

    @cache
    def read(
        memory: tuple[Any, ...], tide: Tide, flooded: int, **names: object
    ) -> tuple[bool, tuple[Any, ...]]:
        numbers = start.edition.numbers
        names |= {"tide": tide, "rise": numbers.tide_columns[tide]}
        names |= {"flooded": flooded, "dry": numbers.columns - flooded}
        value, after = advance(target, Frame.of_names(names), dict(memory), CONCRETE)
        return value, tuple(after.items())

    while frontier:
        visited += len(frontier)
        if visited > MOST_WATERS:
            raise TooLarge
        later: defaultdict[tuple[Water, tuple[Any, ...]], Fraction] = defaultdict(Fraction)
        for (water, memory), chance in frontier.items():
            for tide, odds, then in tides.next(water, seen):
                true, recalled = read(
                    memory, round=then.round, over=then.over, flooded=then.flooded, tide=tide
                )
                if true:
                    found += chance * odds
                elif not then.over:
                    later[then, recalled] += chance * odds
        frontier = later
    return found


class Forecast(NamedTuple):
    """Chances by round. What is missing from a column's is the chance that it never floods."""

    floods: dict[int, dict[int, Fraction]]
    lengths: dict[int, Fraction]


def forecast(start: State, seen: Sequence[Tide] = ()) -> Forecast:
    """When each column floods, and when the game ends, once these tides have come in this order."""
    tides, columns = Tides(start, seen), len(start.board)
    _require_possible(tides, seen)
    floods: dict[int, dict[int, Fraction]] = {column: {} for column in range(columns, 0, -1)}
    lengths: dict[int, Fraction] = {}
    frontier = {tides.first: Fraction(1)}
    while frontier:
        later: defaultdict[Water, Fraction] = defaultdict(Fraction)
        for water, chance in frontier.items():
            for _, odds, then in tides.next(water, seen):
                drowned = [floods[columns - n] for n in range(water.flooded, then.flooded)]
                for table in [*drowned, lengths] if then.over else drowned:
                    table[then.round] = table.get(then.round, Fraction(0)) + chance * odds
                if not then.over:
                    later[then] += chance * odds
        frontier = later
    return Forecast(floods, lengths)


def _require_possible(tides: Tides, seen: Sequence[Tide]) -> None:
    water, name = tides.first, tides.start.edition.numbers.glossary.name
    for tide in seen:
        if water.over:
            ended = Text(
                "the game ends with round {n}, before {tide}",
                "游戏在第 {n} 轮就结束了，翻不到{tide}",
            )
            raise BadInput(ended.format(n=water.round, tide=name("tide", tide)))
        if tide not in water.deck:
            spent = Text(
                "round {n}: the deck has no {tide} card left", "第 {n} 轮：潮汐堆里已经没有{tide}了"
            )
            raise BadInput(spent.format(n=water.round + 1, tide=name("tide", tide)))
        water = tides.after(water, tide)


def winning_faces(start: State, monster: Monster, who: Character, tide: Tide) -> tuple[int, int]:
    """How many faces subdue a monster, for a character under a tide; and how many the die has."""
    state = evolve(with_player(start, 0, character=who, place=Place(1, 1)), tide=tide)
    roll, told = RollDie(0, monster), Log()
    for face in (faces := roll.options(state)):
        roll.answer(state, face, told)
    return sum(isinstance(event, Subdued) for event in told), len(faces)


def new_bonuses(start: State) -> dict[str, tuple[Character, Tide]]:
    """As `BONUSES`, for each character and tide that bear on a roll, if one is an edition's own.

    A key is made of the rules' ids, as in `character.crane+tide.armor`.
    """
    numbers, plain = start.edition.numbers, BONUSES["none"]

    def bearing(cards: Mapping[str, Mapping[str, int]]) -> list[str]:
        return [c for c, amounts in cards.items() if any(n.startswith(_OF_ROLLS) for n in amounts)]

    characters = [plain[0], *bearing(numbers.character_adjustments)]
    tides = [plain[1], *(t for t in bearing(numbers.tide_adjustments) if numbers.tides[t])]
    found = {}
    for who, tide in product(characters, tides):
        if who in numbers.new_characters or tide in numbers.new_tides:
            rules = [f"character.{who}"] * (who != plain[0]) + [f"tide.{tide}"] * (tide != plain[1])
            found["+".join(rules)] = who, tide
    return found


def subdue_table(start: State) -> dict[Monster, dict[str, Fraction]]:
    """The chance that one roll subdues each monster, with each of `BONUSES` and `new_bonuses`."""
    bonuses = BONUSES | new_bonuses(start)
    return {
        monster: {
            name: Fraction(*winning_faces(start, monster, *cards))
            for name, cards in bonuses.items()
        }
        for monster in start.edition.numbers.ferocity
    }
