"""Asks z3 whether a bit of a circuit can be true."""

from contextlib import closing
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.verify.logic.circuit import Bit, Run
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver_process import SolverLost, SolverProcess, solver_process

DEFAULT_BUDGET: Final = 300.0
"""The work allowed for one question, in millions of z3's resource units."""

MOST_BUDGET: Final = 4000.0
_MOST_REPLIES: Final = 1024
_REPLIES: Final[dict[tuple[bytes, float], tuple[str, list[int]]]] = {}
"""What z3 has said in this process, by the script's digest and the budget."""
_WRONG_RUN = Text(
    "The solver's answer does not fit the question. This is a fault: please report it.",
    "求解器的答案与问题不符。这是程序错误，请报告。",
)


class Answer(NamedTuple):
    """A `run` that makes the goal true, or that this is `impossible`, or else: out of budget."""

    run: Run | None
    impossible: bool
    script: str


def solve(goal: Bit, assumptions: Assumptions, budget: float = DEFAULT_BUDGET) -> Answer:
    """Look for a run that has the assumed options and makes `goal` true.

    Each question gets a fresh solver and a budget of work, not of time, so that the answer depends
    neither on the machine nor on earlier questions. So the very same script is not solved twice.
    Any other failure raises `SolverLost`.
    """
    text = script(goal, assumptions)
    key = sha256(text.encode()).digest(), budget
    if (reply := _REPLIES.get(key)) is None:
        with solver_process() as solver:
            reply = solver.call("solve", text, steps(budget))
    answer = read_reply(reply, assumptions)
    if answer.run and not answer.run[goal]:
        raise SolverLost(_WRONG_RUN)
    if len(_REPLIES) >= _MOST_REPLIES:
        _REPLIES.clear()
    _REPLIES[key] = reply
    return answer._replace(script=text)


def installed_z3() -> tuple[str, int] | None:
    """Where z3 is, and when it was put there. To ask for its version would be to load it."""
    found = find_spec("z3")
    return (found.origin, Path(found.origin).stat().st_mtime_ns) if found and found.origin else None


def steps(budget: float) -> int:
    """A budget in z3's own units."""
    return max(1, round(min(budget, MOST_BUDGET) * 1e6))


def read_reply(reply: tuple[str, list[int]], assumptions: Assumptions) -> Answer:
    """What z3 has said of a script that was written under these assumptions."""
    said, chosen = reply
    run = Run(assumptions.circuit, [*chosen, *assumptions.nodes]) if said == "sat" else None
    return Answer(run, said == "unsat", "")


def second_opinion(text: str) -> str:
    """What cvc5 says of a script: `sat`, `unsat` or `unknown`."""
    with closing(SolverProcess()) as solver:  # It dies with this thread, so it is not for lending.
        return str(solver.call("second_opinion", text))
