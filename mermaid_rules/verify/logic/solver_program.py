"""The program that runs z3 or cvc5 for `solver_process`. It imports nothing of this package.

Standard input brings the caller's `sys.path`, and then requests: the name of a method of `Solvers`
with its arguments. Each reply is `("done", result)`, `("memory", None)` or `("error", words)`.
"""

import ctypes
import os
import pickle
import re
import signal
import sys
import threading
from collections.abc import Sequence
from queue import SimpleQueue
from typing import Any

_TRUE_OPTION = re.compile(r"\(define-fun x(\d+) \(\) Bool\s+true\)")
_HASTY_STEPS = 30_000_000
_COSTLY = ("asymm_branch", "probing", "subsumption")
_MOST_STEPS_OF_CVC5 = 10**9
_PR_SET_PDEATHSIG = 1

Reply = tuple[str, list[int]]
"""`sat` with the options that are true, `unsat`, or `unknown` for want of steps."""


class Solvers:
    """Every script gets a z3 context of its own, so no answer depends on an earlier script."""

    def solve(self, script: str, steps: int) -> Reply:
        import z3

        def attempt(steps: int, **settings: object) -> Reply:
            solver = z3.Tactic("sat", z3.Context()).solver()
            solver.set(**settings)
            solver.from_string(script)
            return _check(solver, steps)

        # Most questions need only z3's cheapest simplifications, at once. Hard ones need them all.
        first = min(steps, _HASTY_STEPS)
        reply = attempt(first, enable_pre_simplify=True, **dict.fromkeys(_COSTLY, False))
        return attempt(steps - first) if reply[0] == "unknown" and steps > first else reply

    def load(self, script: str) -> None:
        """Begin a series of questions about a script."""
        import z3

        self.series, self.asked = z3.SolverFor("QF_FD", z3.Context()), 0
        self.series.from_string(script)

    def ask(self, aim: int, ways: Sequence[Sequence[Sequence[int]]], steps: int) -> Reply:
        """Whether the option `aim` can be taken, with an option of each group in some way."""
        import z3

        def option(number: int) -> Any:
            return z3.Bool(f"x{number}", self.series.ctx)

        target = option(aim)
        cases = [z3.And([target, *(z3.Or([*map(option, group)]) for group in way)]) for way in ways]
        self.asked += 1
        guard = z3.Bool(f"question{self.asked}", self.series.ctx)
        self.series.add(z3.Implies(guard, z3.Or(cases)))
        return _check(self.series, steps, guard)

    def unload(self) -> None:
        del self.series

    def second_opinion(self, script: str) -> str:
        import cvc5

        if sys.platform == "linux":  # cvc5 holds the GIL, so `_listen` could not end this process.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        solver = cvc5.Solver(cvc5.TermManager())
        solver.setOption("rlimit", str(_MOST_STEPS_OF_CVC5))
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
        said = ""
        while not (command := parser.nextCommand()).isNull():
            said += command.invoke(solver, parser.getSymbolManager())
        return said.strip()


def _check(solver: Any, steps: int, *guards: Any) -> Reply:
    import z3

    solver.set(rlimit=steps, ctrl_c=False)
    before = _spent(solver)
    try:
        result = solver.check(*guards)
        why = solver.reason_unknown() if result == z3.unknown else ""
    except z3.Z3Exception as error:  # Some of z3's stages raise when the steps run out.
        result, why = z3.unknown, str(error)
    if result == z3.unknown and _spent(solver) - before < steps:
        raise RuntimeError(why)
    true = _TRUE_OPTION.findall(solver.model().sexpr()) if result == z3.sat else []
    return str(result), [*map(int, true)]


def _spent(solver: Any) -> int:
    """The steps that z3 has counted. Its own words for running out differ from stage to stage."""
    counts = solver.statistics()
    return int(counts.get_key_value("rlimit count")) if "rlimit count" in counts.keys() else 0  # noqa: SIM118


def _listen(requests: SimpleQueue[Any]) -> None:
    """Pass the requests on. When the caller is gone, exit, even in the middle of a question."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a solver prints must not pass for a reply.
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    sys.path[:] = requests.get()
    solvers = Solvers()
    while True:
        name, *arguments = requests.get()
        try:
            reply = "done", getattr(solvers, name)(*arguments)
        except Exception as error:
            memory = isinstance(error, MemoryError) or re.search("memory|memout", str(error))
            reply = ("memory", None) if memory else ("error", f"{type(error).__name__}: {error}")
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
