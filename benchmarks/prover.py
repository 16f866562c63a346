"""The prover's cost beside that of release 652eedd: `python benchmarks/prover.py [NAME...]`.

That release had a model of each game written by hand. Each figure is the CPU time of a whole
`mermaid-rules` process with its workers and solvers, start-up included. The two versions take turns
in one run. Each `check` is a very first one, with an empty cache, but for the new claims: those are
timed both so and with the circuit kept. It needs git and the `bench` extra, and exits 1 if a target
is missed. The names are `claims`, `circuit`, `check`, `all` and `ship`; `best` takes many minutes,
and runs only if it is named.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

RELEASE = "652eedd"
ROOT = Path(__file__).parent.parent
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
POINTS = ("always", "p.score >= p.banked + p.bento + p.certificates + p.certificates")
BEST_SCORE = ("maximum", "p.score")
CIRCUIT = """
import sys, time
import mermaid_rules as mr
from mermaid_rules.runtime import cache
cache.use(sys.argv[1] == "cached")
from mermaid_rules.island.verify.backend import games
edition, start = mr.new_game("mermaid-island", 3).edition, time.process_time()
with games(3, edition):
    print(time.process_time() - start)
"""
COMMANDS = {
    "check": ([], 2.5),
    "all": (["--all"], 1.5),
    "ship": (["--all", "--game", "abandon-ship"], 1.5),
}
"""By name: the arguments of `check`, and the most that it may cost beside the release."""


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def cost(version: Path, arguments: list[str], cache: Path | None = None) -> Cost:
    """CPU time and peak memory of a `check`, with all of its processes."""
    with tempfile.TemporaryDirectory() as folder:
        if cache:
            shutil.copytree(cache, folder, dirs_exist_ok=True)
        return run(version, arguments, Path(folder))


def run(version: Path, arguments: list[str], cache: Path) -> Cost:
    """With `--json`, the verdicts are printed, and may be `unknown`."""
    is_shown = "--json" in arguments
    command = [sys.executable, "-m", "mermaid_rules", "check", *arguments]
    env = os.environ | {"PYTHONPATH": str(version), "XDG_CACHE_HOME": str(cache)}
    quiet = subprocess.DEVNULL
    process = psutil.Popen(
        command, cwd=version, env=env, stdout=None if is_shown else quiet, stderr=quiet
    )
    spent, peak = {}, 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = process, *process.children(recursive=True)
            spent |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.05)
    if process.returncode not in (0, is_shown):
        sys.exit(f"{' '.join(command)} exits with {process.returncode} in {version}")
    return Cost(sum(spent.values()), peak / 1e9)


def new_claim(
    version: Path, kind: str, expression: str, cache: Path | None = None, *flags: str
) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "claims.toml")
        head = 'format = 1\ngame = "mermaid-island"\n[[claim]]\nid = "new"\nplayers = [3]\n'
        path.write_text(f"{head}{kind} = {json.dumps(expression)}\n", encoding="utf-8")
        return cost(version, ["--claims", str(path), *flags], cache).seconds


def report(name: str, now: float, then: float, ratio: float, target: float | None) -> bool:
    """Print a row, and say whether it misses its target."""
    goal = f"  target {target:g}x" if target else ""
    print(f"{name:44} {now:6.1f} s against {then:6.1f} s {ratio:5.2f}x{goal}", flush=True)
    return bool(target and ratio > target)


def new_claims(release: Path) -> bool:
    """Each claim meets a cache that has the circuit and no bounds, and then an empty one."""
    with tempfile.TemporaryDirectory() as folder:
        run(ROOT, ["temple-round-trip", "--players", "3"], cache := Path(folder))
        times = [
            (new_claim(ROOT, *claim, cache), new_claim(ROOT, *claim), new_claim(release, *claim))
            for claim in NEW_CLAIMS
        ]
    kept, first, then = zip(*times, strict=True)
    missed = False
    for name, now, target in (
        (f"a new three-player claim, median of {len(times)}", kept, 1.5),
        ("  with an empty cache", first, None),
    ):
        ratio = median(a / b for a, b in zip(now, then, strict=True))
        missed |= report(name, median(now), median(then), ratio, target)
        report("  all of them", sum(now), sum(then), sum(now) / sum(then), None)
    return missed


def circuit() -> None:
    """What the three-player games cost before any question: the median of three runs."""

    def seconds(mode: str, folder: str) -> float:
        env = os.environ | {"PYTHONPATH": str(ROOT), "XDG_CACHE_HOME": folder}
        return float(subprocess.check_output([sys.executable, "-c", CIRCUIT, mode], env=env))

    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            times.append([seconds(mode, folder) for mode in ("plain", "cached", "cached")])
    steps = "to derive the three-player games", "  and to keep them", "  to load them"
    for name, each in zip(steps, zip(*times, strict=True), strict=True):
        print(f"{name:44} {median(each):6.1f} s", flush=True)


def main(release: Path, names: list[str]) -> bool:
    for version in (ROOT, release):  # Neither pays for compiling its files.
        subprocess.run([sys.executable, "-m", "compileall", "-q", version / "mermaid_rules"])
    missed = False
    if "claims" in names:
        missed |= new_claims(release)
        seconds = new_claim(ROOT, *POINTS)
        print(f"{'the claim about points':44} {seconds:6.1f} s  target 10 s")
        missed |= seconds > 10
    if "circuit" in names:
        circuit()
    if "best" in names:
        seconds = new_claim(ROOT, *BEST_SCORE, None, "--json", "--workers", "1")
        print(f"{'the best three-player score':44} {seconds:6.1f} s")
    for name in [name for name in COMMANDS if name in names]:
        arguments, target = COMMANDS[name]
        ours, theirs = cost(ROOT, arguments), cost(release, arguments)
        ratio_ = ours.seconds / theirs.seconds
        missed |= report(
            " ".join(["check", *arguments]), ours.seconds, theirs.seconds, ratio_, target
        )
        print(f"{'  its peak memory':44} {ours.gigabytes:6.2f} GB  target 2 GB")
        missed |= ours.gigabytes > 2
    return missed


if __name__ == "__main__":
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            files.extractall(folder)
        sys.exit(main(Path(folder), sys.argv[1:] or ["claims", "circuit", *COMMANDS]))
