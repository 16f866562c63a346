"""The speed and memory of the search, and z3 on an example: `python benchmarks/search.py`.

Exits 1 if a target is missed.
"""

import gc
import resource
import subprocess
import sys
import time
import tracemalloc
from collections import deque
from pathlib import Path

import mermaid_rules as mr
from mermaid_rules import verify

EXAMPLES = Path(__file__).parent.parent / "examples"
CAP = 32
"""In megabytes. It is small, since tracing memory is slow."""
MOST_SECONDS = 60


def plain(start: mr.State) -> int:
    """How many states there are, by the simplest search: it keeps them whole, and reads nothing."""
    seen, waiting = {start}, deque([start])
    while waiting:
        state = waiting.popleft()
        for action in state.legal_actions():
            if (after := state.apply(action)) not in seen:
                seen.add(after)
                waiting.append(after)
    return len(seen)


def search(game: str, players: int, **options: object) -> verify.Result:
    """Search for what no game has."""
    claim = verify.claim(game, never="p.score < 0")
    return verify.check(claim, players=players, method="search", **options)[0]


def main() -> int:
    pig, goofspiel = (mr.load_game(EXAMPLES / name) for name in ("pig", "goofspiel"))
    for game, house in [(pig, {"goal": 40}), (goofspiel, {"cards": 5})]:
        began = time.process_time()
        states = plain(mr.new_game(game, 2, house=house))
        middle = time.process_time()
        assert search(game, 2, house=house).verdict == "proved"
        ours = time.process_time() - middle
        print(
            f"{game} {house}: {states:,} states in {ours:.1f} s, "
            f"{ours / (middle - began):.2f} times the time of a plain search"
        )

    missed = False
    for game, players in [(pig, 2), (goofspiel, 2), ("abandon-ship", 3), ("mermaid-island", 1)]:
        search(game, players, memory=1)  # Loads the code.
        gc.collect()
        tracemalloc.start()
        result = search(game, players, memory=CAP)
        share = tracemalloc.get_traced_memory()[1] / 2**20 / CAP
        tracemalloc.stop()
        print(f"{game}: peak memory over the cap {share:.2f} (at most 1). {result.remark.en}")
        missed |= share > 1

    command = ["check", "best-of-seven", "--game", EXAMPLES / "goofspiel", "--workers", "1"]
    subprocess.run(
        [sys.executable, "-m", "mermaid_rules", *command], check=True, stdout=subprocess.DEVNULL
    )
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    print(f"Goofspiel's best score with 7 cards: {seconds:.1f} s (at most {MOST_SECONDS})")
    return int(missed or seconds > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
