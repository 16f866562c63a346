"""A program whose workers never finish: `python -m tests.workbench.stuck METHOD WORKERS TASK`."""

import multiprocessing
import os
import sys
from itertools import combinations

from mermaid_rules.cli.workers import open_executor
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify.logic.solver_process import solver_process


def announce():
    os.write(1, f"{os.getpid()}\n".encode())


def hard_script(holes=14):
    """More pigeons than holes: no solver refutes it within hours."""
    at = [[f"p{n}_{hole}" for hole in range(holes)] for n in range(holes + 1)]
    lines = [f"(declare-const {name} Bool)" for row in at for name in row]
    lines += [f"(assert (or {' '.join(row)}))" for row in at]
    pairs = (pair for column in zip(*at, strict=True) for pair in combinations(column, 2))
    lines += [f"(assert (not (and {a} {b})))" for a, b in pairs]
    return "\n".join(["(set-logic QF_UF)", *lines, "(check-sat)"])


def pigeons(_):
    with solver_process() as solver:
        announce()
        return solver.call("solve", hard_script(), 4 * 10**9)


def hold_the_gil(_):
    announce()
    return sum(range(10**15))


if __name__ == "__main__":
    import typer

    method, count, task = sys.argv[1:]
    multiprocessing.set_start_method(method)
    try:
        with open_executor(int(count), None) as executor:
            print(list(sweep(globals()[task], range(5), executor)))
    except typer.Exit as stop:
        sys.exit(stop.exit_code)
