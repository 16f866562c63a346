"""Witnesses to tell: the stored ones, and two fixed games that any claim may be read against."""

from functools import cache
from pathlib import Path
from random import Random

from mermaid_rules import Game, new_game, verify
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.stored import stored_results

EXAMPLES = Path(__file__).parents[1] / "examples"
STUCK = (EXAMPLES / "ship-deadlock.toml").read_text(encoding="utf-8")
TEMPLE = """
format = 1
game = "mermaid-island"
players = ["otter", "momonga", "usagi"]
round = [
  { tide = "calm", A = "trek 2-1", B = "trek 1-1", C = "trek 2-1" },
  { tide = "shell", A = "rest C trek", B = "gather 1", C = "prank 3-1" },
  { tide = "moonlit", A = "prank C", B = "rest", C = "trek 5-1" },
  { tide = "dawn", A = "subdue", B = "trek 1-3", C = "rest A prank" },
  { tide = "bento", A = "prank B take 1", B = "prank A take 1", C = "prank A" },
  { tide = "rip", A = "trek dock", B = "subdue", C = "subdue" },
]

[setup]
treasure = [[1, 1, 2, 2, 3], [1, 2, 2, 3, 4], [1, 2, 3, 3, 5]]
monsters = { "3-3" = "shark", "4-3" = "octopus", "5-3" = "octopus", "5-2" = "crab" }
"""
"""A treks home in round 6. In the same step of the engine come a flood and a rip current."""
HOME = "p.reached == temple and p.column == 0 and not (p.washed or p.ripped)"


def shown_by(record, others=(), **keys):
    """A result whose witness is this record, for a claim with these keys."""
    start = Game.loads(record).start
    claim = verify.claim(game=start.game, **keys)
    players = len(start.scores())
    return Result(claim, players, start.edition, "refuted", "witness", None, record, others=others)


@cache
def rolled():
    """Some turns of Abandon Ship, in a record that notes every die."""
    game, rng = Game(new_game("abandon-ship", 3)), Random(1)
    for _ in range(60):
        game = game.apply(rng.choice(game.state.legal_actions()))
    return game.dumps()


@cache
def stored():
    """Every stored result that has a witness."""
    games = ("mermaid-island", "abandon-ship")
    return [result for game in games for result in stored_results(game) if result.witness]
