"""Where games come from, and how one is started. No other shared module names a game."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, cast, overload

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import FINDERS, Loader, definition_of, offer
from mermaid_rules.core.state import State

if TYPE_CHECKING:
    from mermaid_rules import island, ship
    from mermaid_rules.define import Definition

SHIPPED: Final = {"mermaid-island": "mermaid_rules.island", "abandon-ship": "mermaid_rules.ship"}
"""The name of each game that comes with the package, with its own package."""
DEFAULT_GAME: Final = "mermaid-island"
"""The game that is meant where none is named."""


def _island() -> "Definition[Any]":
    from mermaid_rules.island.definition import MermaidIsland

    return MermaidIsland()


def _ship() -> "Definition[Any]":
    from mermaid_rules.ship.definition import AbandonShip

    return AbandonShip()


@cache
def _installed() -> Mapping[str, Loader]:
    from mermaid_rules.define.loading import installed

    return installed()


offer("mermaid-island", _island)
offer("abandon-ship", _ship)
FINDERS.append(_installed)


def load_game(path: str | os.PathLike[str]) -> str:
    """Run the `game.py` in a folder, and give the name of the game that it defines.

    From then on this process takes that name wherever it takes a game's. A mistake in the
    definition raises `BadInput`, with the file and the line. Load only code that you trust.
    """
    from mermaid_rules.define.loading import load_folder

    return load_folder(path).name


_House: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]


@overload
def new_game(
    game: Literal["mermaid-island"],
    players: int | Sequence[str],
    *,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: _House | None = None,
) -> "island.State": ...
@overload
def new_game(
    game: Literal["abandon-ship"],
    players: int,
    *,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: _House | None = None,
) -> "ship.State": ...
@overload
def new_game(
    game: str,
    players: int | Sequence[str],
    *,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: _House | None = None,
) -> State: ...
def new_game(
    game: str,
    players: int | Sequence[str],
    *,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: _House | None = None,
) -> State:
    """The state before anything is dealt. Bad arguments raise `ValueError`.

    `players` is a count, or in a game with characters, one for each seat. `house` is the path of
    a house-rule file, or a mapping like its `[house]` table; `rulings` override the file's, and
    `variants` add to its.
    """
    rules = definition_of(game)
    return cast(State, rules.start(players, rules.edition(Terms(rulings, variants, house))))
