"""A digest of the code and data that a game's stored matrix depends on.

While it is the stored one, each stored row answers today's question, and no circuit need be built
to show that. Comments, docstrings and layout do not count.
"""

import json
import tomllib
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.games import SHIPPED
from mermaid_rules.runtime import sources

_ROOTS: Final = ("mermaid_rules.workbench.stored", "mermaid_rules.workbench.readings.matrix")
_HOMES: Final = ("mermaid_rules", "mermaid_rules.verify", "mermaid_rules.workbench.readings")
"""Where a game has modules under its own name. They are loaded by that name, so all count."""
_FOR_PEOPLE: Final = ("bot", "drawing", "picture", "planner", "plots", "prompts")
"""Those among them that only show or play a game. One counts if the rest cannot load without it."""


@cache
def is_current(game: str) -> bool:
    """Whether the stored key is that of the code, specs, claims and matrix as they are."""
    try:
        matrix = shipped("proofs", game, "matrix.jsonl").read_text(encoding="utf-8")
        return path(game).read_text(encoding="utf-8").strip() == key(inputs(game), matrix)
    except (OSError, SyntaxError, ValueError):
        return False


def path(game: str) -> Path:
    """Where the key is stored."""
    return shipped("proofs", game, "matrix.sha256")


def key(inputs: str, matrix: str) -> str:
    """The key that ties the text of a matrix to its inputs."""
    return sha256(f"{inputs}\n{matrix}".encode()).hexdigest()


def inputs(game: str) -> str:
    """A digest of the code, and of the values in the game's specs and claims."""
    data = {
        f"{folder}/{file.name}": tomllib.loads(file.read_text(encoding="utf-8"))
        for folder in ("specs", "proofs")
        for file in sorted(shipped(folder, game).glob("*.toml"), key=lambda file: file.name)
    }
    return sha256(json.dumps([code(game), data], default=str).encode()).hexdigest()


def code(game: str) -> dict[str, str]:
    """The syntax of each module that may take part in putting or answering a row's question."""
    files = sources.modules(PACKAGE)
    homes = tuple(f"{home}.{SHIPPED[game].rpartition('.')[2]}." for home in _HOMES)
    aside = {f"{home}{name}" for home in homes for name in _FOR_PEOPLE}
    own = [name for name in files if f"{name}.".startswith(homes) and name not in aside]
    return sources.closure(files, [*_ROOTS, *own], aside)
