"""The one question that the search for rulings puts to a circuit in which they are variables."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.language.terms import Term
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.solving import Inquiry
from mermaid_rules.verify.derive.terms import Pick, Truth
from mermaid_rules.verify.witness import play
from mermaid_rules.workbench.readings.circuits import plan, reaching
from mermaid_rules.workbench.readings.space import Reading, Readings, Space


class Found(NamedTuple):
    """Readings under which a target can be reached. If there are none, perhaps a proof of that."""

    readings: Readings = 0
    impossible: bool = False


def find(
    backend: Backend,
    games: AllGames,
    target: Term,
    space: Space,
    among: Readings,
    pinned: Reading,
    budget: float,
) -> Found:
    """Look for a game that reaches the target under any of a set of readings.

    `pinned` overrides each reading, as a claim's own rulings do. The engine replays what is found,
    and the answer has every reading under which the same choices reach the target.
    """
    graph, hit = games.machine.graph, games.hit(target)
    picks = {name: pick for name, (pick, _) in games.choices.rulings.items()}
    picks |= {name: Pick(graph, [True] * len(space.options[name])) for name in pinned}
    common = {
        name: option for (name, option), having in space.having.items() if not among & ~having
    }
    inquiry = Inquiry(games, budget, games.choices.fixed({**common, **pinned}))
    found = inquiry.find(terms.and_(_member(among, space, picks), hit))
    if found.run is None:
        return Found(impossible=found.impossible)
    try:
        replays = any(play(backend, games.game(found.run)).values(target))
    except IllegalAction:
        replays = False
    return Found(reaching(games, plan(games, found.run), [hit], space, pinned)[0] if replays else 0)


def _member(readings: Readings, space: Space, picks: Mapping[str, Pick]) -> Truth:
    """Whether the reading that these picks spell is in a set, as a decision diagram."""
    names = list(reversed(space.options))  # From the slowest digit of a reading's index.

    @cache
    def diagram(part: int, depth: int, size: int) -> Truth:
        if part in (0, (1 << size) - 1):
            return bool(part)
        options = space.options[names[depth]]
        size //= len(options)
        below = [
            diagram(part >> (n * size) & ((1 << size) - 1), depth + 1, size)
            for n in range(len(options))
        ]
        if len(set(below)) == 1:
            return below[0]
        return terms.any_(map(terms.and_, picks[names[depth]].options, below))

    return diagram(readings, 0, space.size)
