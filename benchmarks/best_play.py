"""The speed of exact best play: `python benchmarks/best_play.py`.

Times are CPU time on one core, with the strategy. Exits 1 if a target is missed.
"""

import argparse
import gc
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.solo.solving import dealt
from mermaid_rules.island.solo.turns import between_rounds
from mermaid_rules.verify.policies.playout import steps
from mermaid_rules.verify.policies.policy import Bot

ISLAND, EXAMPLES = "mermaid-island", Path(__file__).parent.parent / "examples"
MOST_SECONDS = 60
PIG = {20: 0.61556, 100: 0.53059}
"""The first player's chance, by the goal."""


def after_round_4(game: mr.Game[Any]) -> mr.Game[Any] | None:
    """The game up to there, if it goes on."""
    for n, state in enumerate(game.states()):
        if state.round == 4 and between_rounds(state) and not state.is_over:
            return mr.Game(game.start, game.actions[:n])
    return None


def by_bots(seed: int) -> mr.Game[Any]:
    rng = Random(seed)
    start = mr.new_game(ISLAND, rng.sample(SPEC.ids("character"), 3))
    return mr.Game(start, [step[0] for step in steps(start, [Bot(ISLAND)] * 3, rng, 1000)])


def timed(name: str, game: mr.Game[Any], seat: str, aim: str) -> tuple[float, Any]:
    """The seconds, which are infinite if there is no value; and the value."""
    began = time.process_time()
    (result,) = verify.check(verify.claim(game.start.game, best_chance=aim, seat=seat), start=game)
    seconds = time.process_time() - began
    print(f"{name}, {seat}, {aim}: {result.verdict} {result.value}, {seconds:.1f} s", flush=True)
    return seconds if result.verdict == "proved" else float("inf"), result.value


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6, help="three-player games, by bots")
    parser.add_argument("--pig", action="store_true", help="also Pig to 100, which takes minutes")
    asked, standard = parser.parse_args(), definition_of(ISLAND).standard()
    gc.set_threshold(50_000)  # As the command does.

    solo = [timed("solo", dealt(standard, "otter"), "A", f"p.score >= {n}")[0] for n in (3, 6)]
    record = after_round_4(mr.Game.load(EXAMPLES / "three-players.toml"))
    assert record
    aims = [(seat, aim) for seat in "ABC" for aim in ("p.wins", "p.score >= 4")]
    recorded = [timed("three-players.toml", record, seat, aim)[0] for seat, aim in aims]
    games = filter(None, map(after_round_4, map(by_bots, range(10 * asked.games))))
    others = [
        timed(f"game {n}", game, "ABC"[n % 3], "p.wins")[0]
        for n, game in zip(range(asked.games), games, strict=False)
    ]
    pig, is_known = mr.load_game(EXAMPLES / "pig"), True
    for goal in list(PIG)[: 1 + asked.pig]:
        game = mr.Game(mr.new_game(pig, 2, house={"goal": goal}))
        is_known &= round(timed(f"Pig to {goal}", game, "A", "p.wins")[1] or 0, 5) == PIG[goal]
    print(f"target: {MOST_SECONDS} s for solo, for the record, and for the median of the games")
    return int(not is_known or max(*solo, *recorded, median(others or [0])) > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
