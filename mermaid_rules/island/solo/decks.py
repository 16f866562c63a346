"""The tide decks that a game can be left with, and which tide cards play alike.

The deck decides the odds of the next flip and nothing else. So a position is searched once, and
its value is a list: one entry for each deck that fits its round and its water.
"""

from typing import Final, NamedTuple, TypeAlias

from mermaid_rules.core.values import minus
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import Card, Tide

Deck: TypeAlias = tuple[Tide, ...]

_BENDS: Final[dict[Tide, tuple[Card, ...]]] = {
    "calm": (),
    "normal": (),
    "spring": (),
    "mischief": (),
    "shell": (),
    "fish": (),
    "dawn": ("gather", "subdue"),
    "moonlit": ("gather", "subdue"),
    "armor": ("subdue",),
    "bento": ("rest",),
}


def bends(numbers: Numbers, tide: Tide, card: Card | None) -> bool:
    """Whether a tide can change a lone player's turn, other than by its flood and its refill.

    A new tide that adjusts any number is taken to change every turn.
    """
    if tide in numbers.new_tides:
        return bool(numbers.tide_adjustments[tide])
    return tide not in _BENDS or card in _BENDS[tide]


def _only_floods(numbers: Numbers, tide: Tide) -> bool:
    return tide not in numbers.refill and not any(bends(numbers, tide, c) for c in numbers.hand)


class Flips(NamedTuple):
    """For one tide and each deck: its copies, and the index of the deck left once it is flipped."""

    copies: list[int]
    after: list[int]


class Decks:
    """An edition's tide decks. A layer has those left after the same rounds and floods."""

    def __init__(self, edition: Edition, by_name: bool = False) -> None:
        """If `by_name`, no two kinds of tide card count as one."""
        numbers = edition.numbers
        self._floods, self._columns = numbers.tide_columns, numbers.columns
        plain: dict[int, Tide] = {}
        self._alias = {
            tide: plain.setdefault(self._floods[tide], tide)
            if _only_floods(numbers, tide) and not by_name
            else tide
            for tide in edition.tide_deck
        }
        self.tides = tuple(dict.fromkeys(self._alias.values()))
        """The tide cards that play differently. Those that only flood, and as far, count as one."""
        self._layers = [{0: {self._merged(edition.tide_deck): 0}}]
        self._flips: dict[tuple[int, int], dict[Tide, Flips]] = {}

    def index(self, round: int, flooded: int, deck: Deck) -> int:
        """A deck's place in a list of values."""
        return self._layer(round, flooded)[self._merged(deck)]

    def count(self, round: int, flooded: int) -> int:
        """How many decks a layer has."""
        return len(self._layer(round, flooded))

    def flips(self, round: int, flooded: int) -> dict[Tide, Flips]:
        """Each tide that some deck of a layer holds."""
        if (round, flooded) not in self._flips:
            decks, found = self._layer(round, flooded), {}
            for tide in self.tides:
                if any(copies := [deck.count(tide) for deck in decks]):
                    # No layer follows the last flood: its one value stands at 0.
                    later = self._layer(round + 1, flooded + self._floods[tide])
                    after = [later.get(minus(d, tide), 0) if tide in d else 0 for d in decks]
                    found[tide] = Flips(copies, after)
            self._flips[round, flooded] = found
        return self._flips[round, flooded]

    def _merged(self, deck: Deck) -> Deck:
        return tuple(sorted(self._alias[tide] for tide in deck))

    def _layer(self, round: int, flooded: int) -> dict[Deck, int]:
        while len(self._layers) <= round:
            layers: dict[int, dict[Deck, int]] = {}
            for water, decks in self._layers[-1].items():
                for deck in decks:
                    for tide in dict.fromkeys(deck):
                        if water + self._floods[tide] < self._columns:
                            layer = layers.setdefault(water + self._floods[tide], {})
                            layer.setdefault(minus(deck, tide), len(layer))
            self._layers.append(layers)
        return self._layers[round].get(flooded, {})
