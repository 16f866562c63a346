"""The end of the game."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Agenda, Task
from mermaid_rules.core.tags import rule
from mermaid_rules.core.ties import winning
from mermaid_rules.core.values import evolve
from mermaid_rules.ship.events import Ate, Boarded, Ended, Revealed, TurnEnded, Won
from mermaid_rules.ship.rules.leaving import retire
from mermaid_rules.ship.state import Outcome, Position, State


@rule("end.deck", "end.last")
def end_reason(state: Position) -> str | None:
    """The id of the rule that ends the game with the table as it is, if any does."""
    numbers = state.edition.numbers
    if len(state.deck) == len(numbers.places):
        return "end.deck"
    fleeing = len(state.rats) + len(state.rescued)
    if state.edition.rulings.end_trigger == "exactly_two":
        return "end.last" if fleeing == numbers.last_rats else None
    return "end.last" if fleeing <= numbers.last_rats else None


def ending(state: State, tell: Tell) -> Agenda:
    """What is left to do if the game ends now; nothing if it goes on."""
    reason = end_reason(state)
    if not reason:
        return DONE
    tell(Ended, reason, None)
    return (Rescue(), Score()) if reason == "end.last" else (Score(),)


@frozen
class Rescue(Task[State]):
    """The last rats share the best place that is still free. They pick up no cheese."""

    @rule("end.share")
    def run(self, state: State, tell: Tell) -> Outcome:
        state = evolve(state, rescued=tuple(state.rats))
        for rat in state.rescued:
            tell(Boarded, "end.share", None, rat, state.points(rat))
            state = retire(state, rat, tell)
        return state, DONE


@frozen
class Score(Task[State]):
    """The last turn closes, and all is shown. The best score wins."""

    @rule("turn.order", "score.mission", "score.cheese", "end.winner")
    def run(self, state: State, tell: Tell) -> Outcome:
        tell(TurnEnded, "turn.order", state.turn)
        for seat, mission in enumerate(state.missions):
            tell(Revealed, "score.mission", seat, mission, sum(map(state.points, mission)))
            if state.cheese[seat]:
                tell(Ate, "score.cheese", seat, state.cheese[seat])
        scores = state.scores()
        for seat, wins in enumerate(winning(state, scores, tell)):
            if wins:
                tell(Won, "end.winner", seat, scores[seat])
        return state, DONE
