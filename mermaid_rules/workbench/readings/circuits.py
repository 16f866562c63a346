"""Sets of readings as conditions, and one line of play followed under every reading at once."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import reduce
from itertools import takewhile
from operator import and_

from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.terms import Pick, Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Circuit
from mermaid_rules.workbench.readings.space import Reading, Readings, Space

Plan = Mapping[Pick, Collection[int]]
"""The options that are taken wherever they are on offer."""
_NONE: Reading = FrozenDict()


def among(readings: Readings, space: Space, games: AllGames) -> Truth:
    """Whether a run's reading is in a set."""
    option = games.choices.option
    return terms.any_(
        terms.all_(terms.any_(option(name, o) for o in some) for name, some in condition.items())
        for condition in space.conditions(readings)
    )


def plan(games: AllGames, run: Playthrough) -> Plan:
    """A run's choices, in a form that can be followed under other readings too."""
    cast = games.choices.cast
    wanted = {pick: [n for n, cond in enumerate(pick.options) if run.holds(cond)] for pick in cast}
    for now in games.unrolling.rounds:
        taken: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
        for decision in now.decisions:
            options = zip(decision.keys, decision.taken, strict=True)
            taken[decision.place] += [key for key, cond in options if run.holds(cond)]
        for decision in now.decisions:
            if decision.pick:
                keys = taken[decision.place]
                wanted[decision.pick] = [n for n, key in enumerate(decision.keys) if key in keys]
    return wanted


def under(games: AllGames, wanted: Plan, reading: Reading) -> Playthrough:
    """The run that follows a plan under one reading."""
    return Playthrough({**wanted, **games.choices.wanted(reading)})


def reaching(
    games: AllGames, wanted: Plan, goals: Sequence[Truth], space: Space, pinned: Reading = _NONE
) -> list[Readings]:
    """For each goal, the readings under which a plan reaches it. `pinned` overrides each reading.

    Each goal implies the one before it.
    """
    with no_collection():
        run = _EveryReading(games, wanted, space, pinned)
        found = list(takewhile(bool, (run.sets.readings[run.bit(goal).code] for goal in goals)))
    return found + [0] * (len(goals) - len(found))


class _Sets(Circuit):
    """A circuit in which each bit is a set of readings, and equal sets are one bit."""

    def __init__(self, space: Space) -> None:
        super().__init__()
        self.readings: list[Readings] = [space.all, 0]
        """By a bit's code."""
        self._bits = {space.all: TRUE, 0: FALSE}
        self._met: dict[tuple[int, ...], Bit] = {}

    def gate(self, codes: tuple[int, ...]) -> Bit:
        if codes not in self._met:
            self._met[codes] = self.of(reduce(and_, [self.readings[code] for code in codes]))
        return self._met[codes]

    def mux(self, test: int, yes: int, no: int) -> Bit:
        sets = self.readings
        return self.of(sets[test] & sets[yes] | sets[test ^ 1] & sets[no])

    def of(self, readings: Readings) -> Bit:
        bit = self._bits.get(readings)
        if bit is None:
            bit, rest = self._add(()), self.readings[0] ^ readings
            self._bits[readings], self._bits[rest] = bit, ~bit
            self.readings += [readings, rest]
        return bit


class _EveryReading(Lowering):
    """As `Playthrough`, under every reading of a space."""

    def __init__(self, games: AllGames, wanted: Plan, space: Space, pinned: Reading) -> None:
        super().__init__(fixed=games.choices.fixed(pinned))
        self.circuit = self.sets = _Sets(space)
        self._wanted = wanted
        for name, (pick, options) in games.choices.rulings.items():
            if name not in pinned:
                self.picks[pick] = [self.sets.of(space.having.get((name, o), 0)) for o in options]

    def _pick(self, pick: Pick, available: Sequence[Bit], when: Bit) -> list[Bit]:
        taken, wanted = [FALSE] * len(available), self._wanted.get(pick, ())
        for index in sorted(range(len(available)), key=lambda index: index not in wanted):
            taken[index] = when & available[index]
            when &= ~available[index]
        return taken
