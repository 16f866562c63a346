"""Games for the prover: a run of the model as the engine plays it."""

from collections.abc import Sequence

from mermaid_rules.core.state import Action
from mermaid_rules.game import Game
from mermaid_rules.ship.actions import Cheese, Deal, Move, Roll, Sink
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.kit import KIT
from mermaid_rules.ship.state import State
from mermaid_rules.verify.logic.circuit import Run
from mermaid_rules.verify.ship.model.box import Box
from mermaid_rules.verify.ship.model.table import Turn


def game_of(box: Box, turns: Sequence[Turn], run: Run, edition: Edition) -> Game[State]:
    """A run from the start, played by the engine. Raises `IllegalAction` if the two disagree."""
    reading = {name: run.which(options) for name, options in box.reading.items()}
    actions: list[Action] = [Deal(run.which(mission)) for mission in box.missions]
    for turn in turns:
        actions += actions_of(turn, run, edition)
        if not run[turn.goes_on]:
            break
    return Game(KIT.start(len(box.seats), edition.changed(reading)), actions)


def actions_of(turn: Turn, run: Run, edition: Edition) -> list[Action]:
    """A turn's steps in the engine. A die that is not used shows its first face."""
    actions: list[Action] = [Sink(turn.token.read(run))] if run[turn.fired["sink.when"]] else []
    for die, in_play in turn.rolled.items():
        if run[turn.die[die]]:
            actions.append(Roll(die, run.which(turn.choices["face"].taken)))
        elif run[in_play]:
            actions.append(edition.rolls[die][0])
    if run[turn.fired["turn.choose"]]:
        actions.append(Move(run.which(turn.die), run.which(turn.rat)))
    if run[turn.fired["cheese.take"]]:
        actions.append(Cheese(run.which(turn.box.laid[turn.end.read(run)])))
    return actions
