"""Strategies from a few lines of text, and games in which to try them."""

from random import Random

import mermaid_rules as mr
from mermaid_rules.core.document import Node
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.verify.policies.naming import read_policy
from mermaid_rules.verify.policies.playout import recall
from mermaid_rules.verify.policies.strategy_files import read_strategy

ISLAND, SHIP = "mermaid-island", "abandon-ship"


def text_of(game, *preferences, head=""):
    """Each preference is the inside of an inline table."""
    tables = ", ".join(f"{{ {each} }}" for each in preferences)
    return f'format = 1\ngame = "{game}"\n{head}\nprefer = [{tables}]\n'


def strategy(game, *preferences, otherwise="random"):
    document = parse_toml(text_of(game, *preferences, head=f'otherwise = "{otherwise}"'), "s.toml")
    return read_strategy(document, game, lambda node: read_policy(node, game))


def named(name, game=ISLAND):
    return read_policy(Node(name), game)


def played(start, moves):
    game = mr.Game(start)
    for move in filter(None, moves.split(", ")):
        game = game.apply(game.state.parse_action(move))
    return game


def island(moves, players=("otter", "armor", "usagi")):
    """After a set-up in which each step has taken its first option."""
    game = mr.Game(mr.new_game(ISLAND, list(players)))
    while not str(game.state.legal_actions()[0]).startswith("tide"):
        game = game.apply(game.state.legal_actions()[0])
    for move in moves.split(", "):
        game = game.apply(game.state.parse_action(move))
    return game


def picks(policy, game, tries=60):
    """All that a policy may pick for whoever is to act at the end of a game."""
    state, seat = game.state, game.state.actor
    seated = [policy if at == seat else None for at in range(len(state.scores()))]
    view, memory = state.view(seat), recall(seated, game)[seat]
    return {str(policy.choose(view, Random(seed), memory)) for seed in range(tries)}
