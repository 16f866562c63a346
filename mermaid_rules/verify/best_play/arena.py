"""A game as one seat faces it: what it can tell apart, and who or what picks each branch.

A position is all that the seat knows: one `World`, or a `Belief` that it is in one of several. Two
steps lead into the same belief if they give the seat the same view and the same redacted events.
The seat picks one action for a whole belief.

That is exact for `can_force`, and against policies, whose beliefs have odds. Against hostile or
helpful seats it is exact until chance deals a secret, or acts while one is kept. From there an
arena is `blurred`: its values are only lower bounds, and those of an `informed` one upper bounds.
"""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Action, Lottery, Seat, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import refuse
from mermaid_rules.verify.best_play.aims import Aim
from mermaid_rules.verify.best_play.draws import ways
from mermaid_rules.verify.best_play.forks import (
    BEST_DRAWN,
    MAX,
    MEAN,
    MIN,
    WORST_DRAWN,
    Fork,
    Number,
    whole_weights,
)
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.shortcuts import Shortcuts
from mermaid_rules.verify.policies.playout import Memories, begin, notice
from mermaid_rules.verify.policies.policy import Policy, Uniform
from mermaid_rules.verify.search.graph import CHANGEABLE, CHECK_EVERY, IMPURE
from mermaid_rules.verify.search.interning import Changeable, Interner, attribute_names

Opposition: TypeAlias = Literal["sure", "hostile", "helpful"] | tuple[Policy | None, ...]
"""What the seat is up against. Under `sure`, chance is hostile too. Policies go by seat."""

_WORLD: Final = 1400
"""The bytes counted for a world that is kept whole, and shares most of its parts with others."""
_PACKED: Final = 40
"""Those for a key of bytes, beside its length."""
_PAST: Final = 600
"""Those for each different history that such keys refer to."""
_PICK: Final = 10
"""A policy's pick counts as so many steps."""
_UNFAIR_VIEW: Final = Text(
    "two states give a seat the same view, but differ in who acts, or in that seat's options",
    "两个状态给某个座位的视图相同，行动者或该座位的选项却不同",
)


class World(NamedTuple):
    """One way that the game may stand."""

    state: State
    history: Any
    """What the aim recalls; or, as an `int`, what the game pays, once that is settled."""
    memories: Memories = ()


class Belief(NamedTuple):
    """Several worlds, which the seat cannot tell apart."""

    worlds: tuple[World, ...]
    weights: tuple[int, ...]
    """Their odds against policies; otherwise all 1."""


Position: TypeAlias = World | Belief


class Step(NamedTuple):
    """One action in one world."""

    source: World
    action: Action
    weight: int | Fraction
    """Its odds, in proportion to those of the other steps that may come."""
    events: tuple[Event, ...]
    result: World


def worlds_of(position: Position) -> Iterable[tuple[World, int]]:
    """Each world of a position, with its weight."""
    return ((position, 1),) if isinstance(position, World) else zip(*position, strict=True)


def first_state(position: Position) -> State:
    """Any of its states. All have the same actor, and give the seat the same view."""
    return position.state if isinstance(position, World) else position.worlds[0].state


