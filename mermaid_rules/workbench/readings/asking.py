"""One solver for a series of questions about the same goals, under different sets of readings.

Reading the circuit is most of the cost of an easy question, and what the solver learns from one
question serves the next. Each series has its own solver, so no series depends on another.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from mermaid_rules.verify.logic.circuit import Bit, all_of, any_of
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import Answer, read_reply, steps
from mermaid_rules.verify.logic.solver_process import solver_process
from mermaid_rules.workbench.readings.circuits import Variables
from mermaid_rules.workbench.readings.space import Readings, Space

Ask = Callable[[int, Readings, float], Answer]
"""Looks for a run that reaches the goal with this key, under one of these readings, on a budget."""


@contextmanager
def series(
    goals: Mapping[int, Bit], assumed: Assumptions, space: Space, variables: Variables
) -> Iterator[Ask]:
    """A way to ask about these goals. Open it, and close it, inside one `scratch`."""
    aims = {key: assumed.circuit.free() for key in goals}
    implications = [~aims[key] | goal for key, goal in goals.items()]
    # Naming every option makes the script say that each ruling has exactly one.
    chosen = [any_of(options.values()) for options in variables.values()]

    def ask(key: int, readings: Readings, budget: float) -> Answer:
        ways = [
            [[variables[name][o].code >> 1 for o in options] for name, options in way.items()]
            for way in space.conditions(readings)
        ]
        return read_reply(solver.call("ask", aims[key].code >> 1, ways, steps(budget)), assumed)

    with solver_process() as solver:
        solver.call("load", script(all_of([*implications, *chosen]), assumed))
        yield ask
        solver.call("unload")
