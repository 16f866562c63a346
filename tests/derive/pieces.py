"""What the small programs of these tests have to work with."""

from typing import NamedTuple

from attrs import frozen

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action
from mermaid_rules.core.values import FrozenDict, cached, minus, plus

WORTH = FrozenDict({"blue": 2, "green": 0, "red": 1})


class Card(NamedTuple):
    value: int
    marks: int = 0

    @property
    def points(self):
        return self.value + self.marks


class Cell(NamedTuple):
    cards: tuple
    owner: str | None = None


@frozen(slots=False)
class Seat:
    score: int
    colour: str | None = None
    hand: tuple = ()
    cards: tuple = ()

    def beats(self, other, by=1):
        return self.score >= other.score + by


@frozen(order=True)
class Face:
    colour: str
    pips: int


@frozen
class Take(Action):
    thing: object


@frozen
class Said(Event):
    what: object


@cached
def steps(start, colour):
    """Raises an error for some arguments."""
    return tuple(range(start % 3, 4 // WORTH.get(colour, 3)))


@cached
def flipped(card):
    return Card(card.marks, card.value % 3)


def without_last(cards, least):
    """The cards, but for the last that is worth at least so much."""
    found = None
    for card in cards:
        if card.value >= least:
            found = card
    return cards if found is None else minus(cards, found)


def updated(cond, new, old, current):
    """What `merging.update` gives in one game."""
    assert old == current or not cond
    return new if cond else current


def inputs(a, b, p, w):
    """Piles and records that differ with the four picks."""
    nums = plus((1,) if p else (), *(a, 2, a)[:b])
    words = plus(("red",) * b, *[w] if w else [])
    cards = plus((Card(a, b),) if w != "blue" else (), *(Card(1), Card(b, 1))[: a % 3])
    return nums, words, cards, Seat(a, w, words, cards)
