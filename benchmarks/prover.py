"""The prover's speed and size, beside their targets: `python benchmarks/prover.py`.

Each figure is the wall time of a whole `mermaid-rules` process, start-up included. Each is also
given as a ratio to importing z3 in a fresh interpreter, timed in the same run. Run it on a quiet
machine; it needs the `bench` extra, and exits 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

NEW_CLAIMS = [
    ("never", "p.certificates >= 3"),
    ("never", 'p.character == "otter" and p.washed and p.banked >= 4'),
    ("never", "all(p.column == 5 for p in players)"),
    ("never", "round == 3 and p.carried_points >= 8"),
    ("always", "p.hand + p.fatigue >= 5"),
    ("always", "over or p.column + flooded <= 5"),
    ("always", "sum(p.certificates for p in players) <= 4"),
    ("possible", "p.score >= 12"),
    ("possible", 'count(fired("prank.steal", p)) == 3'),
    ("possible", "all(p.washed and p.ripped for p in players)"),
    ("maximum", "p.carried"),
    ("maximum", "sum(p.bento for p in players)"),
    ("probability", 'tide == "rip" and flooded >= 4'),
]
CHECK = [sys.executable, "-m", "mermaid_rules", "check"]


def timed(command: list[str]) -> tuple[float, float, str]:
    """Seconds, the peak memory in GB of the process and its workers together, and the output."""
    began, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as out:
        process = psutil.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = process, *process.children(recursive=True)
                peak = max(peak, sum(p.memory_info().rss for p in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - began
        if process.returncode:
            sys.exit(f"{' '.join(command)} exits with {process.returncode}")
        out.seek(0)
        return seconds, peak / 1e9, out.read()


def new_claim(kind: str, expression: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "claims.toml")
        head = 'format = 1\ngame = "mermaid-island"\n[[claim]]\nid = "new"\nplayers = [3]\n'
        path.write_text(f"{head}{kind} = {json.dumps(expression)}\n", encoding="utf-8")
        return timed([*CHECK, "--claims", str(path)])[0]


def main() -> None:
    unit = median(timed([sys.executable, "-c", "import z3"])[0] for _ in range(7))
    print(f"{os.cpu_count()} cores; importing z3 takes {unit:.2f} s")
    claims = [new_claim(*claim) for claim in NEW_CLAIMS]
    ledger, memory, lines = timed([*CHECK, "--all", "--fresh", "--json"])
    rows = [
        (f"a new three-player claim, median of {len(claims)}", median(claims), 2.0),
        ("the slowest of them", max(claims), None),
        ("check", timed(CHECK)[0], 15.0),
        (f"check --all --fresh ({len(lines.splitlines())} verdicts)", ledger, 300.0),
        (
            "check --all --game abandon-ship",
            timed([*CHECK, "--all", "--game", "abandon-ship"])[0],
            60.0,
        ),
    ]
    for name, seconds, target in rows:
        goal = f"  target {target:g} s" if target else ""
        print(f"{name:48} {seconds:6.1f} s {seconds / unit:6.0f}x{goal}")
    print(f"{'peak memory of the fresh ledger':48} {memory:6.2f} GB         target 2 GB")
    sys.exit(memory > 2 or any(target and seconds > target for _, seconds, target in rows))


if __name__ == "__main__":
    main()
