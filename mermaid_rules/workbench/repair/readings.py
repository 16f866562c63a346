"""Mermaid Island's readings, and the one question that the search for rulings asks the solver."""

from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.values import Table
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.verify.island.model.frames import Frames
from mermaid_rules.verify.island.model.games import Model
from mermaid_rules.verify.island.theory import THEORY
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, any_of
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.witness import play
from mermaid_rules.workbench.readings.circuits import Cone
from mermaid_rules.workbench.readings.space import Space

_OPTIONS: Final = {ruling.id: tuple(ruling.options) for ruling in SPEC.rulings.values()}
_SPACE: Final = Space(Table(dict(reversed(_OPTIONS.items()))))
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


def find(games: Model, target: Term, among: int, pinned: Mapping[str, str], budget: float) -> Found:
    """Look for a game that reaches the target under any of a set of readings.

    `pinned` overrides each reading, as a claim's own rulings do. The engine replays what is found,
    and the answer has every reading under which the same choices reach the target.
    """
    assumed = games.assuming({**common(among), **pinned})
    circuit, reading = games.circuit, games.table.reading
    with circuit.scratch():
        hit = any_of(Frames(games).hits(target))
        overridden = {name: circuit.pick(dict.fromkeys(_OPTIONS[name], TRUE)) for name in pinned}
        answer = solve(hit & _member(among, reading | overridden), assumed, budget)
        if answer.run is None:
            return Found(impossible=answer.impossible)
        try:
            replays = any(play(THEORY, games.game(answer.run)).values(target))
        except IllegalAction:
            replays = False
        if not replays:
            return Found()
        free = {name: options for name, options in reading.items() if name not in pinned}
        return Found(Cone(circuit, [hit]).truth(answer.run.wanted, _SPACE, free)[0])


def _member(readings: int, bits: Mapping[str, Mapping[str, Bit]]) -> Bit:
    """Whether the reading that these bits spell is in a set, as a decision diagram."""
    names = list(_OPTIONS)

    @cache
    def diagram(part: int, depth: int, size: int) -> Bit:
        if part in (0, (1 << size) - 1):
            return TRUE if part else FALSE
        options = _OPTIONS[names[depth]]
        size //= len(options)
        below = [
            diagram(part >> (n * size) & ((1 << size) - 1), depth + 1, size)
            for n in range(len(options))
        ]
        if len(set(below)) == 1:
            return below[0]
        return any_of(bits[names[depth]][o] & bit for o, bit in zip(options, below, strict=True))

    return diagram(readings, 0, _SPACE.size)
