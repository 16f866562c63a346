"""What the search bot plays for: its lead over the average rival, and a bonus for the win.

The lead is far less noisy than the win. In a solo game it is the score.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import Final

from mermaid_rules.core.state import Seat, State

_WIN: Final = 1.0


class Rewards:
    """Measures a state, in standard deviations of the final lead under random play."""

    def __init__(self, ends: Sequence[State]) -> None:
        """`ends` are those of random games. They show too whether the lowest score wins."""
        leads = [_lead(end, seat) for end in ends for seat in range(len(end.scores()))]
        mean = fsum(leads) / len(leads)
        spread = sqrt(fsum((lead - mean) * (lead - mean) for lead in leads) / len(leads))
        is_solo = len(ends[0].scores()) == 1
        agreement = fsum(_lead(end, seat) for end in ends for seat in end.winners())
        self.point: Final = (-1 if agreement < 0 and not is_solo else 1) / max(spread, 1)
        """What one point of lead is worth."""

    def earned(self, state: State, seat: Seat) -> float:
        """All that a seat has earned so far."""
        earned = self.point * _lead(state, seat)
        if state.agenda:
            return earned
        return earned + _WIN * (self.win(state, seat) - 1 / len(state.scores()))

    def win(self, state: State, seat: Seat) -> float:
        """A seat's share of the win. Whoever leads a game that was cut off has won it."""
        winners = state.winners()
        if state.legal_actions():
            standings = [self.point * score for score in state.scores()]
            winners = tuple(at for at, it in enumerate(standings) if it == max(standings))
        return 1 / len(winners) if seat in winners else 0


def _lead(state: State, seat: Seat) -> float:
    scores = state.scores()
    return scores[seat] - (sum(scores) - scores[seat]) / max(len(scores) - 1, 1)
