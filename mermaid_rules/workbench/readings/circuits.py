"""Follows one run of a circuit under every reading at once."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from hashlib import sha256

from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Circuit, Pick, Run, all_of, any_of
from mermaid_rules.verify.logic.decisions import Decision
from mermaid_rules.workbench.readings.space import Readings, Space

Variables = Mapping[str, Mapping[str, Bit]]
"""The bit of each option of each ruling."""


def among(readings: Readings, space: Space, variables: Variables) -> Bit:
    """Whether a run's reading is in a set."""
    return any_of(
        all_of(any_of(variables[name][o] for o in options) for name, options in condition.items())
        for condition in space.conditions(readings)
    )


def plan(decisions: Sequence[Decision], run: Run) -> set[int]:
    """The options that a run takes, and the same ones where another reading would ask for them."""
    taken: defaultdict[object, list[object]] = defaultdict(list)
    for decision in decisions:
        taken[decision.about] += [key for key, bit in decision.chosen.items() if run[bit]]
    return {
        bit.code >> 1
        for decision in decisions
        for key in taken[decision.about]
        if (bit := decision.chosen.get(key)) is not decision.available.get(key) and bit is not None
    }


class Cone:
    """The nodes on which some goals depend."""

    def __init__(self, circuit: Circuit, goals: Iterable[Bit]) -> None:
        self.nodes = nodes = circuit.nodes
        self.goals = [goal.code for goal in goals]
        needed, waiting = {0}, [code >> 1 for code in self.goals]
        while waiting:
            if (number := waiting.pop()) not in needed:
                needed.add(number)
                node = nodes[number]
                if isinstance(node, Pick):
                    waiting += [node.first, *(code >> 1 for code in node.available)]
                else:
                    waiting += [code >> 1 for code in node]
        self.order = sorted(needed)

    def truth(self, wanted: Container[int], space: Space, variables: Variables) -> list[Readings]:
        """For each goal, the readings under which the `Run` that wants these nodes reaches it."""
        everything = space.all
        true = {0: everything, 1: 0}  # By code. Most are `everything` itself, or 0.

        def settle(number: int, readings: Readings) -> None:
            rest = (
                0 if readings == everything else everything ^ readings if readings else everything
            )
            true[2 * number], true[2 * number + 1] = readings if rest else everything, rest

        for name, options in variables.items():
            for option, bit in options.items():
                settle(bit.code >> 1, space.having.get((name, option), 0))
        for number in self.order:
            if 2 * number in true:
                continue
            node, left = self.nodes[number], everything
            if isinstance(node, Pick):
                options_ = zip(node.nodes, node.available, strict=True)
                for option_node, code in sorted(options_, key=lambda o: o[0] not in wanted):
                    settle(option_node, taken := left & true[code])
                    left ^= taken
                continue
            for code in node:
                if (part := true[code]) is not everything:
                    left = part if left is everything else left & part
                    if not left:
                        break
            if left is everything or not left:
                true[2 * number], true[2 * number + 1] = left, 0 if left else everything
            else:
                settle(number, left)
        return [true[code] for code in self.goals]


def cut(circuit: Circuit, first: int) -> Circuit:
    """A circuit in which each node before `first` is free. It has all the runs, and more."""
    loose = Circuit()
    loose.nodes += [Pick(number, (TRUE.code,), FALSE.code) for number in range(1, first)]
    loose.nodes += circuit.nodes[first:]
    return loose


def fingerprint(nodes: Iterable[tuple[int, ...] | Pick], *more: object) -> str:
    """A digest of some nodes, and of anything else that has a stable `repr`."""
    plain = [(n.available, n.some) if isinstance(n, Pick) else n for n in nodes]
    return sha256(repr((plain, more)).encode()).hexdigest()[:24]
