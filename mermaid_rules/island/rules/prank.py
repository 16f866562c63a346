"""Prank: jump to another player and steal a card."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Choice, Seat, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import minus, plus
from mermaid_rules.island.actions import Give, Jump, Move
from mermaid_rules.island.events import Jumped, Moved, Stole
from mermaid_rules.island.pieces import DOCK, Treasure
from mermaid_rules.island.rules.cards import credit, rule_of, stages
from mermaid_rules.island.rules.cargo import arrive, has_room, mark
from mermaid_rules.island.rules.trek import walks
from mermaid_rules.island.state import Outcome, State, with_player


@rule("action.prank", "prank.step")
def prank(state: State, seat: Seat, tell: Tell) -> Outcome:
    """Jump, if any other player carries treasure. If none does, take one step instead."""
    for other, player in enumerate(state.players):
        if player.carry and other != seat:
            return state, (PickTarget(seat),)
    return state, (Step(seat),)


@frozen
class Step(Choice[State, Move]):
    """Where does the prankster step?"""

    under = "prank.step"

    @rule("prank.step")
    def options(self, state: State) -> tuple[Move, ...]:
        origin = state.players[self.seat].place
        return walks(origin, 1, state.shore, state.edition.numbers.rows, False)

    @rule("prank.step")
    def answer(self, state: State, action: Move, tell: Tell) -> Outcome:
        tell(Moved, "prank.step", self.seat, state.players[self.seat].place, action.place)
        return arrive(state, self.seat, action.place, tell), DONE


@frozen
class PickTarget(Choice[State, Jump]):
    """To whom does the prankster jump?"""

    under = "action.prank"

    @rule("action.prank")
    def options(self, state: State) -> tuple[Jump, ...]:
        others = [(seat, other) for seat, other in enumerate(state.players) if seat != self.seat]
        match state.edition.rulings.prank_target:
            case "on_island":
                targets = [seat for seat, other in others if other.place != DOCK]
            case "anyone":
                targets = [seat for seat, _ in others]
            case "carrier":
                targets = [seat for seat, other in others if other.carry]
        return each(Jump, tuple(targets))

    @rule("action.prank")
    def answer(self, state: State, action: Jump, tell: Tell) -> Outcome:
        origin, victim = state.players[self.seat].place, state.players[action.target]
        tell(Jumped, "action.prank", self.seat, origin, victim.place, action.target)
        state = arrive(state, self.seat, victim.place, tell)
        if victim.carry and has_room(state, self.seat, tell):
            return state, (HandOver(action.target, self.seat),)
        return state, DONE


@frozen
class HandOver(Choice[State, Give]):
    """Which card does the victim give up?"""

    under = "prank.steal"
    thief: Seat

    @rule("prank.steal")
    def options(self, state: State) -> tuple[Give, ...]:
        return each(Give, state.players[self.seat].carry)

    @rule("prank.steal", "tide.mischief")
    def answer(self, state: State, action: Give, tell: Tell) -> Outcome:
        card = action.card
        tell(Stole, "prank.steal", self.thief, self.seat, card)
        state = with_player(state, self.seat, carry=minus(state.players[self.seat].carry, card))
        if state.tide == "mischief":
            card = mark(card, 1, "tide.mischief", self.thief, tell)
        state, card = usagi_bonus(state, self.thief, card, tell)
        carry = plus(state.players[self.thief].carry, card)
        return with_player(state, self.thief, carry=carry), DONE


@rule("character.usagi")
def usagi_bonus(state: State, thief: Seat, card: Treasure, tell: Tell) -> tuple[State, Treasure]:
    """Usagi profits from each theft: at once, or by a mark on the card. So may others."""
    player, (own, points) = state.players[thief], stages(state, thief, "theft_points")
    by_tide = points - own
    credit(state, thief, "theft_points", False, by_tide < 0, tell)
    if points <= 0:
        return state, card
    points = max(points, 1)  # It is so already, but saying so keeps the circuit small.
    if state.edition.rulings.usagi_bonus == "card":
        for kind, marks in (("character", points - max(by_tide, 0)), ("tide", by_tide)):
            if marks > 0:
                card = mark(card, marks, rule_of(state, thief, "theft_points", kind), thief, tell)
        return state, card
    credit(state, thief, "theft_points", points > by_tide, by_tide > 0, tell)
    return with_player(state, thief, bonus=player.bonus + points), card
