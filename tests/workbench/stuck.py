"""A program whose workers never finish: `python -m tests.workbench.stuck METHOD WORKERS TASK`."""

import multiprocessing
import os
import sys

from mermaid_rules.cli.workers import open_executor
from mermaid_rules.core.workers import sweep


def announce():
    os.write(1, f"{os.getpid()}\n".encode())


def pigeons(_):
    import z3

    solver = z3.SimpleSolver()
    holes = [z3.Int(f"p{n}") for n in range(16)]
    solver.add(*[z3.And(hole >= 0, hole < 15) for hole in holes])
    solver.add(*[a != b for n, a in enumerate(holes) for b in holes[:n]])
    announce()
    return str(solver.check())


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
