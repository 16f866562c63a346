"""Checks the solver's circuit against the engine, at the start, middle and end of some games."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

from mermaid_rules.game import Game
from mermaid_rules.testing.failures import Failure
from mermaid_rules.testing.visits import Visit, Wrong, difference
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.conformance import disagreement
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.subset import NotDerivable

_GAMES: Final = 4


def compare(visits: Sequence[Visit]) -> str | None:
    """Why there is no circuit to compare; `None` if it agrees. Raises `Failure` if it does not."""
    try:
        for visit in visits[:_GAMES]:
            _compare(visit)
    except NotDerivable as error:
        return f"{error}. Claims about this game are decided by search"
    except TooLarge:
        return "a single round is too large to derive"
    return None


def _compare(visit: Visit) -> None:
    backend = backend_of(visit.game.name)
    ends = [0, *(moment.actions for moment in backend.moments(Game(visit.start, visit.actions)))]
    starts, states = ends[:-1], [visit.start, *(step.after for step in visit.steps)]
    for at in sorted({*starts[:1], *visit.some(starts, 1), *starts[-2:][:1]}):
        if found := disagreement(backend, Game(states[at], visit.actions[at:])):
            cause = (
                f"the engine and the solver's circuit disagree on {found.what}: "
                f"{difference(found.engine, found.circuit)}. Trust no proof by unrolling or "
                "induction until they agree. If your rules are pure, please report this"
            )
            raise Failure(
                "circuit", Wrong(cause), evolve(visit, steps=visit.steps[: at + found.actions])
            )
