"""The book's advice, on more games than the ledger plays: `python benchmarks/advice.py [GAMES]`.

Prints the figures of docs/strategies.md. Seat A follows each strategy against two bots. Each has a
seed of its own, and none has the ledger's, so all the samples are independent.
"""

import sys
import time

from mermaid_rules.verify import check, claim
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.verify.sampling.intervals import difference

SEEDS = {
    "bot": 1,
    "middle": 2,
    "plan-as-printed": 3,
    "plan": 4,
    "rest-early": 5,
    "rest-last": 6,
    "rest-midgame": 7,
    "shallows": 8,
    "temple": 9,
    "temple-stubborn": 10,
}
QUESTIONS = {
    "score": {"average": "p.score"},
    "wins or ties": {"frequency": "over and p.wins"},
    "washed": {"frequency": "p.washed"},
    "loses a card to a wash": {"frequency": 'fired("flood.loss", p)'},
    "reaches the temple": {"frequency": "p.reached == temple"},
    "anyone banks the crown": {"frequency": "any(q.best_unloaded == 5 for q in players)"},
}


def measured(name: str, games: int, seed: int) -> dict[str, Estimate]:
    table = {"policy": [name, "bot", "bot"], "seat": "A", "games": games, "seed": seed}
    claims = [claim(id=key, **keys, **table) for key, keys in QUESTIONS.items()]
    results = check(claims, players=3)
    return {r.claim.id: Estimate(r.value, *r.interval) for r in results}


def shown(found: Estimate, style: str) -> str:
    return f"{found.value:{style}} ({found.low:{style}} to {found.high:{style}})"


def main() -> None:
    games, found, spent = int(sys.argv[1]) if sys.argv[1:] else 3000, {}, {}
    measured("bot", 300, 99)  # The bot's plans are made once, and are no strategy's cost.
    for name, seed in SEEDS.items():
        began = time.process_time()
        found[name] = own = measured(name, games, seed)
        spent[name] = time.process_time() - began
        print(f"{name}: {spent[name] / spent['bot']:.1f} times the time of three bots")
        for key, figure in own.items():
            print(f"  {key}: {shown(figure, '.2f' if 'average' in QUESTIONS[key] else '.2%')}")
        if name != "bot":
            gap = difference(own["score"], found["bot"]["score"])
            print(f"  score, less the bot's: {shown(gap, '+.2f')}", flush=True)
    for route in ("temple", "temple-stubborn"):
        gap = difference(found[route]["score"], found["shallows"]["score"])
        print(f"{route} less shallows: {shown(gap, '+.2f')}")


if __name__ == "__main__":
    main()
