"""Finds steps in which each rule takes effect, and in which each ruling's option matters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Final, NamedTuple

from attrs import evolve, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.core.values import cached
from mermaid_rules.define.definition import Definition

MOST_STEPS: Final = 1500
"""Where a game with no fixed length is cut off."""


class Step(NamedTuple):
    state: State
    action: Action
    viewer: Seat
    """Whose view of the next state is asked for."""


class Contrast(NamedTuple):
    """A step played under `option` shows this if `other` would have gone differently."""

    ruling: str
    option: str
    other: str

    def __str__(self) -> str:
        return f"{self.ruling}={self.option}"


Goal = str | Contrast
"""A rule's id, or a contrast."""


@frozen
class Scope:
    """What the games may vary, and what the user has fixed."""

    definition: Definition[Any]
    base: Edition[Any, Any]
    counts: tuple[int, ...]
    rulings: tuple[str, ...]
    variants: tuple[str, ...]
    houses: Sequence[Mapping[str, Any]]

    def goals(self) -> list[Goal]:
        """Every rule that has code, and each option in play against each of its rivals."""
        spec, fixed = self.definition.spec, self.base.rulings.as_dict()
        return [rule.id for rule in spec.rules.values() if not rule.table] + [
            Contrast(ruling.id, option, other)
            for ruling in spec.rulings.values()
            for option in (ruling.options if ruling.id in self.rulings else [fixed[ruling.id]])
            for other in ruling.options
            if other != option
        ]

    def start(self, count: int, rng: Random, rare: bool) -> State:
        """A game under a random reading. Only a `rare` one has variants or house rules of ours."""
        options = {name: list(self.definition.spec.rulings[name].options) for name in self.rulings}
        edition = self.base.changed({name: rng.choice(some) for name, some in options.items()})
        if rare:
            variants = [variant for variant in self.variants if rng.random() < 0.3]
            with suppress(BadInput):  # The user's numbers may leave no room for these.
                edition = edition.changed(None, variants, rng.choice([None, *self.houses]))
        return self.definition.start(count, edition)  # type: ignore[no-any-return]

    def play(self, state: State, rng: Random) -> Iterator[Step]:
        """A steered game."""
        seats = len(state.scores())
        for _ in range(MOST_STEPS):
            if not state.legal_actions():
                return
            action = self.definition.steer(state, rng)
            yield Step(state, action, rng.randrange(seats))
            state = state.apply(action)


def shown_by(step: Step, goals: Iterable[Goal]) -> list[Goal]:
    """Which of some goals a step meets."""
    after, events = step.state.step(step.action)
    fired = {event.rule for event in events}
    return [
        goal
        for goal in goals
        if (goal in fired if isinstance(goal, str) else _contrasts(step, after, goal))
    ]


def hunt(scope: Scope, wanted: list[Goal], rng: Random, games: int) -> Iterator[Step]:
    """A step for each goal that so many games come upon. Those found are taken out of `wanted`."""
    for _ in range(games):
        if not wanted:
            return
        for step in scope.play(scope.start(rng.choice(scope.counts), rng, rare=True), rng):
            if found := shown_by(step, wanted):
                wanted[:] = [goal for goal in wanted if goal not in found]
                yield step


def _contrasts(step: Step, after: Any, contrast: Contrast) -> bool:
    """Events do not count, and views only for what they hide, since a port may have neither."""
    state: Any = step.state
    if getattr(state.edition.rulings, contrast.ruling) != contrast.option:
        return False
    twin = evolve(state, edition=_reread(state.edition, contrast.ruling, contrast.other))
    if twin.legal_actions() != state.legal_actions():
        return True
    other = twin.apply(step.action)
    if evolve(other, edition=state.edition) != after:
        return True
    seen = after.view(step.viewer)
    return bool(evolve(other.view(step.viewer), edition=seen.edition, actions=seen.actions) != seen)


@cached
def _reread(edition: Edition[Any, Any], ruling: str, option: str) -> Edition[Any, Any]:
    return evolve(edition, rulings=evolve(edition.rulings, **{ruling: option}))
