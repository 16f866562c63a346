"""Invariants of substance: every piece is accounted for, and lies where it may."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import letter
from mermaid_rules.core.values import plus
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import DOCK, Player, Tide
from mermaid_rules.island.rules.flood import Flood
from mermaid_rules.island.rules.round import FlipTide, PutAway
from mermaid_rules.island.state import State


@frozen
class _Difference:
    """How two piles differ. It is worked out only when it is put into words."""

    found: Sequence[Any]
    expected: Sequence[Any]

    def __str__(self) -> str:
        ours, theirs = Counter(self.found), Counter(self.expected)
        return f"missing {[*(theirs - ours).elements()]}, extra {[*(ours - theirs).elements()]}"


def _differences(what: str, found: Iterable[Any], expected: Iterable[Any]) -> Iterator[str]:
    ours, theirs = sorted(found), sorted(expected)
    if ours != theirs:
        yield f"{what}: {_Difference(ours, theirs)}"


def _flipped(state: State) -> list[Tide]:
    deck = state.edition.tide_deck
    return [
        tide
        for tide in dict.fromkeys(deck)
        for _ in range(deck.count(tide) - state.tide_deck.count(tide))
    ]


def _most_carried(state: State, player: Player) -> int:
    """The highest carry limit that a player has had so far."""
    edition = state.edition
    most = edition.adjusted("carry_limit", player.character)
    for kind, tide, *_ in edition.numbers.adjustments["carry_limit"]:
        if kind == "tide" and state.tide_deck.count(tide) < edition.tide_deck.count(tide):
            most = max(most, edition.adjusted("carry_limit", player.character, tide))
    return most


@invariant
def treasure_is_conserved(state: State) -> Iterator[str]:
    """Each treasure card is undealt, in reserve, on a cell, carried, in a boat, or gone."""
    numbers = state.edition.numbers
    piles = [cell.treasure for column in state.board for cell in column]
    piles += [pile for player in state.players for pile in (player.carry, player.boat)]
    found = plus(state.reserve, *[card.value for pile in piles for card in pile])
    for values in (*state.undealt, state.gone):
        found = plus(found, *values)
    dealt = [value for group in numbers.treasure for value in group.cards]
    yield from _differences("treasure", found, [*dealt, *numbers.reserve])
    if state.round and any(state.undealt):
        yield "play has begun with treasure undealt"


@invariant
def action_cards_are_conserved(state: State) -> Iterator[str]:
    """Each of a player's action cards is in hand, face up, fatigued or spent."""
    face_up = [task for task in state.agenda if isinstance(task, PutAway)]
    rest_card = state.edition.rulings.rest_card
    for seat, player in enumerate(state.players):
        played = [task.card for task in face_up if task.seat == seat]
        found = plus(player.hand, *player.fatigue, *player.spent, *played)
        dealt = state.edition.hand_of(player.character)
        yield from _differences(f"{letter(seat)}'s cards", found, dealt)
        if any(card != "rest" or rest_card != "spent" for card in player.spent):
            yield f"{letter(seat)} has spent a card that never leaves the game"
        if "rest" in player.fatigue and rest_card != "fatigued":
            yield f"{letter(seat)}'s rest card is fatigued, which it cannot be"


@invariant
def tide_cards_are_conserved(state: State) -> Iterator[str]:
    """The tide deck lacks one card for each round begun, this round's among them."""
    flipped = _flipped(state)
    yield from _differences("tide cards", plus(state.tide_deck, *flipped), state.edition.tide_deck)
    if len(flipped) != state.round:
        yield f"{len(flipped)} tide cards have been flipped in {state.round} rounds"
    if state.tide is not None and state.tide not in flipped:
        yield f"this round's tide, {state.tide!r}, has not left the deck"


@invariant
def monsters_are_conserved(state: State) -> Iterator[str]:
    """Each monster is in the box or on the island, where no column has more than it began with."""
    numbers = state.edition.numbers
    lurking = [[c.monster for c in column if c.monster is not None] for column in state.board]
    found = plus(state.monster_box, *[monster for column in lurking for monster in column])
    yield from _differences("monsters", found, numbers.monsters.pile())
    lairs = for_count(numbers.monster_columns, len(state.players))
    for column, monsters in enumerate(lurking, 1):
        if len(monsters) > lairs.count(column):
            yield f"column {column} has more monsters than set-up puts there"


@invariant
def certificates_are_conserved(state: State) -> Iterator[str]:
    """Each certificate is in the supply, or is held for a monster that has left the island."""
    numbers, count = state.edition.numbers, len(state.players)
    held = sum(player.certificates for player in state.players)
    if held + state.certificates != (total := for_count(numbers.certificates, count)):
        yield f"{held} certificates are held and {state.certificates} in supply, of {total}"
    lurking = sum(cell.monster is not None for column in state.board for cell in column)
    if held + lurking > len(for_count(numbers.monster_columns, count)):
        yield "more certificates are held than monsters have left the island"


@invariant
def water_follows_the_tides(state: State) -> Iterator[str]:
    """As many columns are under water as the tide cards so far have flooded."""
    numbers = state.edition.numbers
    due = sum(numbers.tide_columns[tide] for tide in _flipped(state))
    if state.tide and Flood() in state.agenda:
        due -= numbers.tide_columns[state.tide]
    if state.flooded != (due := min(due, numbers.columns)):
        yield f"{state.flooded} columns are under water, where the tides flood {due}"


@invariant
def no_pawn_starts_in_the_sea(state: State) -> Iterator[str]:
    """From the start of a round until its flood, every pawn is on dry land or at the dock."""
    if FlipTide() in state.agenda or Flood() in state.agenda:
        for seat, player in enumerate(state.players):
            if player.place.column > state.shore:
                yield f"{letter(seat)} is at {player.place}, under water"


@invariant
def nobody_carries_at_the_dock(state: State) -> Iterator[str]:
    """Nobody carries anything at the dock, or once the game is over."""
    for seat, player in enumerate(state.players):
        if player.carry and (player.place == DOCK or state.is_over):
            yield f"{letter(seat)} still carries treasure"


@invariant
def loads_fit(state: State) -> Iterator[str]:
    """No boat overflows, and nobody carries more than some round so far has allowed."""
    for seat, player in enumerate(state.players):
        if len(player.carry) > _most_carried(state, player):
            yield f"{letter(seat)} carries {len(player.carry)} cards"
        if len(player.boat) > state.edition.adjusted("boat_size", player.character):
            yield f"{letter(seat)}'s boat holds {len(player.boat)} cards"


@invariant
def views_keep_secrets(state: State) -> Iterator[str]:
    """A seat's view would be the same if the others had committed other cards."""
    others = [
        next((other for other in player.hand if other != card), card)
        for player, card in zip(state.players, state.committed, strict=False)
    ]
    for seat in range(len(state.players) if others else 0):
        swapped = (*others[:seat], *state.committed[seat : seat + 1], *others[seat + 1 :])
        if evolve(state, committed=swapped).view(seat) != state.view(seat):
            yield f"{letter(seat)}'s view depends on another seat's face-down card"
