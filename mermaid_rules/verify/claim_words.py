"""A claim's name and formula in both languages. A claim file takes the Chinese as it is printed."""

from collections.abc import Iterable
from typing import Any

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.keys import key_text, word_text
from mermaid_rules.core.names import spellings_of
from mermaid_rules.core.text import COLON, Text, as_text
from mermaid_rules.language.chinese import expression_text
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim


def claim_name(claim: Claim) -> Text:
    """Its id, and its Chinese name if it has one."""
    return Text(claim.id, claim.chinese or claim.id)


def claim_spellings(claims: Iterable[Claim]) -> dict[str, str]:
    """Each way to name one of these claims, with its id."""
    return spellings_of({each.id: [each.chinese] * bool(each.chinese) for each in claims})


def expression(
    claim: Claim, text: str, edition: Edition[Any, Any] | None = None, key: str | None = None
) -> Text:
    """An expression in the names of a claim's formula, or of its `given` or `requires` key.

    An edition's own cards and colours have their Chinese names only if it is given.
    """
    edition = edition or definition_of(claim.game).standard().changed(house=claim.house or None)
    known = backend_of(claim.game).vocabularies(edition)
    special = {"probability": known.chance, "holds": known.figures, "requires": known.figures}
    return expression_text(text, special.get(key or claim.kind) or known.play)


def formula_keys(claim: Claim, edition: Edition[Any, Any] | None = None) -> dict[Text, Text]:
    """The keys of `claim.formula`, each with its value."""

    def worded(key: str, value: object) -> Text:
        if key in ("given", claim.kind):
            return expression(claim, str(value), edition, key)
        is_word = key in ("components", "others") and isinstance(value, str)
        return word_text(str(value)) if is_word else as_text(value)

    return {key_text(key): worded(key, value) for key, value in claim.formula_keys.items()}


def formula(claim: Claim, edition: Edition[Any, Any] | None = None) -> Text:
    """`claim.formula` in both languages: a line for each key, as in `never: p.jumped`."""
    return Text("\n", "\n").join(map(COLON.join, formula_keys(claim, edition).items()))
