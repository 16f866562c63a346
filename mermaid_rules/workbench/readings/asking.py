"""One solver for a series of questions about the same goals, under different sets of readings.

Reading the circuit is most of the cost of an easy question, and what the solver learns from one
question serves the next. Each series has its own solver, so no series depends on another.
"""

from collections.abc import Mapping
from typing import Any

from mermaid_rules.verify.logic.circuit import Bit, all_of, any_of
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import Answer, consult
from mermaid_rules.workbench.readings.circuits import Variables
from mermaid_rules.workbench.readings.space import Readings, Space


class Asker:
    """Make it, and drop it, inside one `scratch`."""

    def __init__(
        self, goals: Mapping[int, Bit], assumed: Assumptions, space: Space, variables: Variables
    ) -> None:
        import z3

        self.goals, self.assumed, self.space, self.variables = goals, assumed, space, variables
        self.aims = {key: assumed.circuit.free() for key in goals}
        implications = [~self.aims[key] | goal for key, goal in goals.items()]
        # Naming every option makes the script say that each ruling has exactly one.
        chosen = [any_of(options.values()) for options in variables.values()]
        self.context = z3.Context()
        self.solver = z3.SolverFor("QF_FD", self.context)
        self.solver.from_string(script(all_of([*implications, *chosen]), assumed))
        self.asked = 0

    def ask(self, key: int, readings: Readings, budget: float) -> Answer:
        """Look for a run that reaches one of the goals, under one of these readings."""
        import z3

        aim = self._variable(self.aims[key])
        ways = [z3.And([aim, *self._meeting(c)]) for c in self.space.conditions(readings)]
        self.asked += 1
        guard = z3.Bool(f"question{self.asked}", self.context)
        self.solver.add(z3.Implies(guard, z3.Or(ways)))
        return consult(self.solver, self.assumed, budget, guard)

    def _meeting(self, condition: Mapping[str, tuple[str, ...]]) -> list[Any]:
        import z3

        return [
            z3.Or([self._variable(self.variables[name][option]) for option in options])
            for name, options in condition.items()
        ]

    def _variable(self, bit: Bit) -> Any:
        import z3

        return z3.Bool(f"x{bit.code >> 1}", self.context)
