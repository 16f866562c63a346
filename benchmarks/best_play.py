"""The speed of exact best play: `python benchmarks/best_play.py`.

Times are CPU time on one core, with the strategy. Exits 1 if a target is missed.
"""

import argparse
import gc
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count, islice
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
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play.analysis import Problem
from mermaid_rules.verify.best_play.limits import STEPS
from mermaid_rules.verify.best_play.moves import Unsolved, advise, usual_limit
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.playout import steps
from mermaid_rules.verify.policies.policy import Bot

ISLAND, SHIP = "mermaid-island", "abandon-ship"
AIMS = "p.wins", "p.score >= 4"
EXAMPLES = Path(__file__).parent.parent / "examples"
MOST_SECONDS = 60
PIG = {20: 0.61556, 100: 0.53059}
"""The first player's chance, by the goal."""


def after_round_4(game: mr.Game[Any]) -> mr.Game[Any] | None:
    """The game up to there, if it goes on."""
    for n, state in enumerate(game.states()):
        if state.round == 4 and between_rounds(state) and not state.is_over:
            return mr.Game(game.start, game.actions[:n])
    return None


def by_bots(seed: int, game: str = ISLAND) -> mr.Game[Any]:
    rng = Random(seed)
    start = mr.new_game(game, rng.sample(SPEC.ids("character"), 3) if game == ISLAND else 3)
    return mr.Game(start, [step[0] for step in steps(start, [Bot(game)] * 3, rng, 1000)])


def timed(
    name: str, game: mr.Game[Any], seat: str, aim: str, others: str = "hostile"
) -> tuple[float, Any]:
    """The seconds, which are infinite if there is no value; and the value."""
    began = time.process_time()
    claim = verify.claim(game.start.game, best_chance=aim, seat=seat, others=others)
    (result,) = verify.check(claim, start=game)
    seconds = time.process_time() - began
    found = f"{result.verdict} {result.value}, {seconds:.1f} s"
    print(f"{name}, {seat}, {aim}, {others}: {found}", flush=True)
    return seconds if result.verdict == "proved" else float("inf"), result.value


def solo() -> bool:
    game = dealt(definition_of(ISLAND).standard(), "otter")
    return max(timed("solo", game, "A", f"p.score >= {n}")[0] for n in (3, 6)) <= MOST_SECONDS


def three_players(others: str, games: int) -> bool:
    """The example's record, and games by bots. Their median counts."""
    record = after_round_4(mr.Game.load(EXAMPLES / "three-players.toml"))
    assert record
    asked = [("three-players.toml", record, "C", aim) for aim in AIMS]
    played = filter(None, map(after_round_4, map(by_bots, count())))
    for n, game in enumerate(islice(played, games)):
        asked.append((f"game {n}", game, "ABC"[n % 3], AIMS[n % 2]))
    typical = median(timed(*question, others)[0] for question in asked)
    print(f"{others}: the median is {typical:.1f} s, and the target {MOST_SECONDS} s")
    return typical <= MOST_SECONDS


def ship(games: int) -> bool:
    """How long `solve` takes to answer or to give up, near the end of three-player games."""
    slowest = 0.0
    for seed in range(games):
        game = by_bots(seed, SHIP)
        picks = [n for n, state in enumerate(game.states()) if isinstance(state.actor, int)]
        for left in (1, 3, 6):
            began = time.process_time()
            origin = Origin(mr.Game(game.start, game.actions[: picks[-left]]), "")
            state = origin.game.state
            scope = Scope(3, state.edition, usual_limit(origin, state.actor) / STEPS, origin=origin)
            problem = Problem(backend_of(SHIP), scope, state.actor, None, "hostile")
            try:
                found = f"exact in {advise(problem, lambda *_: None).positions:,} positions"
            except Unsolved:
                found = "no exact answer"
            slowest = max(slowest, seconds := time.process_time() - began)
            where = f"ship {seed}, {left} from the end, {len(state.rats)} rats"
            print(f"{where}: {found}, {seconds:.1f} s", flush=True)
    return slowest <= MOST_SECONDS


def pig(goal: int) -> bool:
    """An ordinary claim, under the default limits, finds the known chance."""
    game = mr.Game(mr.new_game(mr.load_game(EXAMPLES / "pig"), 2, house={"goal": goal}))
    return bool(round(timed(f"Pig to {goal}", game, "A", "p.wins")[1] or 0, 5) == PIG[goal])


PARTS: dict[str, Callable[[int], bool]] = {
    "solo": lambda _: solo(),
    **{others: partial(three_players, others) for others in ("hostile", "helpful", "random")},
    "bot": lambda _: three_players("bot", 0),  # With no shortcuts, some games take long.
    "ship": ship,
    "pig": lambda _: pig(20),
}
"""Each takes the number of games, and says whether it met its target."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="repeatable")
    parser.add_argument("--games", type=int, default=3, help="three-player games, by bots")
    parser.add_argument("--pig", action="store_true", help="only Pig to 100, which takes minutes")
    asked = parser.parse_args()
    gc.set_threshold(50_000)  # As the command does.
    if asked.pig:
        return int(not pig(100))
    missed = [name for name in asked.only or PARTS if not PARTS[name](asked.games)]
    print(f"missed: {', '.join(missed) or 'nothing'}")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
