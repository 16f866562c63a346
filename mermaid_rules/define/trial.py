"""A few short random games, the same in every run, from which a definition is first judged."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Any, Final

from mermaid_rules.core.state import State
from mermaid_rules.define.state import own_fields

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

_STEPS: Final = 150
"""How far each game is played."""


def states(game: "Definition[Any]") -> Iterator[State]:
    """The states of one game for the fewest players, and of one for the most."""
    edition, rng = game.standard(), Random(0)
    for players in (min(game.counts(edition)), max(game.counts(edition))):
        yield (state := game.start(players, edition))
        for _ in range(_STEPS):
            if not state.legal_actions():
                break
            yield (state := state.apply(game.steer(state, rng)))


def fields_by_seat(game: "Definition[Any]") -> list[str]:
    """The fields that are a tuple as long as the scores in each of those states."""
    names = [each.name for each in own_fields(game.state_class)]
    for state in states(game):
        values, players = vars(state), len(state.scores())
        names = [n for n in names if type(values[n]) is tuple and len(values[n]) == players]
    return names
