"""A plain player, who sees only its own view and looks one move ahead. It never bluffs."""

from random import Random

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.ship.pieces import RATS, Rat
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.state import State, View

_RIVAL = -0.3
"""What the fortunes of a rat outside the mission count for."""


def choose(view: View, rng: Random) -> Action:
    """One of the view's legal actions. `rng` picks among those that seem equally good."""
    options = view.legal_actions()
    if not options:
        raise ValueError("it is not this seat's turn")
    state = view.sample(rng)
    worths = {action: _worth(state.apply(action), view.seat) for action in options}
    return rng.choice([action for action in options if worths[action] == max(worths.values())])


def _worth(state: State, seat: Seat) -> float:
    cheese = state.edition.numbers.cheese
    found = state.agenda and isinstance(state.agenda[0], TakeCheese)
    return (sum(cheese) / len(cheese) if found else 0) + sum(
        _prospect(state, rat) * (1 if rat in state.missions[seat] else _RIVAL) for rat in RATS
    )


def _prospect(state: State, rat: Rat) -> float:
    """Roughly, the points that a rat will end with: more the higher it is, and less if last."""
    if rat not in state.rats:
        return state.points(rat)
    floor, numbers = state.rats[rat], state.edition.numbers
    last = floor == min(state.rats.values())
    return max(numbers.places) * (0.15 * (not last) + 0.4 * floor / numbers.deck_floor)
