"""The book's advice, on more games than the ledger plays: `python benchmarks/advice.py [GAMES]`.

Prints the tables of docs/strategies.md. Every game has three players, and characters drawn afresh.
The seed is not the ledger's, so these games are independent of its games.
"""

import sys
import time
from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean, stdev

from mermaid_rules.core.document import Node
from mermaid_rules.core.games import definition_of
from mermaid_rules.verify.policies.naming import read_policies
from mermaid_rules.verify.policies.strategy_files import shipped_strategies
from mermaid_rules.verify.sampling.samples import Sample

ISLAND = definition_of("mermaid-island")
SEED = 1
ROUTES = ("shallows", "middle", "temple")
DUELS = (("temple", "shallows"), ("rest-midgame", "rest-early"), ("rest-midgame", "rest-last"))


def ends(policies: Sequence[str], games: int, series: int) -> list:
    seated = read_policies(Node(policies), ISLAND.name)
    sample = Sample(ISLAND.standard(), seated, games, SEED, series=series)
    return [sample.rounds(number)[0] for number in range(games)]


def mean(values: Sequence[float]) -> tuple[float, float]:
    """With half the width of its 95% interval, by the normal approximation."""
    return fmean(values), 1.96 * stdev(values) / sqrt(len(values))


def gap(one: Sequence[float], other: Sequence[float], share: float = 1) -> str:
    """The difference of two independent samples' means, times `share`."""
    (a, a_error), (b, b_error) = mean(one), mean(other)
    return f"{(a - b) * share:+.2f} ± {hypot(a_error, b_error) * share:.2f}"


def scores(games: list, character: str | None = None) -> list[int]:
    return [end.scores()[0] for end in games if character in (None, end.players[0].character)]


def main() -> None:
    games, played = int(sys.argv[1]) if sys.argv[1:] else 6000, {}
    ends(["bot"] * 3, 300, 0)  # The bot's plans are made once, and are no strategy's cost.
    print("| seat A follows | score | against no advice | wins | time |")
    for series, name in enumerate(["bot", *shipped_strategies(ISLAND)], 1):
        began = time.process_time()
        played[name] = own = ends([name, "bot", "bot"], games, series)
        spent = time.process_time() - began
        if name == "bot":
            usual = spent
        wins, error = mean([(0 in end.winners()) / len(end.winners()) for end in own])
        score = "{:.2f} ± {:.2f}".format(*mean(scores(own)))
        change = "" if name == "bot" else gap(scores(own), scores(played["bot"]))
        row = [name, score, change, f"{wins:.1%} ± {100 * error:.1f}", f"{spent / usual:.1f}"]
        print("|", " | ".join(row), "|", flush=True)
    print("| character | no advice |", " | ".join(ROUTES), "|")
    for who in ISLAND.spec.ids("character"):
        usual_scores = scores(played["bot"], who)
        row = [gap(scores(played[route], who), usual_scores) for route in ROUTES]
        print(f"| {who} | {fmean(usual_scores):.2f} |", " | ".join(row), "|")
    print("| first | second | the first's lead, over both seatings at B and C |")
    for at, duel in enumerate(DUELS):
        seatings = [
            ends(["bot", *duel[::way]], games // 4, 100 + 2 * at + (way < 0)) for way in (1, -1)
        ]
        leads = [[end.scores()[1] - end.scores()[2] for end in each] for each in seatings]
        print("|", " | ".join([*duel, gap(*leads, share=1 / 2)]), "|", flush=True)


if __name__ == "__main__":
    main()
