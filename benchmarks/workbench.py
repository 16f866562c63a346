"""The speed of `diff`, `matrix` and `publish`: `python benchmarks/workbench.py`.

Each command runs in a process of its own, with one worker, and is timed by CPU time, which a busy
machine changes least. A target in seconds on two cores is held against half of that time, but
`publish` uses only one.
A command's name as an argument runs that part alone. Exits 1 if a target is missed.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mermaid_rules.core.games import definition_of

CORES = 2
LARGE_HANDS = """
rounds = 24
tides = { calm = 13 }
trek_steps = 12
carry_limit = 12
hand = { gather = 8, trek = 8, subdue = 8, prank = 8, rest = 8 }
"""
LARGE_BOARD = f"""
columns = 7
rows = 4
treasure = [{{ columns = {list(range(1, 8))}, cards = {[1 + n % 20 for n in range(28)]} }}]
"""
NO_FLOOD = """
players = [6]
tide_columns = { normal = 0, fish = 0, mischief = 0, armor = 0, bento = 0, spring = 0, rip = 0 }
"""
EDITIONS = {
    "the island": ("mermaid-island", ""),
    "24 rounds, hands of 40": ("mermaid-island", LARGE_HANDS),
    "the same on 7 by 4": ("mermaid-island", LARGE_HANDS + LARGE_BOARD),
    "the same, 6 players, no flood": ("mermaid-island", LARGE_HANDS + LARGE_BOARD + NO_FLOOD),
    "the ship": ("abandon-ship", ""),
}


def cost(*arguments: str) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [sys.executable, "-m", "mermaid_rules", *arguments, "--json"]
    command += [] if arguments[0] == "publish" else ["--workers", "1"]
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


def books() -> Iterator[tuple[str, float, float]]:
    for name, (game, numbers) in EDITIONS.items():
        with tempfile.TemporaryDirectory() as folder:
            house = Path(folder, "house.toml")
            house.write_text(f'format = 1\ngame = "{game}"\n[house]\n{numbers}')
            seconds = cost("publish", "--house", str(house), "--out", folder)
        yield f"publish {name}: seconds", seconds, 20


def main() -> None:
    parts, missed = {"diff": diffs, "matrix": matrices, "publish": books}, False
    for part in sys.argv[1:] or parts:
        for what, measured, most in parts[part]():
            print(f"{what:48} {measured:6.1f}  (at most {most})", flush=True)
            missed |= measured > most
    sys.exit(missed)


if __name__ == "__main__":
    main()
