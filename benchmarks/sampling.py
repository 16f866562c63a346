"""What sampling costs beyond play: `python benchmarks/sampling.py`.

Each figure is the CPU time of 10,000 random three-player games, over that of as many bare ones:
a uniform pick from the legal actions, chance's included, then apply. The games are played in
lots, and the ways take turns, so that drift favours none. Exits 1 if a target is missed.
"""

import argparse
import platform
import sys
import time
from collections import Counter
from collections.abc import Callable
from random import Random

import mermaid_rules as mr
from mermaid_rules.verify import check, claim
from mermaid_rules.workbench.simulate import simulate

PLAYERS = 3
LOTS = 10
TARGET = 3
CLAIMS = {  # Each is seldom true, so that it is read for every player at nearly every round's end.
    "mermaid-island": 'ever(fired("flood.wash", p)) and p.best_unloaded == 5',
    "abandon-ship": 'count(p.active and fired("cheese.take")) >= 2 and p.score > 12',
}


def bare(game: str, games: int, seed: int) -> None:
    rng = Random(seed)
    for _ in range(games):
        state = mr.new_game(game, PLAYERS)
        while not state.is_over:
            state = state.apply(rng.choice(state.legal_actions()))


def simulated(game: str, games: int, seed: int) -> None:
    edition = mr.new_game(game, PLAYERS).edition
    simulate(edition, PLAYERS, policies="random", games=games, seed=seed).as_json()


def claimed(game: str, games: int, seed: int) -> None:
    keys = {"frequency": CLAIMS[game], "policy": "random", "games": games, "seed": seed}
    check(claim(game=game, **keys), players=PLAYERS)


WAYS: dict[str, Callable[[str, int, int], None]] = {
    "bare": bare,
    "simulate": simulated,
    "a frequency claim": claimed,
}


def seconds(game: str, games: int) -> Counter[str]:
    spent = Counter[str]()
    for play in WAYS.values():
        play(game, 20, LOTS)  # To load the code, and fill the engine's caches.
    for seed in range(LOTS):
        for name in list(WAYS)[:: 1 if seed % 2 else -1]:
            began = time.process_time()
            WAYS[name](game, games // LOTS, seed)
            spent[name] += time.process_time() - began
    return spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="games for each figure")
    games = parser.parse_args().games
    if games < LOTS:
        parser.error(f"--games must be at least {LOTS}")
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    print(f"{'':<40}{'seconds':>8}{'ratio':>7}  target")
    missed = False
    for game in CLAIMS:
        spent = seconds(game, games)
        for name in WAYS:
            ratio = spent[name] / spent["bare"]
            missed |= ratio > TARGET
            verdict = "MISSED" if ratio > TARGET else "met"
            target = "" if name == "bare" else f"<= {TARGET}  {verdict}"
            line = f"{f'{game}, {name}':<40}{spent[name]:>8.1f}{ratio:>7.2f}  {target}"
            print(line.rstrip(), flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
