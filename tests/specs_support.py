"""What the tests of specs, narration and pictures share."""

import ast
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED

every_game = pytest.mark.parametrize("game", SHIPPED)


@cache
def modules(game):
    package = import_module(SHIPPED[game])
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


def syntax(game):
    for module in modules(game):
        yield from ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8")))


def strings(node):
    """The strings that an expression may be, where it is a literal or a choice between some."""
    if isinstance(node, ast.IfExp):
        return strings(node.body) | strings(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def told(game):
    """Each event class and rule id that the source passes to `tell` in so many words."""
    return {
        (ast.unparse(node.args[0]).rpartition(".")[2], rule)
        for node in syntax(game)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "tell" and len(node.args) > 1
        for rule in strings(node.args[1])
    }


@cache
def random_steps(game, number=40):
    """Every state, with the events that led to it, in games of random counts and editions."""
    definition, rng, steps = definition_of(game), Random(1), []
    for _ in range(number):
        edition = definition.standard().changed(
            {name: rng.choice(list(r.options)) for name, r in definition.spec.rulings.items()},
            [variant for variant in definition.spec.ids("variant") if rng.random() < 0.3],
        )
        state = definition.start(rng.choice(definition.counts(edition)), edition)
        steps.append((state, ()))
        while state.legal_actions():
            state, events = state.step(definition.steer(state, rng))
            steps.append((state, events))
    return steps
