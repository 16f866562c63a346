"""Reads the keys of a claim that say who plays, how, and from where."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final, get_args

from mermaid_rules.core.document import Node
from mermaid_rules.core.keys import word_spellings
from mermaid_rules.core.names import fold
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.verify.claims import BEST_PLAY, KINDS, SAMPLED, Kind, Others
from mermaid_rules.verify.origin import load_origin
from mermaid_rules.verify.policies.naming import read_policies
from mermaid_rules.verify.policies.playout import MOST_SEED

PLAY_KEYS: Final[Mapping[str, tuple[str, ...]]] = {
    "from": tuple(kind for kind in KINDS if kind != "holds"),
    "seat": (*SAMPLED, *BEST_PLAY),
    "others": ("best_chance",),
    "policy": SAMPLED,
    "games": SAMPLED,
    "seed": SAMPLED,
}
"""Each key, with the kinds of claim that take it."""
_SEATS: Final = [letter(seat) for seat in range(26)]


def read_play(
    kind: Kind, claim: Node, entries: Mapping[str, Node], game: Definition[Any], folder: Path
) -> dict[str, Any]:
    """The fields of a `Claim` that these keys give. A path is taken from `folder`."""
    fields: dict[str, Any] = {}
    if node := entries.get("from"):
        path = node.string()
        with node.blamed():
            fields["start"] = load_origin(folder / path, path)
    if kind in BEST_PLAY:
        claim.require(entries, ["seat"])
    if node := entries.get("seat"):
        fields["seat"] = _SEATS.index(node.name(Text("seat", "座位"), _SEATS))
    if kind in SAMPLED:
        fields["policies"] = read_policies(entries.get("policy", Node("bot")), game.name, folder)
    if kind == "best_chance":
        node = entries.get("others", Node("hostile"))
        ways = word_spellings(get_args(Others))
        if isinstance(node.value, str) and fold(node.value) in ways:
            fields["others"] = ways[fold(node.value)]
        else:
            fields["policies"] = read_policies(node, game.name, folder)
    if node := entries.get("games"):
        fields["games"] = node.integer(1, 10**7)
    if node := entries.get("seed"):
        fields["seed"] = node.integer(0, MOST_SEED)
    return fields
