"""Finds steps in which each rule takes effect, and in which each ruling's option matters."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, Final, NamedTuple

from attrs import asdict, evolve, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.core.values import cached
from mermaid_rules.define import Definition, View

MOST_STEPS: Final = 1500
"""Where a game with no fixed length is cut off."""
_MOST_HUNTED_STEPS: Final = 20_000
"""Where a hunt in an author's game ends: nobody has shown that its goals can be met."""


class Step(NamedTuple):
    state: State
    action: Action
    viewer: Seat
    """Whose view of the next state is asked for."""


class Contrast(NamedTuple):
    """Two options of a ruling. A step under `option` shows it if it differs under `other`."""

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
        """Every rule that an event may name, and each option in play against each of its rivals."""
        spec, fixed = self.definition.spec, self.base.rulings.as_dict()
        return [*self.base.numbers.told_rules] + [
            Contrast(ruling.id, option, other)
            for ruling in spec.rulings.values()
            for option in (ruling.options if ruling.id in self.rulings else [fixed[ruling.id]])
            for other in ruling.options
            if other != option
        ]

    def edition(self, rng: Random, rare: bool) -> Edition[Any, Any]:
        """A random reading. Only a `rare` one has variants or house rules of ours."""
        options = {name: list(self.definition.spec.rulings[name].options) for name in self.rulings}
        edition = self.base.changed({name: rng.choice(some) for name, some in options.items()})
        if rare:
            variants = [variant for variant in self.variants if rng.random() < 0.3]
            with suppress(BadInput):  # The user's numbers may leave no room for these.
                edition = edition.changed(None, variants, rng.choice([None, *self.houses]))
        return edition

    def start(self, count: int, rng: Random, rare: bool) -> State:
        """A game under such an edition; but no house rule of ours may turn its players away."""
        edition = self.edition(rng, rare)
        if count not in self.definition.counts(edition):
            edition = self.edition(rng, rare=False)
        return self.definition.start(self.cast(count, edition, rng), edition)  # type: ignore[no-any-return]

    def cast(self, count: int, edition: Edition[Any, Any], rng: Random) -> int | list[str]:
        """Who plays. A count seats only the game's own characters, so any others are drawn."""
        if kind := self.definition.character_kind:
            characters = edition.numbers.glossary.ids(kind)
            if characters != self.definition.spec.ids(kind):
                return rng.sample(characters, count)
        return count

    def play(self, state: State, rng: Random) -> Iterator[Step]:
        """The steps of one random game, which the definition may weight toward rare rules."""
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


def hunt(
    scope: Scope,
    wanted: list[Goal],
    rng: Random,
    games: int,
    meets: Callable[[Step, list[Goal]], list[Goal]] = shown_by,
) -> Iterator[Step]:
    """A step for each goal that so many games come upon. Those found are taken out of `wanted`."""
    starts = (scope.start(rng.choice(scope.counts), rng, rare=True) for _ in range(games) if wanted)
    steps = (step for start in starts for step in scope.play(start, rng))
    for step in islice(steps, None if scope.definition.is_shipped else _MOST_HUNTED_STEPS):
        if found := meets(step, wanted):
            wanted[:] = [goal for goal in wanted if goal not in found]
            yield step


def _contrasts(step: Step, after: Any, contrast: Contrast) -> bool:
    """Events do not count, and views only for what they hide, since a port may have neither."""
    state: Any = step.state
    if getattr(state.edition.rulings, contrast.ruling) != contrast.option:
        return False
    twin = evolve(state, edition=reread(state.edition, contrast.ruling, contrast.other))
    try:
        return _differs(state, twin, step, after)
    except Exception:  # The other option's rules cannot even take this state.
        return True


def _differs(state: Any, twin: Any, step: Step, after: Any) -> bool:
    if (twin.legal_actions(), twin.chances()) != (state.legal_actions(), state.chances()):
        return True
    other = twin.apply(step.action)
    if evolve(other, edition=state.edition) != after:
        return True
    if (other.scores(), other.winners()) != (after.scores(), after.winners()):
        return True
    return _seen(other.view(step.viewer)) != _seen(after.view(step.viewer))


def _seen(view: Any) -> dict[str, Any]:
    """What a view shows of the table."""
    shown = asdict(view.table if isinstance(view, View) else view, recurse=False)
    return shown | {"edition": None, "actions": None}


@cached
def reread(edition: Edition[Any, Any], ruling: str, option: str) -> Edition[Any, Any]:
    """An edition with another option of one ruling."""
    return evolve(edition, rulings=evolve(edition.rulings, **{ruling: option}))
