"""A minimax search in which the seat has every move, and its opponents only a few.

The opponents are chance and the other players. They start with one move at each question, and gain
a move whenever it has beaten a plan. What the seat loses against a few moves it loses against all,
so a defeat here is a proof. A win is only a guide to the next plan.

The search runs over information sets: the histories that the seat cannot tell apart by its views
and the events that it is told. So the seat never acts on a secret, and its opponents see all.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from types import MappingProxyType
from typing import Final, NamedTuple, TypeAlias

from mermaid_rules.core.state import Action
from mermaid_rules.verify.backend import TOO_LARGE
from mermaid_rules.verify.best_play.plans.plan import Plan
from mermaid_rules.verify.best_play.plans.tree import GiveUp, Node, Tree

Belief: TypeAlias = tuple[Node, ...]
"""An information set, less the histories in which the target has been reached."""

MOST_STEPS: Final = 250
"""The longest line that is searched, which Python's stack must hold."""


class Defeat(NamedTuple):
    """Why the seat fails from an information set, whatever it does."""

    until: float
    """It cannot be sure of the target by the end of this round; or, if infinite, ever."""
    tries: Mapping[Action, "Defeat"] = MappingProxyType({})
    """At the seat's next question, what becomes of each of its options."""
    end: Node | None = None
    """If it has no more questions: the game that ends, or runs out of rounds, in failure."""

    def ends(self) -> Iterator[Node]:
        """A lost game for each way in which the seat can play."""
        yield from [self.end] if self.end else ()
        for each in self.tries.values():
            yield from each.ends()


class Restricted:
    """The game in which the seat must reach its target by the end of round `horizon`."""

    def __init__(self, tree: Tree, horizon: int) -> None:
        self.tree, self.horizon, self.may_outlast = tree, horizon, False
        self._moves: dict[Hashable, list[Action]] = {}
        """Each opponent's moves in each round, with the latest to have won first."""
        self.guide = Plan((), tree.backend.closing)
        """The plan whose moves the search tries first."""
        self._tried: dict[int, list[Action]] = {}
        """The seat's moves in each round, with the latest to have won first."""
        self._defeats: dict[Belief, Defeat] = {}
        self._beaten: dict[tuple[Belief, Action], Defeat] = {}
        self._wins: set[Belief] = set()

    def aim(self, horizon: int, may_outlast: bool) -> None:
        """Change the horizon. If the seat `may_outlast` it, only a game that has ended is lost."""
        self.horizon, self.may_outlast = horizon, may_outlast
        self._wins.clear()

    def _stands(self, defeat: Defeat | None) -> bool:
        return defeat is not None and defeat.until >= (inf if self.may_outlast else self.horizon)

    def is_beaten(self, belief: Belief, action: Action) -> bool:
        """Whether an action of the seat's is known to lose, with no more search."""
        return self._stands(self._beaten.get((belief, action)))

    def admit(self, number: int, actor: object, action: Action) -> bool:
        """Let an opponent make this move in that round. Says if it is new."""
        moves = self._moves.setdefault((number, actor), [])
        if action in moves:
            return False
        moves.insert(0, action)
        self._wins.clear()
        return True

    def _replies(self, node: Node) -> Sequence[Action]:
        """The legal moves that an opponent has been given; or else, the first."""
        legal, given = node.state.legal_actions(), self._moves.get((node.round, node.state.actor))
        return [action for action in given or () if action in legal] or legal[:1]

    def is_lost(self, node: Node) -> bool:
        """Whether a game has ended, or used up its rounds, without the target."""
        is_over = not node.state.legal_actions() or (
            node.round > self.horizon and not self.may_outlast
        )
        return is_over and not node.past.is_reached

    def defeat(self, belief: Belief, depth: int = 0) -> Defeat | None:
        """How the seat is beaten from an information set, if it is."""
        if not belief or belief in self._wins:
            return None
        if self._stands(found := self._defeats.get(belief)):
            return found
        if depth > MOST_STEPS:
            raise GiveUp(TOO_LARGE)
        if (found := self._search(belief, depth + 1)) is None:
            self._wins.add(belief)
        else:
            self._defeats[belief] = found
        return found

    def defeat_after(self, belief: Belief, action: Action, depth: int = 0) -> Defeat | None:
        """The same, if the seat takes this action there."""
        for outcome in self.outcomes(belief, action):
            if found := self.defeat(outcome, depth):
                if not depth:
                    self._beaten[belief, action] = found
                return found
        return None

    def _search(self, belief: Belief, depth: int) -> Defeat | None:
        first = belief[0]
        if not first.state.legal_actions():
            return Defeat(inf, end=first)
        if first.round > self.horizon:
            return None if self.may_outlast else Defeat(first.round - 1, end=first)
        if first.state.actor != self.tree.seat:
            for outcome in self.outcomes(belief):
                if found := self.defeat(outcome, depth):
                    moves = self._moves.get((first.round, first.state.actor), [])
                    _promote(moves, outcome[0].action)
                    return found
            return None
        tried, legal = self._tried.setdefault(first.round, []), first.state.legal_actions()
        tried += [action for action in legal if action not in tried]
        tries = {}
        planned = self.guide.options(first.state.view(self.tree.seat), first.round)
        for action in sorted((a for a in tried if a in legal), key=lambda a: a not in planned):
            if (found := self.defeat_after(belief, action, depth)) is None:
                _promote(tried, action)
                return None
            tries[action] = found
        return Defeat(min(each.until for each in tries.values()), {a: tries[a] for a in legal})

    def outcomes(self, belief: Belief, action: Action | None = None) -> Iterator[Belief]:
        """The information sets after the seat's action, or else after an opponent's step."""
        steps = [
            self.tree.child(node, move)
            for node in belief
            for move in (self._replies(node) if action is None else [action])
        ]
        return self._told_apart(steps)

    def along(self, line: Sequence[Node]) -> list[Belief]:
        """The information set at each node of a line, whether or not its moves are admitted."""
        beliefs: list[Belief] = [(line[0],)]
        for before, node in pairwise(line):
            is_own = before.state.actor == self.tree.seat
            after = self.outcomes(beliefs[-1], node.action if is_own else None)
            nodes = dict.fromkeys([*(each for belief in after for each in belief), node])
            beliefs.append(next(belief for belief in self._told_apart(nodes) if node in belief))
        return beliefs

    def _told_apart(self, nodes: Iterable[Node]) -> Iterator[Belief]:
        """Nodes in groups that look alike to the seat, given that their parents did."""
        seat, open_ = self.tree.seat, [node for node in nodes if not node.past.is_reached]
        if len(open_) < 2:
            return iter([tuple(open_)])
        by_events = _grouped((node, [e.redacted(seat) for e in node.events]) for node in open_)
        return (
            belief
            for group in by_events
            for belief in (_grouped((n, _sight(n, seat)) for n in group) if group[1:] else [group])
        )


def _sight(node: Node, seat: int) -> object:
    """What a seat knows at a node. Its own options count, even if an author's view lacks them."""
    state = node.state
    options = state.legal_actions() if state.actor == seat else bool(state.legal_actions())
    return node.round, state.actor, options, state.view(seat)


def _grouped(marked: Iterable[tuple[Node, object]]) -> list[Belief]:
    groups: list[tuple[object, list[Node]]] = []
    for node, mark in marked:
        if group := next((nodes for other, nodes in groups if other == mark), None):
            group.append(node)
        else:
            groups.append((mark, [node]))
    return [tuple(nodes) for _, nodes in groups]


def _promote(moves: list[Action], move: Action) -> None:
    if move in moves:
        moves.insert(0, moves.pop(moves.index(move)))
