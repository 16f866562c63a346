"""A digest of every file that a game's stored matrix depends on.

While it matches the stored one, nothing has changed, and no circuit need be built to show that.
"""

from functools import cache
from pathlib import Path

from mermaid_rules.core.digests import digest
from mermaid_rules.core.files import PACKAGE, shipped, write_text
from mermaid_rules.games import GAMES


@cache
def is_intact(game: str) -> bool:
    """Whether the code, specs, claims and matrix are all as they were when last sealed."""
    return _path(game).is_file() and _path(game).read_text(encoding="ascii").strip() == _digest(
        game
    )


def renew(game: str) -> None:
    """Seal the files as they are. Only a matrix that has just been checked may be sealed."""
    write_text(_path(game), f"{_digest(game)}\n")
    is_intact.cache_clear()


def _path(game: str) -> Path:
    return shipped("proofs", game, "matrix.sha256")


def _digest(game: str) -> str:
    code = ("core", GAMES[game].rpartition(".")[2], "verify", "workbench/readings")
    data = (f"specs/{game}/*.toml", f"proofs/{game}/*.toml", f"proofs/{game}/matrix.jsonl")
    return digest((PACKAGE, [f"{folder}/**/*.py" for folder in code]), (shipped(), data))
