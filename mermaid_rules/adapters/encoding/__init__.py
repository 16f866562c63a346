"""Games as numbers, for the OpenSpiel and PettingZoo adapters. This package is private."""

from collections.abc import Sequence
from typing import Any, Final

from mermaid_rules.adapters.encoding.base import Encoding
from mermaid_rules.adapters.encoding.island import IslandEncoding
from mermaid_rules.adapters.encoding.ship import ShipEncoding
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.kit import Terms
from mermaid_rules.core.text import Text
from mermaid_rules.games import kit

ENCODINGS: Final[dict[str, type[Encoding[Any, Any]]]] = {
    "mermaid-island": IslandEncoding,
    "abandon-ship": ShipEncoding,
}


def encode(
    game: str,
    players: int | Sequence[str],
    terms: Terms,
    max_turns: int | None = None,
    base: Edition[Any, Any] | None = None,
) -> Encoding[Any, Any]:
    """The encoding of the game that a user asks for. Bad arguments raise `BadInput`."""
    rules = kit(game)
    kind = ENCODINGS[rules.spec.game]
    limit = Node(max_turns, path=("max_turns",))
    if max_turns is not None and kind.default_turns is None:
        limit.fail(Text("this game always ends by itself", "本游戏总会自行结束"))
    turns = kind.default_turns if max_turns is None else limit.integer(1, 10_000)
    return kind(rules.start(players, rules.edition(terms, base)), turns)
