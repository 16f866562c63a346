"""The engines' speed and size, beside their targets: `python benchmarks/engine.py`.

Every engine plays random games through its public API: a uniform pick from the legal actions,
chance's included, then apply. Each ratio is the median over pairs of runs made back to back, timed
by CPU time. Needs the `bench` extra. Exits 1 if a target is missed.
"""

import argparse
import gc
import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import chess
import open_spiel.python.games.block_dominoes  # noqa: F401
import pyspiel

import mermaid_rules as mr

Play = Callable[[Random], int]
"""Plays one random game, and returns its number of steps."""


def ours(game: str, players: int) -> Play:
    def play(rng: Random) -> int:
        state, steps = mr.new_game(game, players), 0
        while not state.is_over:
            state = state.apply(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def openspiel(name: str) -> Play:
    game = pyspiel.load_game(name)

    def play(rng: Random) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def python_chess(rng: Random) -> int:
    board, steps = chess.Board(), 0
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
        steps += 1
    return steps


def step_time(play: Play, rng: Random, seconds: float) -> float:
    """CPU seconds per step, over whole games."""
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds or not steps:
        steps += play(rng)
    return spent / steps


def start_time(code: str, bytecode: str) -> float:
    """CPU seconds to run some code in a fresh interpreter, from cached bytecode."""
    script = f"from time import process_time as now; t = now(); {code}; print(now() - t)"
    environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", script], env=environment))


def interleaved(runs: Mapping[str, Callable[[], float]], pairs: int) -> dict[str, list[float]]:
    """Each run's results, after one to warm up. The order flips, so that drift favours none."""
    results: dict[str, list[float]] = {name: [] for name in runs}
    for turn in range(pairs + 1):
        for name in list(runs)[:: 1 if turn % 2 else -1]:
            results[name].append(runs[name]())
    return {name: found[1:] for name, found in results.items()}


def kept_bytes(game: str, players: int, states: int) -> float:
    """The mean memory that a state adds when whole games are kept, growth of caches included."""
    rng, kept = Random(0), []
    gc.collect()
    tracemalloc.start()
    while len(kept) < states:
        state = mr.new_game(game, players)
        while not state.is_over:
            kept.append(state := state.apply(rng.choice(state.legal_actions())))
    gc.collect()
    size = tracemalloc.get_traced_memory()[0] - sys.getsizeof(kept)
    tracemalloc.stop()
    return size / len(kept)


class Figure(NamedTuple):
    title: str
    samples: list[float]
    least: float | None = None
    most: float | None = None

    @property
    def missed(self) -> bool:
        return not (self.least or 0) <= median(self.samples) <= (self.most or float("inf"))

    def __str__(self) -> str:
        spread = target = ""
        if len(self.samples) > 1:
            low, _, high = quantiles(self.samples, method="inclusive")
            spread = f"{low:.2f}-{high:.2f}"
        if self.least or self.most:
            target = f">= {self.least}" if self.least else f"<= {self.most}"
            target = f"{target:<8}{'MISSED' if self.missed else 'met'}"
        return f"{self.title:<62}{median(self.samples):>6.2f}  {spread:<11}{target}".rstrip()


def ratios(above: list[float], below: list[float]) -> list[float]:
    return [a / b for a, b in zip(above, below, strict=True)]


def figures(pairs: int, seconds: float) -> Iterator[Figure]:
    engines = {  # The runs that a target compares are neighbours.
        "three": ours("mermaid-island", 3),
        "six": ours("mermaid-island", 6),
        "ship": ours("abandon-ship", 4),
        "four": ours("mermaid-island", 4),
        "dominoes": openspiel("python_block_dominoes"),
        "backgammon": openspiel("backgammon"),
        "chess": python_chess,
    }
    cost = interleaved(
        {name: partial(step_time, play, Random(0), seconds) for name, play in engines.items()},
        pairs,
    )
    four, speed = cost["four"], "Steps per second, Mermaid Island over"
    yield Figure(f"{speed} python_block_dominoes", ratios(cost["dominoes"], four), least=2)
    yield Figure(f"{speed} C++ backgammon", ratios(cost["backgammon"], four))
    yield Figure(f"{speed} python-chess", ratios(cost["chess"], four))
    ship = ratios(four, cost["ship"])
    yield Figure("Steps per second, Abandon Ship over Mermaid Island", ship, least=1)
    six = ratios(cost["six"], cost["three"])
    yield Figure("Time per step, six players over three", six, most=1.5)

    for game, players in [("mermaid-island", 6), ("abandon-ship", 7)]:
        size = kept_bytes(game, players, 1000 * pairs) / 1000
        yield Figure(f"KB per kept state, {game} with {players} players", [size], most=2)

    starts = {
        "import": "import mermaid_rules",
        "chess": "import chess",
        "game": "import mermaid_rules; mermaid_rules.new_game('mermaid-island', 4)",
    }
    with tempfile.TemporaryDirectory() as bytecode:
        load = interleaved({k: partial(start_time, v, bytecode) for k, v in starts.items()}, pairs)
    imports = ratios(load["import"], load["chess"])
    yield Figure("Import time, mermaid_rules over chess", imports, most=2)
    first_game = ratios(load["game"], load["chess"])
    yield Figure("The same, with the first new_game, which loads the engine", first_game)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=21, help="paired runs for each ratio")
    parser.add_argument("--seconds", type=float, default=0.2, help="CPU seconds in each run")
    arguments = parser.parse_args()
    if arguments.pairs < 1:
        parser.error("--pairs must be at least 1")
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    print(f"{'Four players unless stated':<62}{'median':>6}  {'quartiles':<11}target")
    missed = False
    for figure in figures(arguments.pairs, arguments.seconds):
        print(figure, flush=True)
        missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
