"""Sets of readings, and the one question that the search for rulings puts to the solver.

A set of readings is an integer with a bit for each, so that all 82,944 are handled at once.
"""

from collections.abc import Mapping
from functools import cache
from math import prod
from typing import Final, NamedTuple

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.verify.island.model.frames import Frames
from mermaid_rules.verify.island.model.games import Model
from mermaid_rules.verify.island.theory import THEORY
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Pick, Run, any_of
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.witness import play

_OPTIONS: Final = {ruling.id: tuple(ruling.options) for ruling in SPEC.rulings.values()}
_COUNT: Final = prod(map(len, _OPTIONS.values()))
EVERY: Final = (1 << _COUNT) - 1


@cache
def having(ruling: str, option: str) -> int:
    """The readings with this option. The first ruling is the slowest digit of a reading's index."""
    names, options = list(_OPTIONS), _OPTIONS[ruling]
    width = prod(len(_OPTIONS[name]) for name in names[names.index(ruling) + 1 :])
    period = "".join(("1" if each == option else "0") * width for each in reversed(options))
    return int(period * (_COUNT // len(period)), 2)


def agreeing(rulings: Mapping[str, str]) -> int:
    """The readings with all these options."""
    readings = EVERY
    for ruling in rulings.items():
        readings &= having(*ruling)
    return readings


def shells(centre: Mapping[str, str]) -> list[int]:
    """For each number from 0, the readings that differ from `centre` in just so many rulings."""
    found = [EVERY]
    for ruling in centre.items():
        same = having(*ruling)
        found = [(a & same) | (b & ~same) for a, b in zip([*found, 0], [0, *found], strict=True)]
    return found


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
        return Found(_reach(games, hit, answer.run, pinned) if replays else 0)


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

    return diagram(readings, 0, _COUNT)


def _reach(games: Model, goal: Bit, run: Run, pinned: Mapping[str, str]) -> int:
    """Work out a run under every reading at once, and give those in which the goal is true."""
    nodes = games.circuit.nodes
    sets = [0, EVERY]  # Few different sets arise. Numbers 2n and 2n + 1 are complements.
    numbers = {0: 0, EVERY: 1}
    truth = [1, 0]  # For each bit's code, the number of its set.

    def number(readings: int) -> int:
        if readings not in numbers:
            for each in (readings, EVERY ^ readings):
                numbers[each] = len(sets)
                sets.append(each)
        return numbers[readings]

    @cache
    def meet(a: int, b: int) -> int:
        return number(sets[a] & sets[b])

    rulings = {
        bit.code >> 1: int(pinned[name] == option)
        if name in pinned
        else number(having(name, option))
        for name, options in games.table.reading.items()
        for option, bit in options.items()
    }
    while len(truth) <= goal.code:
        node = nodes[len(truth) >> 1]
        if not isinstance(node, Pick):
            value = 1
            for code in node:
                value = meet(value, truth[code])
            truth += value, value ^ 1
            continue
        taken, undecided = {}, 1
        options = zip(node.nodes, node.available, strict=True)
        for option, available in sorted(options, key=lambda pair: pair[0] not in run.wanted):
            taken[option] = rulings.get(option, meet(undecided, truth[available]))
            undecided = meet(undecided, truth[available] ^ 1)
        for option in node.nodes:
            truth += taken[option], taken[option] ^ 1
    return sets[truth[goal.code]]
