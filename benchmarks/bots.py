"""How well the search bot plays: `python benchmarks/bots.py`. Exits 1 if a target is missed.

`duel` seats it against a game's own bots, and `solo` holds both bots to exact best play. Every
figure but the times follows from the seed. Intervals are Student's, at 95%.
"""

import argparse
import gc
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from statistics import fmean
from typing import Any

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, State
from mermaid_rules.define import Definition
from mermaid_rules.island.solo.search import Search
from mermaid_rules.island.solo.solving import LIMIT, random_setup
from mermaid_rules.verify.policies.playout import draw, stream
from mermaid_rules.verify.policies.policy import Bot, Policy
from mermaid_rules.verify.policies.search.bot import EFFORT, SearchBot
from mermaid_rules.verify.sampling.estimates import mean

ISLAND = "mermaid-island"
MOST_LOSS = 0.05
MOST_STEPS = 5000


def steps(
    state: State, policies: Sequence[Policy], *seed: Any
) -> Iterator[tuple[Any, Action, Any]]:
    """A game. Each kind of chance has its own numbers, so the luck is alike for any players."""
    picks, luck = stream(*seed), {}
    for _ in range(MOST_STEPS):
        if not state.legal_actions():
            return
        if isinstance(seat := state.actor, int):
            action = policies[seat].choose(state.view(seat), picks)
        else:
            if (kind := type(state.agenda[0]).__name__) not in luck:
                luck[kind] = stream(*seed, kind)
            action = draw(state, luck[kind])
        yield state, action, (state := state.apply(action))


def duel(game: Definition[Any], players: int, effort: int, deals: int, seed: int) -> bool:
    """Each deal is played once with the search bot in each seat, so no seat or deal favours it."""
    wins, leads, times = [], [], []
    for deal in range(deals):
        kind, began = game.character_kind, time.process_time()
        cast = kind and stream(seed, "cast", deal).sample(game.spec.ids(kind), players)
        won = lead = 0.0
        for seat in range(players):
            policies: list[Policy] = [Bot(game.name)] * players
            policies[seat] = SearchBot(game.name, effort)
            *_, (_, _, end) = steps(
                game.start(cast or players, game.standard()), policies, seed, deal
            )
            scores, winners = end.scores(), end.winners()
            won += 1 / len(winners) if seat in winners else 0
            lead += scores[seat] - (sum(scores) - scores[seat]) / (players - 1)
        wins.append(won / players)
        leads.append(lead / players)
        times.append((time.process_time() - began) / players)
    later = fmean(times[1:])
    print(
        f"{game.name}, {players} players, search:{effort}, {deals} deals: "
        f"wins {mean(wins).percent()} where {1 / players:.1%} is fair, leads by "
        f"{mean(leads).points()}; {later:.2f} s a game, "
        f"after {max(times[0] - later, 0) * players:.0f} s of practice",
        flush=True,
    )
    return mean(wins).low > 1 / players


def solo(efforts: Sequence[int], setups: int, games: int, seed: int) -> bool:
    """Characters take the set-ups in turn. A game's regret is all that its picks gave away.

    Its mean is exactly what the bot's mean score falls short by, with most of the luck taken out.
    An observation is one game on each set-up, so the intervals are for these set-ups.
    """
    game = definition_of(ISLAND)
    policies = [Bot(ISLAND), *[SearchBot(ISLAND, effort) for effort in efforts]]
    results: dict[Policy, list[list[tuple[float, int]]]] = {
        policy: [[] for _ in range(games)] for policy in policies
    }
    bests = []
    for number, character in enumerate(islice(cycle(game.spec.ids("character")), setups)):
        start = random_setup(game.standard(), character, seed, number)
        value = Search(game.standard(), character, LIMIT).value
        bests.append(float(value(start)))
        print(f"solo, {character}: best play expects {bests[-1]:.3f}", flush=True)
        for policy in policies:
            for nth, row in enumerate(results[policy]):
                played = list(steps(start, [policy], seed, number, nth))
                regret = sum(value(old) - value(new) for old, _, new in played if old.actor == 0)
                row.append((float(regret), played[-1][2].scores()[0]))
        del value
        gc.collect()
    best = fmean(bests)
    print(f"solo: best play expects {best:.3f}; {games * len(bests)} games for each bot")
    for policy, rows in results.items():
        loss = mean([fmean(regret for regret, _ in row) / best for row in rows])
        score = mean([fmean(score for _, score in row) for row in rows])
        print(f"solo, {policy.name}: falls short by {loss.percent()}, scores {score.points()}")
    return loss.high < MOST_LOSS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["duel", "solo"], help="by default, both")
    parser.add_argument("--game", default=ISLAND, help="for the duel: a name, or a folder")
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--effort", type=int, action="append", help="repeatable; greatest last")
    parser.add_argument("--deals", type=int, default=150, help="for the duel")
    parser.add_argument("--setups", type=int, default=4, help="for solo")
    parser.add_argument("--games", type=int, default=15, help="for each solo set-up")
    parser.add_argument("--seed", type=int, default=0)
    asked, met = parser.parse_args(), []
    if min(asked.deals, asked.games, asked.players, asked.setups) < 2:
        parser.error("--deals, --games, --players and --setups must be at least 2")
    gc.set_threshold(100_000)
    if asked.part != "solo":
        game = definition_of(mr.load_game(asked.game) if "/" in asked.game else asked.game)
        efforts = asked.effort or [EFFORT]
        met.append([duel(game, asked.players, e, asked.deals, asked.seed) for e in efforts][-1])
    if asked.part != "duel":
        met.append(solo(asked.effort or [EFFORT, 400], asked.setups, asked.games, asked.seed))
    print(f"targets: more than its share of wins; within {MOST_LOSS:.0%} of best play")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
