"""The speed of `diff` and `matrix`, beside their targets: `python benchmarks/workbench.py`.

Each command runs in a process of its own, with one worker, and is timed by CPU time, which a busy
machine changes least. A target in seconds on two cores is held against half of that time.
`diff` or `matrix` as an argument runs that part alone. Exits 1 if a target is missed.
"""

import resource
import subprocess
import sys
from collections.abc import Iterator

from mermaid_rules.core.games import definition_of

CORES = 2


def cost(*arguments: str) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [sys.executable, "-m", "mermaid_rules", *arguments, "--json", "--workers", "1"]
    before = spent()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(done.stderr)
    return spent() - before


def diffs() -> Iterator[tuple[str, float, float]]:
    for name in definition_of("mermaid-island").spec.rulings:
        yield f"diff {name}: seconds a core", cost("diff", name) / CORES, 10


def matrices() -> Iterator[tuple[str, float, float]]:
    every = cost("matrix", "--players", "3")
    one = cost("check", "--all", "--players", "3")
    yield "matrix --players 3: seconds a core", every / CORES, 300
    yield "matrix over check --all, both for 3 players", every / one, 10


def main() -> None:
    parts, missed = {"diff": diffs, "matrix": matrices}, False
    for part in sys.argv[1:] or parts:
        for what, measured, most in parts[part]():
            print(f"{what:48} {measured:6.1f}  (at most {most})", flush=True)
            missed |= measured > most
    sys.exit(missed)


if __name__ == "__main__":
    main()
