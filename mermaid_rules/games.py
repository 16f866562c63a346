"""The games that the package knows, and how one is started."""

import os
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, cast, overload

from mermaid_rules.core.document import Node
from mermaid_rules.core.kit import Kit, Terms
from mermaid_rules.core.names import lookup
from mermaid_rules.core.state import State
from mermaid_rules.core.text import Text

if TYPE_CHECKING:
    from mermaid_rules import island, ship

GAMES: Final = {"mermaid-island": "mermaid_rules.island", "abandon-ship": "mermaid_rules.ship"}
"""Each game's name, with its package."""


def kit(game: object) -> Kit[Any, Any]:
    """The game that a user calls `game`. Its engine is loaded now, not with the package."""
    package = GAMES[lookup(game, Text("game", "游戏"), list(GAMES))]
    return cast(Kit[Any, Any], import_module(f"{package}.kit").KIT)


def kit_for(document: Node) -> Kit[Any, Any]:
    """The game that a file says it is about."""
    return kit(document.game(GAMES))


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
    rules = kit(game)
    return cast(State, rules.start(players, rules.edition(Terms(rulings, variants, house))))