class Arena:
    """The positions of one question."""

    def __init__(
        self,
        game: str,
        aim: Aim,
        opposition: Opposition,
        allowance: Allowance,
        shortcuts: Shortcuts | None = None,
        informed: bool = False,
    ) -> None:
        """If `informed`, the seat is told each secret that would leave the arena blurred."""
        self.aim, self.seat, self.opposition = aim, aim.seat, opposition
        self.is_chance = aim.is_chance
        self.is_blurred = False
        self.is_thorough = True
        """Whether to use a game's own search, which looks all the way to the end."""
        self._allowance, self._is_informed = allowance, informed
        self._shortcuts = shortcuts or Shortcuts()
        self._policies = opposition if isinstance(opposition, tuple) else ()
        self._recalls = any(policy and policy.recalls for policy in self._policies)
        self._parts = None if shortcuts or definition_of(game).is_shipped else Interner()
        """An author's states are compared part by part, since `==` may overlook a difference."""
        self._pasts: dict[Any, int] = {}
        self._orders: dict[Hashable, list[Action]] | None = {} if shortcuts else None

    # What the search needs.

    def key(self, position: Position) -> Hashable | None:
        if type(position) is World:
            if self._parts:
                return self._packed(position, self._parts)
            return position if self._shortcuts.is_kept(position.state) else None
        if not self._shortcuts.is_kept(first_state(position)):
            return None
        return frozenset([(self.identity(world), n) for world, n in worlds_of(position)])

    def size(self, key: Any) -> int:
        if type(key) is frozenset:
            return sum(2 * _PACKED + self.size(world) for world, _ in key)
        return _PACKED + len(key) if type(key) is bytes else _WORLD

    def expand(self, position: Position) -> Fork | Number | None:
        state = first_state(position)
        if self.is_thorough and type(position) is World and self._shortcuts.solves(state):
            value = self._shortcuts.value(state, position.history, self.aim, self._allowance)
            return int(value == 1) if self.opposition == "sure" and value is not None else value
        if type(position) is World and (narrowed := self._shortcuts.narrowed(state)):
            return self._ahead(position, *narrowed)
        if self.is_friendly(position):
            actions = self.options(position)
            return Fork(MAX, self._tries(position, actions)) if actions else 0
        if self._shortcuts.is_open(state):
            return self._open(position)
        if state.actor is CHANCE and (drawn := self._drawn(position)):
            return drawn
        if self._policies:
            return self._mean(self.classes(self.steps(position)))
        if state.actor is not CHANCE or self.opposition == "sure":
            return Fork(MIN, map(self.branch, self.classes(self.steps(position))))
        return self._chance(position)

    # Steps.

    def start(self, state: State) -> World:
        """A game before its first step."""
        memories = begin(self._policies, state) if self._recalls else ()
        return World(state, self.aim.begin(state), memories)

    def is_friendly(self, position: Position) -> bool:
        """Whether the next pick is the seat's, or a helpful other's."""
        actor = first_state(position).actor
        return actor == self.seat or (self.opposition == "helpful" and actor is not CHANCE)

    def options(self, position: Position) -> Sequence[Action]:
        """The actions that are legal in all of a position's worlds."""
        actions = first_state(position).legal_actions()
        for world in position.worlds if isinstance(position, Belief) else ():
            if (own := world.state.legal_actions()) != actions:
                if world.state.actor == self.seat and set(own) != set(actions):
                    refuse(type(world.state), _UNFAIR_VIEW)
                actions = tuple(action for action in actions if action in own)
        return actions

    def after(self, position: Position, action: Action) -> Any:
        """The branch that follows a friendly pick."""
        if type(position) is World:
            return self._shrunk(self.play(position, action).result)
        return self.any_of(self.classes(self.steps(position, action)))

    def steps(self, position: Position, only: Action | None = None) -> list[Step]:
        """Every step that may come next; or `only` those of one action."""
        if type(position) is World and only is None:
            return [self.play(position, action, n) for action, n in self.odds(position)]
        steps, actor = [], first_state(position).actor
        for world, weight in worlds_of(position):
            if world.state.actor != actor:
                refuse(type(world.state), _UNFAIR_VIEW)
            odds = self.odds(world) if only is None else [(only, 1)]
            share = Fraction(weight, sum(n for _, n in odds)) if self._policies else 1
            steps += [self.play(world, action, n * share) for action, n in odds]
        return steps

    def play(self, world: World, action: Action, weight: int | Fraction = 1) -> Step:
        """One step, in the engine."""
        self._allowance.steps -= 1
        before, history, memories = world
        state, events = before.step(action)
        is_checked = self._parts and not self._allowance.steps % CHECK_EVERY**2
        if is_checked and before.apply(action) != state:
            refuse(type(before.agenda[0]), IMPURE)
        if type(history) is not int:
            history = self.aim.after(history, state, events)
        if self._recalls:
            memories = notice(self._policies, memories, state, events)
        return Step(world, action, weight, events, World(state, history, memories))

    def odds(self, world: World) -> Sequence[tuple[Action, int]]:
        """What chance or a policy may pick, with whole odds. Anyone else's options all have 1."""
        state = world.state
        actions, question = state.legal_actions(), state.agenda[0]
        if isinstance(question, Lottery):
            if len(tickets := question.tickets(state)) > len(actions):
                return [(action, n) for action in actions if (n := tickets.count(action))]
        elif self._policies and len(actions) > 1:
            seat: Seat = question.actor  # type: ignore[attr-defined]
            if (policy := self._policies[seat]) and type(policy) is not Uniform:
                odds: dict[Action, Fraction] = {}
                memory = world.memories[seat] if self._recalls else None
                for action, share in ways(policy, state.view(seat), memory):
                    odds[action] = odds.get(action, 0) + share
                    self._allowance.steps -= _PICK
                return list(zip(odds, whole_weights(list(odds.values())), strict=True))
        return [(action, 1) for action in actions]

    # Information sets.

    def classes(self, steps: Sequence[Step]) -> list[list[Step]]:
        """The steps, with those together that the seat cannot tell apart."""
        if len(steps) == 1:
            return [list(steps)]
        seat, found = self.seat, list[list[Step]]()
        for alike in _grouped(steps, [tuple([e.redacted(seat) for e in s.events]) for s in steps]):
            views = [step.result.state.view(seat) for step in alike] if len(alike) > 1 else None
            found += _grouped(alike, views, is_hashed=len(alike) > 8) if views else [alike]
        return found

    def branch(self, steps: Sequence[Step]) -> Any:
        """What follows a class of steps."""
        if len(steps) == 1:
            return self._shrunk(steps[0].result)
        return self.merged([(step.result, step.weight) for step in steps])

    def merged(self, worlds: Iterable[tuple[World, int | Fraction]]) -> Any:
        """Worlds that the seat cannot tell apart, as a branch. Those that are settled split off."""
        paid: dict[int, int | Fraction] = {}
        live: dict[Hashable, list[Any]] = {}
        for world, weight in worlds:
            if type(world.history) is int:
                paid[world.history] = paid.get(world.history, 0) + weight
            else:
                world = self._shrunk(world)
                live.setdefault(self.identity(world), [world, 0])[1] += weight
        branches: list[Any] = [*paid]
        weights = [*paid.values()]
        if live:
            kept, odds = zip(*live.values(), strict=True)
            whole = whole_weights(odds) if self._policies else [1] * len(odds)
            common = gcd(*whole)
            branches.append(
                Belief(kept, tuple(n // common for n in whole)) if kept[1:] else kept[0]
            )
            weights.append(sum(odds))
        if len(branches) == 1:
            return branches[0]
        return (
            Fork(MEAN, branches, whole_weights(weights)) if self._policies else Fork(MIN, branches)
        )

    def any_of(self, classes: Sequence[Sequence[Step]]) -> Any:
        """What follows, if which of these classes comes is out of the seat's hands."""
        if len(classes) == 1:
            return self.branch(classes[0])
        return self._mean(classes) if self._policies else Fork(MIN, [*map(self.branch, classes)])

    def adopted(self, branch: Any) -> Any:
        """A branch of an arena that forgets nothing, as one of this arena."""
        if isinstance(branch, Fork):
            return branch._replace(branches=[self.adopted(each) for each in branch.branches])
        if isinstance(branch, int):
            return branch
        forget = self._shortcuts.forget
        return self.merged(
            (world._replace(state=forget(world.state)), n) for world, n in worlds_of(branch)
        )

    def _tries(self, position: Position, actions: Sequence[Action]) -> Iterator[Any]:
        """Each pick's branch. The pick at which the search last left such a fork comes first."""
        if self._orders is None or len(actions) == 1:
            yield from (self.after(position, action) for action in actions)
            return
        alike = first_state(position).agenda[0], actions
        order = self._orders.get(alike) or list(actions)
        for n, action in enumerate(order):
            if n:
                self._orders[alike] = [action, *order[:n], *order[n + 1 :]]
            yield self.after(position, action)
        self._orders[alike] = order

    def _open(self, position: Position) -> Fork:
        """A step of chance's or of another seat's, where nothing stays hidden for long."""
        if isinstance(position, Belief):
            return Fork(MEAN if self._policies else MIN, *position)
        state = position.state
        if self.opposition == "sure" or not (self._policies or state.actor is CHANCE):
            return Fork(MIN, self._tries(position, state.legal_actions()))
        actions, weights = zip(*self._shortcuts.odds(state) or self.odds(position), strict=True)
        return self._folded([self.after(position, action) for action in actions], weights)

    def _ahead(self, world: World, picker: Seat, states: Iterable[State]) -> Fork:
        """A pick that is made ahead of its turn, so that nothing need be hidden."""

        def branches() -> Iterator[World]:
            for state in states:
                self._allowance.steps -= 1
                yield World(state, *world[1:])

        if picker == self.seat or self.opposition == "helpful":
            return Fork(MAX, branches())
        if not self._policies:
            return Fork(MIN, branches())
        return Fork(MEAN, each := [*branches()], [1] * len(each))

    def _drawn(self, position: Position) -> Fork | None:
        """Several draws at once, so that the work is their sum and not their product."""
        if (draws := self._shortcuts.draws(first_state(position))) is None:
            return None
        picker = draws[0][2].actor
        is_friendly = picker == self.seat or self.opposition == "helpful"
        if self._policies and not is_friendly:
            return None
        branches: list[Position]
        if isinstance(position, World):
            branches = [World(state, *position[1:]) for _, _, state in draws]
        else:
            if self.opposition in ("hostile", "helpful"):
                self.is_blurred = True
                if self._is_informed:
                    return Fork(MIN, position.worlds)
            each = [
                [
                    World(state, *world[1:])
                    for _, _, state in self._shortcuts.draws(world.state) or ()
                ]
                for world in position.worlds
            ]
            branches = [Belief(worlds, position.weights) for worlds in zip(*each, strict=True)]
        if self.opposition != "sure":
            odds = [(group, n) for group, n, _ in draws]
            return Fork(BEST_DRAWN if is_friendly else WORST_DRAWN, branches, odds)
        groups: dict[int, list[Position]] = {}
        for (group, _, _), branch in zip(draws, branches, strict=True):
            groups.setdefault(group, []).append(branch)
        return Fork(MAX if is_friendly else MIN, [Fork(MIN, alike) for alike in groups.values()])

    def _mean(self, classes: Sequence[Sequence[Step]]) -> Fork:
        weights = whole_weights([sum([step.weight for step in steps]) for steps in classes])
        return self._folded([self.branch(steps) for steps in classes], weights)

    def _folded(self, branches: list[Any], weights: Sequence[int]) -> Fork:
        """A mean. Where the table will not notice that two branches are equal, this does."""
        if self._parts or Fork in map(type, branches) or self._is_kept(branches[0]):
            return Fork(MEAN, branches, weights)
        odds: dict[Any, int] = {}
        for branch, weight in zip(branches, weights, strict=True):
            odds[branch] = odds.get(branch, 0) + weight
        return Fork(MEAN, list(odds), list(odds.values()))

    def _is_kept(self, branch: Position | int) -> bool:
        if isinstance(branch, int):
            return False
        return self._shortcuts.is_kept(first_state(branch))

    def _chance(self, position: Position) -> Fork:
        """A chance step, against hostile or helpful others."""
        if isinstance(position, Belief):
            self.is_blurred = True
            if self._is_informed:
                return Fork(MIN, position.worlds)
        steps = self.steps(position)
        classes = [[step] for step in steps] if self._is_informed else self.classes(steps)
        branches = [self.branch(each) for each in classes]
        if isinstance(position, World):
            if len(classes) < len(steps) and any(isinstance(b, Belief | Fork) for b in branches):
                self.is_blurred = True
            return self._folded(branches, [sum([int(s.weight) for s in each]) for each in classes])
        # The worst world counts, and after the step the seat still cannot rule out the others.
        outcomes: dict[int, list[tuple[Any, int]]] = {}
        for each, branch in zip(classes, branches, strict=True):
            for step in each:
                outcomes.setdefault(id(step.source), []).append((branch, int(step.weight)))
        return Fork(MIN, [Fork(MEAN, *zip(*each, strict=True)) for each in outcomes.values()])

    def _shrunk(self, world: World) -> Any:
        state, history, memories = world
        if type(history) is int:
            return history
        if self._shortcuts.is_due(state):
            return World(self._shortcuts.forget(state), history, memories)
        return world

    def identity(self, world: World) -> Hashable:
        """Equal only for worlds that are the same."""
        return self._packed(world, self._parts) if self._parts else world

    def _packed(self, world: World, parts: Interner) -> bytes:
        state, history, memories = world
        names, held = attribute_names(state), parts.size
        try:
            numbers = parts.numbers(map(vars(state).__getitem__, names))
        except Changeable as error:
            refuse(type(state), CHANGEABLE.format(kind=error))
        if (number := self._pasts.get(past := (type(state), names, history, memories))) is None:
            number = self._pasts[past] = len(self._pasts)
            self._allowance.room -= _PAST
        self._allowance.room -= parts.size - held
        return array("I", [number, *numbers]).tobytes()


def _grouped(
    steps: Sequence[Step], keys: Sequence[Any], is_hashed: bool = True
) -> list[list[Step]]:
    """Steps by equal keys, which an author's events and views may not let be hashed."""
    groups: dict[Any, list[Step]] = {}
    try:
        for step, key in zip(steps, keys if is_hashed else map(keys.index, keys), strict=True):
            groups.setdefault(key, []).append(step)
    except TypeError:
        if not is_hashed:
            raise
        return _grouped(steps, keys, is_hashed=False)
    return list(groups.values())
