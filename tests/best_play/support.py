"""Positions to ask from, and a short way to ask."""

from pathlib import Path
from random import Random

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.solo.turns import between_rounds
from mermaid_rules.ship import RATS
from mermaid_rules.verify.policies.playout import draw
from tests.best_play.plain import Goal

EXAMPLES = Path(__file__).parents[2] / "examples"
PIG, GOOFSPIEL = (mr.load_game(EXAMPLES / name) for name in ("pig", "goofspiel"))
TINY_SHIP = {
    "start_floor": 2,
    "deck_floor": 6,
    "cheese_floors": [],
    "cheese": [],
    "sinkings": [1, 2],
    "dice": {rat: ["2", "4x", "4x"] for rat in RATS} | {"white": ["(2)", "(arrow)"]},
}
"""No rat can go down, so play cannot go round in circles."""


def ask(game, expression, seat=0, others="hostile", *, limits=None, **keys):
    """The result from a game so far. Against `sure` others it is that of `can_force`."""
    keys |= {"can_force": expression} if others == "sure" else {"best_chance": expression}
    keys |= {} if others == "sure" else {"others": others}
    asked = verify.claim(game.start.game, seat="ABCDEFG"[seat], **keys)
    (result,) = verify.check(asked, start=game, method="search", **limits or {})
    return result


def worth(result):
    """A chance; or for `can_force`, 1 or 0."""
    assert result.verdict != "unknown", result.remark
    return int(result.verdict == "proved") if result.claim.kind == "can_force" else result.value


def played(start, rng, until):
    """A game in which the bot makes most of the picks, up to a state or its end."""
    game, bot = mr.Game(start), definition_of(start.game).bot
    while (state := game.state).legal_actions() and not until(state):
        if state.actor is mr.CHANCE:
            game = game.apply(draw(state, rng))
        elif rng.random() < 0.7:
            game = game.apply(bot(state.view(state.actor), rng))
        else:
            game = game.apply(rng.choice(state.legal_actions()))
    return game


def island(characters, rounds, seed=0, **terms):
    """Mermaid Island after so many rounds."""
    start = mr.new_game("mermaid-island", characters, **terms)
    return played(start, Random(seed), lambda s: s.round == rounds and between_rounds(s))


def ship(seed, rats=4, **house):
    """A turn's start on a tiny ship, with no more than so many rats left."""
    rng, start = Random(seed), mr.new_game("abandon-ship", 3, house=TINY_SHIP | house)

    def is_late(state):
        is_start = str(state.legal_actions()[0]).startswith("roll") and not state.rolled
        return is_start and len(state.rats) <= rats

    while (game := played(start, rng, is_late)).state.is_over:
        pass
    return game


def after(game, steps):
    for step in filter(None, steps.split(", ")):
        game = game.apply(game.state.parse_action(step))
    return game


def wins(seat):
    return Goal("p.wins", lambda state, _: seat in state.winners())


def scores(seat, points):
    return Goal(f"p.score >= {points}", lambda state, _: state.scores()[seat] >= points)
