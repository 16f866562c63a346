"""Ties a circuit's picks to an engine's actions, so that a run can be read as a game, and back."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from mermaid_rules.core.state import Action
from mermaid_rules.verify.logic.circuit import FALSE, Bit, Circuit, Run

K = TypeVar("K")


class Decision(NamedTuple):
    """A pick that is one step of the engine, in the runs in which it has an available option."""

    available: Mapping[Any, Bit]
    chosen: Mapping[Any, Bit]
    action: Callable[[Any, Run], Action]
    about: Hashable = None
    """The place in a record that it fills. Of the decisions about one, a run makes one at most."""

    def options(self, run: Run) -> dict[Action, Bit]:
        """The actions on offer in a run, each with the bit that takes it."""
        return {
            self.action(key, run): self.chosen[key]
            for key, bit in self.available.items()
            if run[bit]
        }


def decide(
    circuit: Circuit,
    decisions: list[Decision],
    when: Bit,
    available: Mapping[K, Bit],
    action: Callable[[K, Run], Action],
    about: Hashable = None,
) -> dict[K, Bit]:
    """Add a pick to a circuit, and to the list of its decisions."""
    offered = {key: when & bit for key, bit in available.items()}
    chosen = circuit.pick(available, when)
    if any(bit is not FALSE for bit in offered.values()):
        decisions.append(Decision(offered, chosen, action, about))
    return chosen


def actions(decisions: Iterable[Decision], run: Run) -> Sequence[Action]:
    """The actions that a run takes, in order."""
    return [
        decision.action(key, run)
        for decision in decisions
        for key, bit in decision.chosen.items()
        if run[bit]
    ]
