"""The claims that ship in `proofs/`, with their stored witnesses; and a user's own claim files."""

import os
from functools import cache
from pathlib import Path

from attrs import evolve

from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import lookup
from mermaid_rules.core.text import Text
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.verify.claim_files import check_links, read_claims
from mermaid_rules.verify.claims import Claim


@cache
def chapters(game: str = "mermaid-island") -> dict[str, tuple[Claim, ...]]:
    """The shipped claims by file, in the files' order. A bare `check` runs the first file."""
    files = sorted(shipped("proofs", definition_of(game).spec.game).glob("[0-9]*.toml"))
    found = {
        file.stem.partition("-")[2]: tuple(
            evolve(claim, is_shipped=True) for claim in read_claims(load_toml(file))
        )
        for file in files
    }
    check_links(tuple(claim for claims in found.values() for claim in claims))
    return found


def shipped_claims(game: str = "mermaid-island") -> tuple[Claim, ...]:
    """Every shipped claim about a game."""
    return tuple(claim for claims in chapters(game).values() for claim in claims)


def load_claims(path: str | os.PathLike[str]) -> tuple[Claim, ...]:
    """The claims of a file. Raises `BadInput`, with the place and cause, for any fault in it."""
    claims = read_claims(load_toml(path))
    check_links(claims, lambda: shipped_claims(claims[0].game))
    return claims


def select(names: list[str], claims: tuple[Claim, ...]) -> tuple[Claim, ...]:
    """The claims with these ids, each once."""
    by_id = {claim.id: claim for claim in claims}
    ids = (lookup(name, Text("claim", "断言"), list(by_id)) for name in names)
    return tuple(by_id[name] for name in dict.fromkeys(ids))


def witness_path(claim: Claim, players: int) -> Path:
    """Where a shipped claim's witness is stored, if it has one."""
    return shipped("proofs", claim.game, "witnesses", f"{claim.id}-{players}.toml")
