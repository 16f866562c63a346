"""The end of the game."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Agenda, Seat, Task
from mermaid_rules.core.tags import rule
from mermaid_rules.core.ties import winning
from mermaid_rules.island.events import Applied, Ended, Lost, RoundEnded, Scored, Unloaded, Won
from mermaid_rules.island.pieces import DOCK
from mermaid_rules.island.rules.cargo import discard, unload
from mermaid_rules.island.rules.flood import Wash
from mermaid_rules.island.scoring import points
from mermaid_rules.island.state import Outcome, State, with_player


@rule("end.flood", "end.rounds")
def ending(state: State, tell: Tell) -> Agenda:
    """What is left to do if the game ends with this round; nothing if it goes on."""
    if state.shore == 0:
        tell(Ended, "end.flood", None)
    elif state.round == last_round(state):
        tell(Ended, "end.rounds", None)
    else:
        return DONE
    stranded = [seat for seat, player in enumerate(state.players) if player.place != DOCK]
    return (*map(SettleCarry, stranded), Score())


@rule("end.rounds")
def last_round(state: State) -> int:
    """The round limit. A solo game that waits for the flood has none but the tide deck's size."""
    if len(state.players) == 1 and state.edition.rulings.solo_length == "until_flood":
        return len(state.edition.tide_deck)
    return state.edition.rounds


@frozen
class SettleCarry(Task[State]):
    """A pawn that is still on the island loses its cards, is washed home, or keeps them."""

    seat: Seat

    @rule("end.carry")
    def run(self, state: State, tell: Tell) -> Outcome:
        carry = state.players[self.seat].carry
        match state.edition.rulings.endgame_carry:
            case "half":
                tell(Applied, "end.carry", self.seat)
                return state, (Wash(self.seat),)
            case "lost" if carry:
                tell(Lost, "end.carry", self.seat, carry)
                state = with_player(discard(state, carry), self.seat, carry=())
            case "kept" if carry:
                tell(Unloaded, "end.carry", self.seat, carry)
                state = unload(state, self.seat, tell)
        return state, DONE


@frozen
class Score(Task[State]):
    """The last round closes, and the points are counted. The best score wins."""

    @rule("round.end", "end.winner")
    def run(self, state: State, tell: Tell) -> Outcome:
        tell(RoundEnded, "round.end", None, state.round)
        totals = []
        for seat, player in enumerate(state.players):
            earned = points(player, state.edition.numbers)
            totals.append(sum(earned.values()))
            for rule_id, amount in earned.items():
                if amount:
                    tell(Scored, rule_id, seat, amount)
        for seat, wins in enumerate(winning(state, tuple(totals), tell)):
            if wins:
                tell(Won, "end.winner", seat, totals[seat])
        return state, DONE
