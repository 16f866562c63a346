"""Builds a vector file: whole games, then single steps for all that they missed, then perft."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import Any, Final

from mermaid_rules.data.documents import head, wire_of
from mermaid_rules.formats.wire import Wire
from mermaid_rules.workbench.vectors import lines
from mermaid_rules.workbench.vectors.cover import Goal, Scope, hunt, shown_by
from mermaid_rules.workbench.vectors.perft import fixed_positions, perft

_PERFT_STEPS: Final = 1000
_MOST_HUNTED: Final = 1500
_MOST_HUNTED_IF_FIXED: Final = 300
"""What the user fixes may put some goals out of reach, so the hunt gives up sooner."""

_Vector = tuple[dict[str, Any], dict[str, Any]]


def suite(
    scope: Scope, seed: int, games: int, *, free: bool = True, answers: bool = True
) -> list[dict[str, Any]]:
    """The header, which lists as `uncovered` any goal that no vector meets, and the vectors."""
    wire, wanted = wire_of(scope.definition.spec.game), scope.goals()
    budget = _MOST_HUNTED if free else _MOST_HUNTED_IF_FIXED
    vectors = [*_steps(wire, scope, wanted, Random(seed), games, budget), *_perfts(wire, scope)]
    header = {"seed": seed, "vectors": len(vectors), "uncovered": _names(wanted)}
    return [head(wire) | header] + [
        {"id": lines.vector_id(number, question), **question, **(answer if answers else {})}
        for number, (question, answer) in enumerate(vectors, 1)
    ]


def _steps(
    wire: Wire, scope: Scope, wanted: list[Goal], rng: Random, games: int, budget: int
) -> Iterator[_Vector]:
    goals = scope.goals()
    starts = [scope.start(count, rng, rare=False) for count in islice(cycle(scope.counts), games)]
    whole = [step for start in starts for step in scope.play(start, rng)]
    for steps in (whole, hunt(scope, wanted, rng, budget)):
        for step in steps:
            covers = shown_by(step, goals)
            wanted[:] = [goal for goal in wanted if goal not in covers]
            answer = lines.step_answer(wire, step) | {"covers": _names(covers)}
            yield lines.step_question(wire, step), answer


def _perfts(wire: Wire, scope: Scope) -> Iterator[_Vector]:
    for count in scope.counts:
        for state in fixed_positions(scope.definition.start(count, scope.base)):
            counts = list(islice(perft(state, _PERFT_STEPS), lines.MOST_DEPTH))
            yield lines.perft_question(wire, state, len(counts)), {"perft": counts}


def _names(goals: list[Goal]) -> list[str]:
    return list(dict.fromkeys(map(str, goals)))
