"""Asks z3 whether a bit of a circuit can be true."""

import re
import threading
from typing import Any, Final, NamedTuple

from mermaid_rules.verify.logic.circuit import Bit, Run
from mermaid_rules.verify.logic.smtlib import Assumptions, script

DEFAULT_BUDGET: Final = 300.0
"""The work allowed for one question, in millions of z3's resource units."""
MOST_BUDGET: Final = 4000.0
_TRUE_OPTION = re.compile(r"\(define-fun x(\d+) \(\) Bool\s+true\)")
_MOST_STEPS_OF_CVC5 = 10**9


class Answer(NamedTuple):
    """`run` makes the goal true. If there is none, only `impossible` says that none exists."""

    run: Run | None
    impossible: bool
    script: str


def solve(goal: Bit, assumptions: Assumptions, budget: float = DEFAULT_BUDGET) -> Answer:
    """Look for a run that has the assumed options and makes `goal` true.

    Each question gets a fresh solver and a budget of work, not of time, so that the answer depends
    neither on the machine nor on earlier questions.
    """
    import z3

    text = script(goal, assumptions)
    solver = z3.Tactic("sat", z3.Context()).solver()
    solver.from_string(text)
    run, impossible, _ = consult(solver, assumptions, budget)
    return Answer(run if run and run[goal] else None, impossible, text)


def consult(solver: Any, assumptions: Assumptions, budget: float, *guards: Any) -> Answer:
    """The answer of a z3 solver that has read a script, with these z3 terms assumed."""
    import z3

    solver.set(rlimit=max(1, round(min(budget, MOST_BUDGET) * 1e6)), ctrl_c=False)
    try:
        result = _check(solver, guards)
    except z3.Z3Exception:  # Some of z3's stages raise when the budget runs out.
        return Answer(None, False, "")
    if result != z3.sat:
        return Answer(None, result == z3.unsat, "")
    chosen = map(int, _TRUE_OPTION.findall(solver.model().sexpr()))
    return Answer(Run(assumptions.circuit, [*chosen, *assumptions.nodes]), False, "")


def _check(solver: Any, guards: tuple[Any, ...]) -> Any:
    """Solve in another thread, so that Ctrl-C reaches this one at once."""
    results: list[Any] = []

    def work() -> None:
        try:
            results.append(solver.check(*guards))
        except Exception as error:
            results.append(error)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.25)
    except BaseException:
        while not results:
            solver.ctx.interrupt()
            threading.Event().wait(0.01)
        raise
    if isinstance(results[0], Exception):
        raise results[0]
    return results[0]


def second_opinion(text: str) -> str:
    """What cvc5 says of a script: `sat`, `unsat` or `unknown`."""
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit", str(_MOST_STEPS_OF_CVC5))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()
