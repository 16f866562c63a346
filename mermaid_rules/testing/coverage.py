"""Looks for a step in which each rule fires, and for one in which each two options differ."""

from collections.abc import Collection
from random import Random
from typing import Any, Final

from attrs import evolve

from mermaid_rules.core.spec import Spec
from mermaid_rules.workbench.vectors.cover import (
    Contrast,
    Goal,
    Scope,
    Step,
    hunt,
    reread,
    shown_by,
)

_GAMES: Final = 1500


def goals_of(scope: Scope, rare: Collection[str]) -> list[Goal]:
    """What is asked of a game. A derived game answers only for what it adds."""
    game = scope.definition
    base: Spec | None = None if game.is_shipped else getattr(game.numbers, "spec", None)
    excused = {*rare, *(base.rules if base else ()), *(base.rulings if base else ())}

    def is_asked(goal: Goal) -> bool:
        if isinstance(goal, str):
            return goal not in excused
        names = {goal.ruling, str(goal), f"{goal.ruling}={goal.other}"}
        return goal.ruling in scope.rulings and excused.isdisjoint(names)

    return list(filter(is_asked, scope.goals()))


def unreached(scope: Scope, goals: list[Goal], rng: Random) -> list[str]:
    """The goals that random play does not meet, each as a clause."""
    wanted = [goal for goal in goals if isinstance(goal, str) or not _sets_up_apart(scope, goal)]
    for _ in hunt(scope, wanted, rng, _GAMES, _shown_by):
        pass
    return [
        f"no event named the rule {goal!r}"
        if isinstance(goal, str)
        else f"{goal} never played differently from {goal.ruling}={goal.other}"
        for goal in wanted
        if isinstance(goal, str) or goal.option < goal.other
    ]


def _sets_up_apart(scope: Scope, contrast: Contrast) -> bool:
    one, other = (reread(scope.base, contrast.ruling, option) for option in contrast[1:])
    start = scope.definition.start
    return any(evolve(start(n, other), edition=one) != start(n, one) for n in scope.counts)


def _shown_by(step: Step, goals: list[Goal]) -> list[Goal]:
    """As `shown_by`, but events count too, and two options need differ only from one side."""
    found = shown_by(step, goals)
    found += [g for g in goals if not isinstance(g, str) and g not in found and _retold(step, g)]
    return found + [Contrast(g.ruling, g.other, g.option) for g in found if not isinstance(g, str)]


def _retold(step: Step, contrast: Contrast) -> bool:
    state: Any = step.state
    if getattr(state.edition.rulings, contrast.ruling) != contrast.option:
        return False
    twin = evolve(state, edition=reread(state.edition, contrast.ruling, contrast.other))
    return bool(twin.step(step.action)[1] != state.step(step.action)[1])
