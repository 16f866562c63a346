"""One solver for a series of questions about the same goals, under different sets of readings.

Reading the circuit is most of the cost of an easy question, and what the solver learns from one
question serves the next. Each series has its own solver, so no series depends on another.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.lowering import Lowering
from mermaid_rules.verify.derive.solving import Finding
from mermaid_rules.verify.derive.terms import Truth
from mermaid_rules.verify.derive.unrolling import no_collection
from mermaid_rules.verify.logic.circuit import all_of, any_of
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import read_reply, steps
from mermaid_rules.verify.logic.solver_process import solver_process
from mermaid_rules.workbench.readings.space import Readings, Space

Ask = Callable[[int, Readings, float], Finding]
"""Looks for a run that reaches the goal with this key, under one of these readings, on a budget."""


@contextmanager
def series(games: AllGames, goals: Mapping[int, Truth], space: Space) -> Iterator[Ask | None]:
    """A way to ask about these goals; or `None`, if they depend on what cards show."""
    lowering = Lowering(any_cards=True, fixed=games.choices.fixed(space.fixed))
    with no_collection():
        variables = {
            name: {option: lowering.bit(games.choices.option(name, option)) for option in options}
            for name, options in space.options.items()
        }
        aims = {key: lowering.circuit.free() for key in goals}
        implications = []
        for key, goal in goals.items():
            implications.append(~aims[key] | lowering.bit(goal))
            if not lowering.is_exact:
                break
    if not lowering.is_exact:
        yield None
        return
    # Naming every option makes the script say that each ruling has exactly one.
    chosen = [any_of(options.values()) for options in variables.values()]
    assumed = Assumptions(lowering.circuit)

    def ask(key: int, readings: Readings, budget: float) -> Finding:
        ways = [
            [[variables[name][o].code >> 1 for o in options] for name, options in way.items()]
            for way in space.conditions(readings)
        ]
        answer = read_reply(solver.call("ask", aims[key].code >> 1, ways, steps(budget)), assumed)
        return Finding(lowering.playthrough(answer.run) if answer.run else None, answer.impossible)

    with solver_process() as solver:
        solver.call("load", script(all_of([*implications, *chosen]), assumed))
        yield ask
        solver.call("unload")
