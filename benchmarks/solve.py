"""The speed of the solo solver, the bot and the workers: `python benchmarks/solve.py`.

Times are CPU time on one core, but for the workers' start. Exits 1 if a target is missed.
"""

import argparse
import sys
import time
from fractions import Fraction
from functools import cache

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.island import State
from mermaid_rules.runtime.workers import sweep, workers
from mermaid_rules.workbench.simulate import simulate
from mermaid_rules.workbench.solve import random_setup, solve

MOST_SECONDS = 300
LEAST_GAMES_A_MINUTE = 2000


@cache
def plain(state: State) -> Fraction:
    """Expectimax over whole states."""
    if state.is_over:
        return Fraction(state.scores()[0])
    if state.actor is mr.CHANCE:
        return sum((odds * plain(state.apply(a)) for a, odds in state.chances()), Fraction())
    return max(plain(state.apply(action)) for action in state.legal_actions())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--until-flood", action="store_true", help="also solve the longer game")
    longer, standard = parser.parse_args().until_flood, definition_of("mermaid-island").standard()

    began = time.perf_counter()
    with workers(2) as executor:
        list(sweep(abs, range(2), executor))
    print(f"two workers, started, used and stopped: {time.perf_counter() - began:.3f} s")

    short = random_setup(standard.changed(house={"rounds": 3}), "otter")
    short = short.apply(short.parse_action("tide calm"))
    solution, began = solve(short), time.process_time()
    if plain(short) != solution.expected:
        sys.exit("the solver and plain expectimax disagree")
    ratio = (time.process_time() - began) / solution.seconds
    print(f"three rounds: {ratio:.1f} times as fast as plain expectimax")
    plain.cache_clear()

    rates = []
    for _ in range(2):
        began = time.process_time()
        simulate(standard, ["otter", "armor", "chiikawa"], games=200, seed=len(rates))
        rates.append(200 * 60 / (time.process_time() - began))
    print(f"three bots: {rates[0]:.0f} games a minute at first, then {rates[1]:.0f}")

    times = []
    for length in ["six", "until_flood"][: 1 + longer]:
        solution = solve(random_setup(standard.changed({"solo_length": length}), "otter"))
        times.append(solution.seconds)
        print(
            f"solo_length={length}: {solution.expected} = {float(solution.expected):.4f}, "
            f"{solution.positions:,} positions, {solution.seconds:.1f} s"
        )
    print(f"targets: {LEAST_GAMES_A_MINUTE} games a minute; {MOST_SECONDS} s for six rounds")
    return int(times[0] > MOST_SECONDS or rates[1] < LEAST_GAMES_A_MINUTE)


if __name__ == "__main__":
    sys.exit(main())
