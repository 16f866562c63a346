"""The claim language's operations on a circuit's values."""

import operator
from typing import Final

from mermaid_rules.language.evaluate import Algebra
from mermaid_rules.verify.logic import circuit
from mermaid_rules.verify.logic.number import Number


def _symbol(value: str | int) -> object:
    if isinstance(value, str):
        return {value: circuit.TRUE}
    return circuit.constant(value) if isinstance(value, bool) else Number.of(value)


SYMBOLIC: Final = Algebra(
    constant=_symbol,
    negate=operator.invert,
    all=circuit.all_of,
    any=circuit.any_of,
    number=Number.of,
    at_least=Number.reaches,
    same_word=lambda a, b: circuit.any_of(a[word] & b[word] for word in a if word in b),
    choose=lambda condition, yes, no: no.unless(condition, yes),
    max=Number.max,
)
"""Bits, `Number`s, and words as a bit for each."""
