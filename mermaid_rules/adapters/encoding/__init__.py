"""Games as numbers, for the OpenSpiel and PettingZoo adapters. This package is private."""

from collections.abc import Sequence
from typing import Any

from mermaid_rules.adapters.encoding.base import Encoding
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text


def encoding_of(game: str) -> type[Encoding[Any, Any]]:
    """The class of a game's encodings."""
    kind = definition_of(game).encoding_class()
    assert kind
    return kind


def encode(
    game: str,
    players: int | Sequence[str],
    terms: Terms,
    max_turns: int | None = None,
    base: Edition[Any, Any] | None = None,
) -> Encoding[Any, Any]:
    """The encoding of the game that a user asks for. Bad arguments raise `BadInput`."""
    rules = definition_of(game)
    kind = encoding_of(game)
    limit = Node(max_turns, path=("max_turns",))
    if max_turns is not None and kind.default_turns is None:
        limit.fail(Text("this game always ends by itself", "本游戏总会自行结束"))
    turns = kind.default_turns if max_turns is None else limit.integer(1, 10_000)
    return kind(rules.start(players, rules.edition(terms, base)), turns)
