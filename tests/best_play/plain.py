"""Best play by its definition: every action of every state, with nothing forgotten or pruned.

It shares no code with the search. A goal is a Python function of a round's last state and its
events. Secrets are found from views, and none may be left when chance acts.
"""

from fractions import Fraction
from functools import cache

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of


def plain_chance(start, seat, goal, others="hostile"):
    """`others` is `hostile`, `helpful`, `random`, or `sure`, under which chance is hostile too."""
    closing = definition_of(start.game).closing

    def step(world, action):
        state, told = world
        state, events = state.step(action)
        told += tuple(event for event in events if goal.hears(event))
        if not state.legal_actions() or not closing or any(isinstance(e, closing) for e in events):
            return 1 if goal(state, told) else (state, ()) if state.legal_actions() else 0
        return state, told

    def outcomes(worlds):
        """Worlds with their weights, as values with theirs. Those that look alike go together."""
        alike = {}
        for world, weight in worlds:
            sight = world if isinstance(world, int) else world[0].view(seat)
            alike.setdefault(sight, []).append((world, weight))
        return [
            (sight if isinstance(sight, int) else value(frozenset(w for w, _ in each)), each)
            for sight, each in alike.items()
        ]

    def joined(worlds, is_mean):
        found = outcomes(worlds)
        if not is_mean:
            return min(worth for worth, _ in found)
        return sum(worth * sum(weight for _, weight in each) for worth, each in found)

    @cache
    def value(worlds):
        """Against random others, the worlds of a belief are equally likely."""
        state, share = next(iter(worlds))[0], Fraction(1, len(worlds))
        if state.actor is mr.CHANCE:
            (world,) = worlds
            return joined([(step(world, a), odds) for a, odds in state.chances()], others != "sure")
        options, is_mean = state.legal_actions(), others == "random"
        if state.actor == seat or others == "helpful":
            return max(joined([(step(w, a), share) for w in worlds], is_mean) for a in options)
        share /= len(options)
        return joined([(step(w, a), share) for w in worlds for a in options], is_mean)

    return value(frozenset([(start, ())]))


class Goal:
    """An expression of the claim language, and the same in Python."""

    def __init__(self, expression, test, rule=None):
        self.expression, self._test, self._rule = expression, test, rule

    def hears(self, event):
        return event.rule == self._rule

    def __call__(self, state, told):
        return self._test(state, told)

    def __repr__(self):
        return self.expression
