"""Parses a claim's expressions. They may name cards that only a house rule brings into the game.

A claim is read before its edition is known. Such a name then stays `pending`, which no method can
evaluate, until `under` has looked it up in the edition for which the claim is decided.
"""

from collections.abc import Mapping
from typing import Any, Final

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.text import Text
from mermaid_rules.language.parser import Defer, parse
from mermaid_rules.language.terms import ALWAYS, Term
from mermaid_rules.language.vocabulary import NUMBER, TRUTH
from mermaid_rules.verify.backend import Vocabularies
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import EXTREMES, Claim, Kind

_NO_CHANCE: Final = Text(
    "this game has no names that chance alone decides", "这个游戏没有只由随机决定的名称"
)


def read_terms(
    kind: Kind, entries: Mapping[str, Node], known: Vocabularies, defer: Defer = "none"
) -> dict[str, Any]:
    """The fields of a `Claim` that hold its terms, from the keys of its table."""

    def read(key: str, kind: Kind) -> Term:
        if (node := entries.get(key)) is None:
            return ALWAYS
        vocabulary = {"probability": known.chance, "holds": known.figures}.get(kind, known.play)
        if vocabulary is None:
            node.fail(_NO_CHANCE)
        text, wanted = node.string(), NUMBER if kind in (*EXTREMES, "average") else TRUTH
        with node.blamed():
            term = parse(text, vocabulary, wanted, defer)
        return -term if kind == "minimum" else term

    return {
        "term": read(kind, kind),
        "condition": read("given", "always"),
        "requirement": read("requires", "holds"),
    }


def under(claim: Claim, edition: Edition[Any, Any]) -> Claim:
    """A claim with its names as an edition has them. Raises `BadInput` for one that it lacks."""
    if not claim.names_new_cards:
        return claim
    texts = {claim.kind: claim.expression, "given": claim.given, "requires": claim.requires}
    source, path = claim.origin.source, claim.origin.path
    entries = {k: Node(text, source, (*path, k)) for k, text in texts.items() if text is not None}
    known = backend_of(claim.game).vocabularies(edition)
    return evolve(claim, **read_terms(claim.kind, entries, known))
