"""Finds the game that a value belongs to."""

from collections.abc import Iterable
from typing import Any, Final

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of, loaded_games
from mermaid_rules.core.state import Position
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.define import Definition, Played
from mermaid_rules.games import SHIPPED

_AMBIGUOUS: Final = Text(
    'this {kind} could be of {games}; say which, as in game="{first}"',
    '这个 {kind} 可能属于 {games}；请指明是哪一个，如 game="{first}"',
)
_FOREIGN: Final = Text("this {kind} is not of {game}", "这个 {kind} 不属于 {game}")


def game_of(value: object, named: str | None) -> Definition[Any]:
    """The game of a state, view, action or event, which must be the `named` one if there is any.

    What a derived game shares with the game that it derives from belongs to the latter.
    """
    kind = type(value).__name__
    if named is not None:
        game = definition_of(named)
        if not (value.game == game.name if isinstance(value, Position) else _having(value, [game])):
            raise BadInput(_FOREIGN.format(kind=kind, game=game.name))
        return game
    if isinstance(value, Position):
        return definition_of(value.game)
    games = _having(value, loaded_games()) or _having(value, map(definition_of, SHIPPED))
    bases = {vars(base).get("name") for game in games for base in type(game).__mro__[1:]}
    games += _having(value, [definition_of(name) for name in SHIPPED if name in bases])
    if isinstance(value, Event):
        games = [game for game in games if value.rule in game.spec.rules] or games
    first = {g.name: g for g in games if not any(type(o) in type(g).__mro__[1:] for o in games)}
    if not first:
        raise TypeError(f"expected a state, view, action or event, found {kind}")
    name, *others = first
    if others:
        raise BadInput(_AMBIGUOUS.format(kind=kind, games=COMMA.join(first), first=name))
    return first[name]


def _having(value: object, games: Iterable[Definition[Any]]) -> list[Definition[Any]]:
    """Those of some games that have the class of an action or an event."""
    classes = {type(value)}
    if isinstance(value, Played) and value.action is not None:
        classes.add(type(value.action))
    return [game for game in games if classes <= game.wire.classes]
