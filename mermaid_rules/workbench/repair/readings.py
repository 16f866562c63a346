"""Mermaid Island's readings, and the one question that the search for rulings asks the solver."""

from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.verify.backend import BACKEND
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.solving import Inquiry
from mermaid_rules.verify.derive.terms import Pick, Truth
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.witness import play
from mermaid_rules.workbench.readings.circuits import plan, reaching
from mermaid_rules.workbench.readings.space import Space

_OPTIONS: Final = {ruling.id: tuple(ruling.options) for ruling in SPEC.rulings.values()}
_SPACE: Final = Space(FrozenDict(dict(reversed(_OPTIONS.items()))))
"""In reverse, so that the first ruling is the slowest digit of a reading's index."""
EVERY: Final = _SPACE.all


def having(ruling: str, option: str) -> int:
    """The readings with this option."""
    return _SPACE.having[ruling, option]


def agreeing(rulings: Mapping[str, str]) -> int:
    """The readings with all these options."""
    return _SPACE.only(rulings)


def shells(centre: Mapping[str, str]) -> list[int]:
    """Every reading, by how many rulings differ from `centre`."""
    return _SPACE.shells(EVERY, centre)


def first(readings: int) -> dict[str, str]:
    """One reading of a set that is not empty."""
    return common(readings & -readings)


def common(readings: int) -> dict[str, str]:
    """The options that all these readings share."""
    return {
        name: option
        for name, options in _OPTIONS.items()
        for option in options
        if readings & having(name, option) == readings
    }


class Found(NamedTuple):
    """Readings under which a target can be reached. If there are none, perhaps a proof of that."""

    readings: int = 0
    impossible: bool = False


def find(
    games: AllGames, target: Term, among: int, pinned: Mapping[str, str], budget: float
) -> Found:
    """Look for a game that reaches the target under any of a set of readings.

    `pinned` overrides each reading, as a claim's own rulings do. The engine replays what is found,
    and the answer has every reading under which the same choices reach the target.
    """
    graph, hit = games.machine.graph, games.hit(target)
    picks = {name: pick for name, (pick, _) in games.choices.rulings.items()}
    picks |= {name: Pick(graph, [True] * len(_OPTIONS[name])) for name in pinned}
    inquiry = Inquiry(games, budget, games.choices.fixed({**common(among), **pinned}))
    found = inquiry.find(terms.and_(_member(among, picks), hit))
    if found.run is None:
        return Found(impossible=found.impossible)
    try:
        replays = any(play(BACKEND, games.game(found.run)).values(target))
    except IllegalAction:
        replays = False
    return Found(
        reaching(games, plan(games, found.run), [hit], _SPACE, pinned)[0] if replays else 0
    )


def _member(readings: int, picks: Mapping[str, Pick]) -> Truth:
    """Whether the reading that these picks spell is in a set, as a decision diagram."""
    names = list(_OPTIONS)

    @cache
    def diagram(part: int, depth: int, size: int) -> Truth:
        if part in (0, (1 << size) - 1):
            return bool(part)
        options = _OPTIONS[names[depth]]
        size //= len(options)
        below = [
            diagram(part >> (n * size) & ((1 << size) - 1), depth + 1, size)
            for n in range(len(options))
        ]
        if len(set(below)) == 1:
            return below[0]
        return terms.any_(map(terms.and_, picks[names[depth]].options, below))

    return diagram(readings, 0, _SPACE.size)
