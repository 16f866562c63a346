"""A digest of the code and data that a game's stored matrix depends on.

While it is the stored one, each stored row answers today's question, and no circuit need be built
to show that. Comments, docstrings and layout do not count.
"""

import json
import tomllib
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.games import SHIPPED
from mermaid_rules.runtime import sources

_ROOTS: Final = ("workbench.readings.stored", "workbench.readings.matrix")
_FOR_OTHER_TOOLS: Final = (
    *("bot", "planner", "prompts", "captions", "narration", "drawing", "picture", "verify.plots"),
    *("site", "editor", "publish", "solo", "encoding", "wire", "telling"),
)
"""The parts of a game's package that no row uses. One counts if the rest cannot load without it."""
_DEFAULT_PARTS: Final = (
    "define.bot",
    "define.picture",
    "define.narration",
    "define.wire",
    "drawing",
)
"""The defaults for such parts, which a shipped game's rows never run."""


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
    package, ours = SHIPPED[game], PACKAGE.name
    unused = [f"{package}.{part}" for part in _FOR_OTHER_TOOLS]
    aside = _under(files, [*unused, *(other for other in SHIPPED.values() if other != package)])
    for name in _under(files, [f"{ours}.{part}" for part in _DEFAULT_PARTS]):
        del files[name]
    own = _under(files, [package]) - aside
    return sources.closure(files, [*(f"{ours}.{root}" for root in _ROOTS), *own], aside)


def _under(modules: Iterable[str], packages: Iterable[str]) -> set[str]:
    """Those of the modules that are one of these, or are inside one."""
    prefixes = tuple(f"{package}." for package in packages)
    return {name for name in modules if f"{name}.".startswith(prefixes)}
