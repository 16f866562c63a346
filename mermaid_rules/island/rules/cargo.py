"""Carrying treasure, and bringing it home."""

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import Seat
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import evolve, plus
from mermaid_rules.island.events import Applied, Lost, Marked, Unloaded
from mermaid_rules.island.pieces import DOCK, Place, Treasure
from mermaid_rules.island.rules.cards import allows, beyond
from mermaid_rules.island.state import State, with_player


@rule("carry.limit", "character.momonga_carry", "tide.moonlit")
def has_room(state: State, seat: Seat, tell: Tell) -> bool:
    """Whether a player can take one more card. Momonga, and all under moonlight, carry more."""
    usual, load = state.edition.numbers.carry_limit, len(state.players[seat].carry)
    return allows(state, seat, "carry_limit", usual, load + 1, "carry.limit", tell)


def mark(card: Treasure, marks: int, rule_id: str, seat: Seat, tell: Tell) -> Treasure:
    """The card with more marks, which stay on it wherever it goes."""
    card = Treasure(card.value, card.marks + marks)
    tell(Marked, rule_id, seat, card)
    return card


@rule("dock.unload")
def arrive(state: State, seat: Seat, place: Place, tell: Tell) -> State:
    """Put a pawn at a place. At the dock, however it came there, it unloads at once."""
    state = with_player(state, seat, place=place)
    if place == DOCK and (carry := state.players[seat].carry):
        tell(Unloaded, "dock.unload", seat, carry)
        return unload(state, seat, tell)
    return state


@rule("boat.limit", "variant.small_boat")
def unload(state: State, seat: Seat, tell: Tell) -> State:
    """Move all that a player carries to their boat. If it overflows, the worst cards go."""
    player = state.players[seat]
    boat = plus(player.boat, *player.carry)
    if (excess := beyond(state, seat, "boat_size", len(boat), tell)) > 0:
        worst_first = tuple(sorted(boat, key=lambda card: (card.points, card.value)))
        if "small_boat" in state.edition.variants:
            tell(Applied, "variant.small_boat", seat)
        tell(Lost, "boat.limit", seat, worst_first[:excess])
        state, boat = discard(state, worst_first[:excess]), plus((), *worst_first[excess:])
    return with_player(state, seat, carry=(), boat=boat)


def discard(state: State, cards: tuple[Treasure, ...]) -> State:
    """Count cards as having left the game."""
    return evolve(state, gone=plus(state.gone, *[card.value for card in cards]))
