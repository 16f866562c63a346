"""Games as numbers, for the OpenSpiel and PettingZoo adapters. This package is private."""

from collections.abc import Sequence
from typing import Any

from mermaid_rules.adapters.encoding.base import MOST_TURNS, BaseEncoding
from mermaid_rules.adapters.encoding.default.encoding import DefaultEncoding
from mermaid_rules.adapters.encoding.default.match import DefaultMatch
from mermaid_rules.adapters.encoding.derived import widened
from mermaid_rules.adapters.encoding.match import BaseMatch, Match
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text


def encoding_of(game: str) -> type[BaseEncoding[Any]]:
    """The class of a game's encodings."""
    return definition_of(game).encoding_class() or DefaultEncoding


def encode(
    game: str,
    players: int | Sequence[str] | None,
    terms: Terms,
    max_turns: int | None = None,
    base: Edition[Any, Any] | None = None,
) -> BaseEncoding[Any]:
    """The encoding of the game that a user asks for. Bad arguments raise `BadInput`."""
    rules, kind = definition_of(game), encoding_of(game)
    limit = Node(max_turns, path=("max_turns",))
    if max_turns is not None and kind.default_turns is None:
        limit.fail(Text("this game always ends by itself", "本游戏总会自行结束"))
    turns = kind.default_turns if max_turns is None else limit.integer(1, MOST_TURNS)
    seats = kind.usual_players(rules) if players is None else players
    start = rules.start(seats, rules.edition(terms, base))
    is_derived = not (rules.is_shipped or kind is DefaultEncoding)
    return widened(kind, start, turns) if is_derived else kind(start, turns)


def begin(encoding: BaseEncoding[Any], origin: Any = None) -> BaseMatch:
    """A match at `origin`, or before anything is dealt."""
    kind = DefaultMatch if isinstance(encoding, DefaultEncoding) else Match
    return kind.begin(encoding, origin)
