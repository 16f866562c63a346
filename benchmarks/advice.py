"""The book's advice, on more games than the ledger plays: `python benchmarks/advice.py [GAMES]`.

Prints the figures of docs/strategies.md. Seat A follows each strategy against two bots. Each has a
seed of its own, and none has the ledger's, so all the samples are independent.
"""

import sys
import time

from mermaid_rules.core.games import definition_of
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.policies.strategy_files import shipped_strategies
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.verify.sampling.intervals import difference

OPEN = "after two still tides"
QUESTIONS = {
    "score": {"average": "p.score"},
    OPEN: {"average": "p.score", "given": "ever(round == 2 and flooded == 0)"},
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
    for seed, name in enumerate(["bot", *shipped_strategies(definition_of("mermaid-island"))], 1):
        began = time.process_time()
        found[name] = own = measured(name, games, seed)
        spent[name] = time.process_time() - began
        print(f"{name}: {spent[name] / spent['bot']:.1f} times the time of three bots")
        for key, figure in own.items():
            print(f"  {key}: {shown(figure, '.2f' if 'average' in QUESTIONS[key] else '.2%')}")
        if name != "bot":
            gap = difference(own["score"], found["bot"]["score"])
            print(f"  score, less the bot's: {shown(gap, '+.2f')}", flush=True)
    for key in ("score", OPEN):
        gap = difference(found["temple"][key], found["shallows"][key])
        print(f"temple less shallows, {key}: {shown(gap, '+.2f')}")


if __name__ == "__main__":
    main()
