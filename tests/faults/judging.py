"""Runs judges on a copy of the project."""

import os
import re
import subprocess
import sys
import tempfile
from typing import Literal, NamedTuple

from tests.faults.seeding import copy_of

UNSET = ("REGENERATE", "PYTEST_ADDOPTS", "PYTHONDONTWRITEBYTECODE")
"""These would rewrite the golden games, change the tests that run, or slow every start."""
FAILURE = re.compile(r"^(?:FAILED|ERROR) (\S+::\w+)", re.MULTILINE)


class Verdict(NamedTuple):
    """Only a test that fails catches a fault. A run that cannot start, or never ends, is broken."""

    outcome: Literal["passed", "failed", "broken"]
    judge: str = ""
    detail: str = ""
    """The test that failed, or why the run is broken."""
    output: str = ""


def ask(judge, folder):
    """One judge's verdict on the copy in `folder`, with a cache that no other run has seen."""
    command = [sys.executable, "-m", "pytest", "-xq", "-rfE", "--tb=line", "--color=no"]
    with tempfile.TemporaryDirectory(prefix="faults-cache-") as cache:
        inherited = {key: value for key, value in os.environ.items() if key not in UNSET}
        try:
            run = subprocess.run(
                [*command, "-p", "no:cacheprovider", *judge.arguments],
                cwd=folder,
                env=inherited | {"PYTHONPATH": str(folder), "XDG_CACHE_HOME": cache},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=judge.seconds,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Verdict("broken", judge.name, f"no end after {judge.seconds} s")
    output = run.stdout + run.stderr
    if run.returncode == 0:
        return Verdict("passed", judge.name)
    if run.returncode == 1 and (failure := FAILURE.search(run.stdout)):
        return Verdict("failed", judge.name, failure[1], output)
    return Verdict("broken", judge.name, f"status {run.returncode}, but no test failed", output)


def trial(fault, judges, root):
    """The first verdict that is not a pass, on a copy of `root` with this fault."""
    with copy_of(root, fault) as folder:
        verdicts = (ask(judge, folder) for judge in judges)
        return next((v for v in verdicts if v.outcome != "passed"), Verdict("passed"))
