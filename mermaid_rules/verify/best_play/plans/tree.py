"""The engine's game tree, grown as far as it is asked about. It merges no two histories."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import raise_after
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import CONCRETE, Memory, advance
from mermaid_rules.language.now import Now
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import STEPS_PER_UNIT, Backend, Scope
from mermaid_rules.verify.moments import Values, ends_round

NODE_BYTES: Final = 3000
"""What a node is counted as holding, with its state and its events."""

_NO_WORK: Final = Text(
    "The search for a plan stopped at its limit of work; --budget lets it go on.",
    "寻找方案的搜索达到工作量上限后停止；可用 --budget 让它继续。",
)
_NO_ROOM: Final = Text(
    "The search for a plan filled its {memory} MB; --memory gives it more.",
    "寻找方案的搜索用完了 {memory} MB 内存；可用 --memory 增加。",
)


class GiveUp(Exception):
    """Neither a plan nor a counter-plan will be found."""

    def __init__(self, why: Text) -> None:
        super().__init__(why)
        self.why = why


class Past(NamedTuple):
    """All that a claim may read of the rounds that have ended."""

    rounds: int
    state: State
    """The state in which they left the game."""
    values: Values | None
    memory: Memory
    is_reached: bool
    """Whether the target was true at the end of any."""


class Node:
    """A game so far."""

    __slots__ = ("action", "children", "events", "parent", "past", "state")

    def __init__(
        self,
        state: State,
        past: Past,
        parent: "Node | None" = None,
        action: Any = None,
        events: tuple[Event, ...] = (),
    ) -> None:
        self.state, self.past, self.parent = state, past, parent
        self.action: Action = action
        self.events = events
        """Those of the step that led here."""
        self.children: dict[Action, Node] = {}

    @property
    def round(self) -> int:
        """The round of the next step."""
        return self.past.rounds + 1

    def line(self) -> list["Node"]:
        """Each node from the game's start to this one."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def game(self) -> Game[Any]:
        first, *rest = self.line()
        return Game(first.state, [node.action for node in rest])

    def so_far(self) -> Iterator[Event]:
        """The events of the round that is under way."""
        told, node = list[tuple[Event, ...]](), self
        while node.parent and node.parent.past is node.past:
            told.append(node.events)
            node = node.parent
        return (event for events in reversed(told) for event in events)


class Tree:
    """The games of a scope, as they bear on whether one seat reaches a target."""

    def __init__(self, backend: Backend, scope: Scope, target: Term, seat: Seat) -> None:
        self.backend, self.scope, self.target, self.seat = backend, scope, target, seat
        self.bindings = ((BARE, seat),)
        self._work = scope.budget * STEPS_PER_UNIT
        self._room = scope.memory * 2**20 // NODE_BYTES
        self._roots: dict[str, Node] = {}
        self.origin = scope.origin and self.node(scope.origin.game.start, scope.origin.game.actions)

    def spend(self, steps: int) -> None:
        """Take from the budget."""
        self._work -= steps
        if self._work < 0:
            raise GiveUp(_NO_WORK)

    def root(self, state: State) -> Node:
        """The node of a game before its first step."""
        if (players := repr(self.backend.definition.seated(state))) not in self._roots:
            past = Past(0, state, None, {}, False)
            past = past if state.legal_actions() else self._closed(past, state, ())
            self._roots[players] = Node(state, past)
        return self._roots[players]

    def node(self, start: State, actions: Iterable[Action]) -> Node:
        node = self.root(start)
        for action in actions:
            node = self.child(node, action)
        return node

    def child(self, node: Node, action: Action, keep: bool = True) -> Node:
        """The node after an action. Each call is a step of the budget."""
        self.spend(1)
        if self._room < 0:
            raise GiveUp(_NO_ROOM.format(memory=self.scope.memory))
        if (child := node.children.get(action)) is None:
            try:
                state, events = node.state.step(action)
                past = node.past
                if ends_round(state, events, self.backend.closing):
                    past = self._closed(past, state, (*node.so_far(), *events))
            except BadInput as error:
                raise_after(error, [*node.game().actions, action])
            child = Node(state, past, node, action, events)
            if keep:
                node.children[action] = child
                self._room -= 1
        return child

    def _closed(self, past: Past, state: State, events: tuple[Event, ...]) -> Past:
        now = Now(past.rounds + 1, past.state, state, events)
        values = Values(self.backend.vocabulary, now, self.scope.players, past.values)
        holds, memory = advance(self.target, values.frame, past.memory, CONCRETE, self.bindings)
        return Past(now.number, state, values, memory, past.is_reached or bool(holds))
