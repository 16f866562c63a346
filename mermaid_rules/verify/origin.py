"""The record from which a question is asked."""

import os
from typing import Any

from attrs import field, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.game import Game


@frozen(cache_hash=True)
class Origin:
    """A game so far. A question from it ranges over the games that continue it."""

    game: Game[Any]
    name: str = field(eq=False)
    """What the user called its file."""

    @property
    def players(self) -> int:
        return len(self.game.start.scores())

    @property
    def edition(self) -> Edition[Any, Any]:
        return self.game.start.edition  # type: ignore[no-any-return]


def load_origin(path: str | os.PathLike[str], name: str | None = None) -> Origin:
    """The game in a record, which may be a set-up alone."""
    return Origin(Game.load(path), name or os.fspath(path))
