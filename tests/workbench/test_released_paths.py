"""The manual shows `workbench.solve`, `.ratings` and `.simulate`, so their names must stay."""

import inspect
import re
from importlib import import_module

import pytest

CONSTANTS = {
    "solve.LIMIT": 50_000_000,
    "ratings.GAMES": 200,
    "simulate.GAMES": 1000,
    "simulate.MAX_TURNS": 2000,
}
SIGNATURES = {
    "solve.Move": "(actions, expected)",
    "solve.Case": "(chance, odds, expected, moves)",
    "solve.Solution": "(state, expected, cases, positions, seconds)",
    "solve.random_setup": "(edition, character, seed=0, number=0)",
    "solve.solve": "(state, *, limit=50000000, progress=None)",
    "ratings.Setup": "(character, expected, scores)",
    "ratings.Rating": "(title, book, book_share, proposed, proposed_share)",
    "ratings.Ratings": "(edition, seed, setups)",
    "ratings.rate": "(edition, setups, *, character=None, games=200, seed=0, limit=50000000, "
    "executor=None, progress=None)",
    "ratings.shipped_ratings": "()",
    "simulate.Method": "(edition, players, policies, characters, games, seed, max_turns)",
    "simulate.Group": "(name, scores, wins)",
    "simulate.Simulation": "(method, unfinished, ties, seats, characters, winning, totals)",
    "simulate.edition_json": "(edition)",
    "simulate.simulate": "(edition, players, *, policies='bot', games=1000, seed=0, "
    "max_turns=2000, executor=None, progress=None)",
}


def released(path):
    module, name = path.split(".")
    return getattr(import_module(f"mermaid_rules.workbench.{module}"), name)


def test_each_constant_keeps_its_value():
    assert {path: released(path) for path in CONSTANTS} == CONSTANTS


@pytest.mark.parametrize(("path", "then"), SIGNATURES.items())
def test_each_call_keeps_its_parameters_and_any_new_one_is_optional(path, then):
    now, names = inspect.signature(released(path)).parameters.values(), re.findall(r"\w+", then)
    kept = [each.replace(annotation=each.empty) for each in now if each.name in names]
    assert str(inspect.Signature(kept)) == then
    assert [each.name for each in now][: len(kept)] == [each.name for each in kept]
    assert all(each.default is not each.empty for each in now if each.name not in names)
