"""Gather: pick up treasure."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Agenda, Choice, Seat, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import evolve, minus, plus
from mermaid_rules.island.actions import Take
from mermaid_rules.island.events import Idled, Took
from mermaid_rules.island.pieces import Cell, Treasure
from mermaid_rules.island.rules.cards import reaches
from mermaid_rules.island.rules.cargo import has_room, mark
from mermaid_rules.island.state import Outcome, State, with_cell, with_player


@rule("action.gather", "gather.blocked")
def gather(state: State, seat: Seat, tell: Tell) -> Outcome:
    """Pick up a card, unless a monster guards the cell."""
    if state.cell(state.players[seat].place).monster:
        tell(Idled, "gather.blocked", seat)
        return state, DONE
    return state, pick_up(state, seat, False, tell)


@rule("gather.empty")
def pick_up(state: State, seat: Seat, after_subdue: bool, tell: Tell) -> Agenda:
    """The player takes one card, if there is any to take and room to carry it."""
    if not state.cell(state.players[seat].place).treasure:
        tell(Idled, "gather.empty", seat)
        return DONE
    return (TakeCard(seat, after_subdue),) if has_room(state, seat, tell) else DONE


@frozen
class TakeCard(Choice[State, Take]):
    """Which card of the cell's pile does the player take?"""

    under = "action.gather"
    after_subdue: bool

    @rule("action.gather")
    def options(self, state: State) -> tuple[Take, ...]:
        return each(Take, state.cell(state.players[self.seat].place).treasure)

    @rule("action.gather", "subdue.take")
    def answer(self, state: State, action: Take, tell: Tell) -> Outcome:
        player = state.players[self.seat]
        rule_id = "subdue.take" if self.after_subdue else "action.gather"
        tell(Took, rule_id, self.seat, player.place, action.card)
        left = Cell(minus(state.cell(player.place).treasure, action.card))
        card = dawn_mark(state, self.seat, action.card, self.after_subdue, tell)
        state = with_player(state, self.seat, carry=plus(player.carry, card))
        return evolve(state, board=with_cell(state.board, player.place, left)), DONE


@rule("tide.dawn")
def dawn_mark(state: State, seat: Seat, card: Treasure, after_subdue: bool, tell: Tell) -> Treasure:
    """At dawn, a gathered card with a high enough printed value gets a mark."""
    gathered = not after_subdue or state.edition.rulings.dawn_subdue == "marked"
    if state.tide == "dawn" and gathered and reaches(state, seat, "dawn_value", card.value, tell):
        return mark(card, 1, "tide.dawn", seat, tell)
    return card
