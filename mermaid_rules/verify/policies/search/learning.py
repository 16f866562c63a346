"""What one search learns from its playouts: for every seat, how good each pick is, and where.

A pick is judged at several levels of detail. The coarsest is the action alone, wherever it is
played (MAST). The finest is the seat's whole view, as in information-set MCTS with transpositions.
A coarse level fills quickly, and is the prior of the next; a fine one takes over as it fills. So a
short search generalises, and a long one does not stay blind to any detail.

Only `+ - * /` and `sqrt` are used: they round alike on every machine.
"""

from collections.abc import Hashable, Iterator, Sequence
from math import sqrt
from operator import attrgetter
from typing import Any, Final, NamedTuple

import attrs

from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.define.definition import Definition

_PRIOR: Final = 2.0
_ACTION_PRIOR: Final = 10.0
_OPENS: Final = (0, 4, 4)
_EXPLORE: Final = 1.5
_FORGIVE: Final = 0.7


class _Mean:
    """A mean in which the nth value weighs n, since later playouts are played better."""

    __slots__ = ("count", "value")

    def __init__(self) -> None:
        self.count, self.value = 0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.value += 2 * (value - self.value) / (self.count + 1)


class _Node(_Mean):
    """The rewards that followed one situation: in all, and after each of its options."""

    __slots__ = ("finer", "options")

    def __init__(self, options: int) -> None:
        super().__init__()
        self.options = [_Mean() for _ in range(options)]
        self.finer: dict[Hashable, _Node] = {}


class Pick(NamedTuple):
    """One pick of a playout, with all that is to learn from its reward."""

    seat: Seat
    option: int
    action: _Mean
    nodes: list[_Node]
    regret: float
    """How much worse it seemed than the best option. It is above 0 if the pick explores."""


class Learner:
    """Picks for every seat in the playouts, from what that seat sees."""

    def __init__(self, game: Definition[Any], view: Any, players: int) -> None:
        table = getattr(view, "table", view)
        names = [each.name for each in attrs.fields(type(table))]
        self._by_seat = [attrgetter(name) for name in names if name in game.fields_by_seat]
        self._counters = [attrgetter(name) for name in names if type(getattr(table, name)) is int]
        self._menus: dict[Hashable, tuple[_Node, list[_Mean]]] = {}
        self._actions: dict[tuple[Seat, Action], _Mean] = {}
        self._usual = [_Mean() for _ in range(players)]

    def pick(self, state: State, seat: Seat, noise: Sequence[float], spread: float) -> Pick:
        """The option that seems best, once `noise`, scaled by `spread`, favours the least tried."""
        options = state.legal_actions()
        if (menu := self._menus.get((seat, options))) is None:
            actions = [self._actions.setdefault((seat, action), _Mean()) for action in options]
            menu = self._menus[seat, options] = _Node(len(options)), actions
        node, actions = menu
        nodes, keys = [node], self._details(state, seat)
        for opens in _OPENS:
            if node.count <= opens * len(options):
                break
            if (finer := node.finer.get(key := next(keys))) is None:
                finer = node.finer[key] = _Node(len(options))
            nodes.append(node := finer)
        gains = [each.value * each.count / (each.count + _ACTION_PRIOR) for each in actions]
        for node in nodes:
            if node.count:
                usual, known = node.value, node
                gains = [
                    gain + (each.value - usual - gain) * each.count / (each.count + _PRIOR)
                    for gain, each in zip(gains, node.options, strict=True)
                ]
        known = next((node for node in reversed(nodes) if node.count >= len(options)), nodes[0])
        reach = _EXPLORE * spread * sqrt(sqrt(known.count + 1))
        hopes = [
            gain + reach * luck / sqrt(each.count + 1)
            for gain, luck, each in zip(gains, noise, known.options, strict=False)
        ]
        index = hopes.index(max(hopes))
        return Pick(seat, index, actions[index], nodes, max(gains) - gains[index])

    def _details(self, state: State, seat: Seat) -> Iterator[Hashable]:
        """Ever more of what a seat sees: its own things, the table's counters, and all."""
        view = state.view(seat)
        table = getattr(view, "table", view)
        yield tuple([read(table)[seat] for read in self._by_seat])
        yield tuple([read(table) for read in self._counters])
        yield view

    def learn(self, picks: Sequence[Pick], rewards: Sequence[float]) -> list[float]:
        """Credit a playout's picks. Give the rewards, less what exploring seems to have cost."""
        owed = list(rewards)
        for seat, index, action, nodes, regret in reversed(picks):
            reward, usual = owed[seat], self._usual[seat]
            usual.add(reward)
            action.add(reward - usual.value)
            for node in nodes:
                node.add(reward)
                node.options[index].add(reward)
            owed[seat] += _FORGIVE * regret
        return owed
