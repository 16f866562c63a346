"""A game's ledger, which is the claims that come with it; and a user's own claim files."""

import os
from functools import cache
from pathlib import Path
from typing import Final

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import lookup, quoted
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import shown_path
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.games import DEFAULT_GAME
from mermaid_rules.language.parser import Defer
from mermaid_rules.verify.claim_files import linked, read_claims
from mermaid_rules.verify.claim_words import claim_spellings
from mermaid_rules.verify.claims import Claim

FILE: Final = "claims.toml"
_OTHER_GAME: Final = Text(
    "the claims in this folder must be about its own game, {name}",
    "这个文件夹里的断言须针对其中的游戏 {name}",
)


def chapters(game: str = DEFAULT_GAME) -> dict[str, tuple[Claim, ...]]:
    """A game's own claims by file, in the files' order. A bare `check` runs the first file.

    An author's game has one file, `claims.toml` in its folder, or none.
    """
    definition = definition_of(game)
    if definition.is_shipped:
        return _shipped_chapters(definition.name)
    if not (file := definition.folder / FILE).exists():
        return {}
    shown = shown_path(os.fspath(file)) or os.fspath(file)
    document = Node(load_toml(file).value, shown)
    if (named := document.game()) != definition.name:
        Node(named, shown, ("game",)).fail(_OTHER_GAME.format(name=quoted(definition.name)))
    claims = linked(read_claims(document, file.parent))
    return {file.stem: tuple(evolve(claim, is_in_ledger=True) for claim in claims)}


@cache
def _shipped_chapters(game: str) -> dict[str, tuple[Claim, ...]]:
    found = {
        file.stem.partition("-")[2]: tuple(
            evolve(claim, is_in_ledger=True, is_shipped=True)
            for claim in read_claims(load_toml(file))
        )
        for file in sorted(shipped("proofs", game).glob("[0-9]*.toml"))
    }
    linked(tuple(claim for claims in found.values() for claim in claims))
    return found


def shipped_claims(game: str = DEFAULT_GAME) -> tuple[Claim, ...]:
    """Every claim that comes with a game: ours, or those of an author's `claims.toml`."""
    return tuple(claim for claims in chapters(game).values() for claim in claims)


def load_claims(path: str | os.PathLike[str]) -> tuple[Claim, ...]:
    """The claims of a file. Raises `BadInput`, with the place and cause, for any fault in it.

    A name that may be a house rule's new card is looked up when the claim is checked.
    """
    return read_claim_file(path, "all but typos")


def read_claim_file(path: str | os.PathLike[str], defer: Defer) -> tuple[Claim, ...]:
    """As `load_claims`. A caller that goes on to check them may leave `all` new names till then."""
    claims = read_claims(load_toml(path), defer=defer)
    return linked(claims, lambda: shipped_claims(claims[0].game))


def select(names: list[str], claims: tuple[Claim, ...]) -> tuple[Claim, ...]:
    """The claims with these ids or Chinese names, each once."""
    by_id = {claim.id: claim for claim in claims}
    ids = (lookup(name, Text("claim", "断言"), claim_spellings(claims)) for name in names)
    return tuple(by_id[name] for name in dict.fromkeys(ids))


def witness_path(claim: Claim, players: int) -> Path:
    """Where a shipped claim's witness is stored, if it has one."""
    return shipped("proofs", claim.game, "witnesses", f"{claim.id}-{players}.toml")
