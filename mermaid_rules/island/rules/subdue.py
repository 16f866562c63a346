"""Subdue: roll against the monster in the pawn's cell."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Choice, Lottery, Seat, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import evolve, minus, plus
from mermaid_rules.island.actions import Drop, Keep, Roll
from mermaid_rules.island.events import Dropped, Failed, Idled, Rolled, Subdued
from mermaid_rules.island.pieces import Cell, Monster
from mermaid_rules.island.rules.cards import credit, current, extra_worth, use
from mermaid_rules.island.rules.gather import pick_up
from mermaid_rules.island.state import Outcome, State, with_cell, with_player


@rule("action.subdue", "subdue.nothing")
def subdue(state: State, seat: Seat, tell: Tell) -> Outcome:
    """Roll the die if there is a monster here. If there is none, nothing happens."""
    if monster := state.cell(state.players[seat].place).monster:
        return state, (RollDie(seat, monster),)
    tell(Idled, "subdue.nothing", seat)
    return state, DONE


@frozen
class RollDie(Lottery[State, Roll]):
    """What does the die show?"""

    under = "action.subdue"
    seat: Seat
    monster: Monster

    def options(self, state: State) -> tuple[Roll, ...]:
        return each(Roll, tuple(range(1, current(state, self.seat, "die") + 1)))

    @rule("action.subdue", "subdue.failure")
    def answer(self, state: State, action: Roll, tell: Tell) -> Outcome:
        use(state, self.seat, "die", tell)
        total = action.pips + roll_bonus(state, self.seat, tell)
        ferocity = use(state, self.seat, f"ferocity.{self.monster}", tell)
        tell(Rolled, "action.subdue", self.seat, self.monster, action.pips, total)
        if total >= ferocity:
            return succeed(state, self.seat, self.monster, tell)
        tell(Failed, "subdue.failure", self.seat, self.monster)
        return state, (DropCard(self.seat),)


@rule("character.armor", "tide.armor")
def roll_bonus(state: State, seat: Seat, tell: Tell) -> int:
    """The armor character and the armor tide each add to a roll."""
    return use(state, seat, "roll_bonus", tell)


@rule("subdue.success")
def succeed(state: State, seat: Seat, monster: Monster, tell: Tell) -> Outcome:
    """Remove the monster, take a certificate, and gather from the cell."""
    player = state.players[seat]
    tell(Subdued, "subdue.success", seat, player.place, monster)
    held = player.certificates + 1
    extra = player.certificate_extra + extra_worth(state, seat, "certificate_points", tell)
    for count in state.edition.numbers.certificate_tiers:
        if held == count:
            use(state, seat, f"certificate_tiers.{count}", tell)
    state = evolve(
        with_player(state, seat, certificates=held, certificate_extra=extra),
        board=with_cell(state.board, player.place, Cell(state.cell(player.place).treasure)),
        monster_box=plus(state.monster_box, monster),
        certificates=state.certificates - 1,
    )
    return state, pick_up(state, seat, True, tell)


@frozen
class DropCard(Choice[State, Drop | Keep]):
    """After a failure, which carried card falls on the cell? Hachiware may keep them all."""

    under = "subdue.drop"

    @rule("subdue.drop")
    def options(self, state: State) -> tuple[Drop | Keep, ...]:
        player = state.players[self.seat]
        drops = each(Drop, player.carry)
        return (*drops, Keep()) if drops and player.keeps else drops

    @rule("subdue.drop", "character.hachiware")
    def answer(self, state: State, action: Drop | Keep, tell: Tell) -> Outcome:
        player = state.players[self.seat]
        if isinstance(action, Keep):
            credit(state, self.seat, "drops_avoided", True, False, tell)
            return with_player(state, self.seat, keeps=player.keeps - 1), DONE
        tell(Dropped, "subdue.drop", self.seat, player.place, action.card)
        treasure, monster = state.cell(player.place)
        board = with_cell(state.board, player.place, Cell(plus(treasure, action.card), monster))
        state = with_player(state, self.seat, carry=minus(player.carry, action.card))
        return evolve(state, board=board), DONE
