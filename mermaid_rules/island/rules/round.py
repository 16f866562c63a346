"""A round: flip a tide card, commit a card each, resolve them, and let the water rise."""

from collections.abc import Callable, Sequence
from typing import Final

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Agenda, Choice, Lottery, Seat, Task, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import cached, evolve, minus, plus
from mermaid_rules.island.actions import Commit, Flip
from mermaid_rules.island.events import Committed, Flipped, Passed, Revealed, RoundEnded, Stowed
from mermaid_rules.island.pieces import Card
from mermaid_rules.island.rules.ending import ending
from mermaid_rules.island.rules.flood import Flood
from mermaid_rules.island.rules.gather import gather
from mermaid_rules.island.rules.prank import prank
from mermaid_rules.island.rules.rest import put_rest_away, rest
from mermaid_rules.island.rules.subdue import subdue
from mermaid_rules.island.rules.tides import Drift, refills
from mermaid_rules.island.rules.trek import trek
from mermaid_rules.island.state import Outcome, State, with_player

ACTIONS: Final[dict[Card, Callable[[State, Seat, Tell], Outcome]]] = {
    "rest": rest,
    "trek": trek,
    "prank": prank,
    "subdue": subdue,
    "gather": gather,
}
"""What each card does. `numbers.resolution` is the order in which the cards resolve."""


@frozen
class FlipTide(Lottery[State, Flip]):
    """Which tide card starts the round?"""

    under = "tide.flip"

    def options(self, state: State) -> tuple[Flip, ...]:
        return each(Flip, state.tide_deck)

    def tickets(self, state: State) -> tuple[Flip, ...]:
        return tuple(map(Flip, state.tide_deck))

    @rule("tide.flip")
    def answer(self, state: State, action: Flip, tell: Tell) -> Outcome:
        tide = action.tide
        state = evolve(
            state, round=state.round + 1, tide=tide, tide_deck=minus(state.tide_deck, tide)
        )
        tell(Flipped, "tide.flip", None, state.round, tide)
        return state, refills(state) + phases(state)


@rule("tide.rip")
def phases(state: State) -> Agenda:
    """The rest of the round. Only a rip tide has a current."""
    rip_timing = state.edition.rulings.rip_timing if state.tide == "rip" else None
    return round_order(len(state.players), rip_timing)


@cached
def round_order(players: int, rip_timing: str | None) -> Agenda:
    """The order of a round, from the commits to its end."""
    return (
        *[CommitCard(seat) for seat in range(players)],
        Reveal(),
        *([Drift()] if rip_timing == "before_flood" else []),
        Flood(),
        *([Drift()] if rip_timing == "after_flood" else []),
        EndRound(),
    )


@frozen
class CommitCard(Choice[State, Commit]):
    """Which card does this player lay face down? Any in hand will do, even a useless one."""

    under = "round.commit"

    @rule("round.commit")
    def options(self, state: State) -> tuple[Commit, ...]:
        return each(Commit, state.players[self.seat].hand)

    @rule("round.commit")
    def answer(self, state: State, action: Commit, tell: Tell) -> Outcome:
        tell(Committed, "round.commit", self.seat, action.card)
        return evolve(state, committed=(*state.committed, action.card)), DONE

    @rule("round.pass")
    def run(self, state: State, tell: Tell) -> Outcome:
        """A player with no card passes."""
        tell(Passed, "round.pass", self.seat)
        return evolve(state, committed=(*state.committed, None)), DONE


@frozen
class Reveal(Task[State]):
    """All cards are turned over and leave their owners' hands."""

    @rule("round.resolve")
    def run(self, state: State, tell: Tell) -> Outcome:
        played = state.committed
        players = list(state.players)
        for seat, card in enumerate(played):
            if card:
                tell(Revealed, "round.resolve", seat, card)
                players[seat] = evolve(players[seat], hand=minus(players[seat].hand, card))
        return evolve(state, players=tuple(players), committed=()), resolutions(state, played)


@rule("round.resolve", "round.fatigue")
def resolutions(state: State, played: Sequence[Card | None]) -> Agenda:
    """Cards resolve by kind, and each kind clockwise. A card tires then, or before any resolves."""
    rulings, kinds = state.edition.rulings, state.edition.numbers.resolution
    first = (state.round - 1) % len(played) if rulings.first_seat == "rotating" else 0
    early: Agenda = ()
    later: Agenda = ()
    for card, seat, resolve, put_away in card_order(kinds, len(played), first):
        if played[seat] == card:
            if rulings.fatigue_timing == "on_reveal" and card != "rest":
                early += (put_away,)
                later += (resolve,)
            else:
                later += (resolve, put_away)
    return early + later


@cached
def card_order(
    kinds: tuple[Card, ...], players: int, first: Seat
) -> tuple[tuple[Card, Seat, "Resolve", "PutAway"], ...]:
    """Every card that might be played, with its two tasks: by kind, then clockwise from `first`."""
    clockwise = [(first + offset) % players for offset in range(players)]
    return tuple(
        (card, seat, Resolve(seat, card), PutAway(seat, card))
        for card in kinds
        for seat in clockwise
    )


@frozen
class Resolve(Task[State]):
    """One player's card does its work."""

    seat: Seat
    card: Card

    def run(self, state: State, tell: Tell) -> Outcome:
        return ACTIONS[self.card](state, self.seat, tell)


@frozen
class PutAway(Task[State]):
    """A played card leaves the table. Any but a rest goes to its owner's fatigue pile."""

    seat: Seat
    card: Card

    @rule("round.fatigue")
    def run(self, state: State, tell: Tell) -> Outcome:
        if self.card == "rest":
            return put_rest_away(state, self.seat, tell), DONE
        tell(Stowed, "round.fatigue", self.seat, self.card, "fatigue")
        fatigue = plus(state.players[self.seat].fatigue, self.card)
        return with_player(state, self.seat, fatigue=fatigue), DONE


@frozen
class EndRound(Task[State]):
    """The tide card's event is over. Another round follows, unless the game ends."""

    @rule("round.end")
    def run(self, state: State, tell: Tell) -> Outcome:
        state = evolve(state, tide=None)
        if last_things := ending(state, tell):
            return state, last_things
        tell(RoundEnded, "round.end", None, state.round)
        return state, _NEXT_ROUND


_NEXT_ROUND: Final = (FlipTide(),)
