"""A counter-plan: an opening, and the few moves with which the opponents defeat every try."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple, TypeAlias

from mermaid_rules.core.state import CHANCE, Action, Seat
from mermaid_rules.verify.best_play.plans.restricted import Defeat, Restricted
from mermaid_rules.verify.best_play.plans.tree import Node, Tree

Moves: TypeAlias = Mapping[tuple[int, Seat | None], Sequence[Action]]
"""By round, and by seat or `None` for chance."""

MOST_PASSES: Final = 4
"""How often a counter-plan is searched again with only the moves that it used."""


class Beaten(NamedTuple):
    """An opening, after which the seat fails whatever it does."""

    opening: Node
    defeat: Defeat

    def games(self) -> list[list[Node]]:
        """From the opening on, a lost game for each way in which the seat can play."""
        first = len(self.opening.line()) - 1
        return [end.line()[first:] for end in self.defeat.ends()]

    @property
    def last_round(self) -> int:
        return max(end.past.rounds for end in self.defeat.ends())

    def moves(self, seat: Seat) -> Moves:
        """All that the seat's opponents do in those games, in an order that no search affects."""
        made: dict[tuple[int, Seat | None], dict[Action, int]] = {}
        for line in self.games():
            for step, (node, after) in enumerate(pairwise(line)):
                if (actor := node.state.actor) != seat:
                    who = None if actor is CHANCE else actor
                    steps = made.setdefault((node.round, who), {})
                    steps[after.action] = min(step, steps.get(after.action, step))
        order = sorted(made, key=lambda key: (key[0], -1 if key[1] is None else key[1]))
        return {key: sorted(made[key], key=lambda a: (made[key][a], str(a))) for key in order}


def beaten_by(tree: Tree, opening: Node, moves: Moves, last_round: int) -> Beaten | None:
    """Search afresh whether these moves end every game, by that round, without the target."""
    game = Restricted(tree, last_round)
    game.aim(last_round, may_outlast=True)
    for (number, who), actions in moves.items():
        for action in reversed(actions):
            game.admit(number, CHANCE if who is None else who, action)
    defeat = game.defeat((opening,)) if not opening.past.is_reached else None
    return Beaten(opening, defeat) if defeat else None


def simplified(tree: Tree, found: Beaten) -> Beaten:
    """The same defeat with fewer moves, and such that its own moves lead to it again."""
    for _ in range(MOST_PASSES):
        moves, last = found.moves(tree.seat), found.last_round
        found = beaten_by(tree, found.opening, moves, last) or found
        if (found.moves(tree.seat), found.last_round) == (moves, last):
            break
    return found
