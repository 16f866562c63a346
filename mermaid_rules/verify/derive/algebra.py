"""The claim language's operations on terms."""

from functools import partial

from mermaid_rules.language.evaluate import Algebra
from mermaid_rules.verify.derive import operators, terms
from mermaid_rules.verify.derive.machine import Machine


def algebra(m: Machine) -> Algebra:
    """The language's operations on conditions, integers and unions of words."""
    return Algebra(
        constant=lambda value: value,
        negate=terms.not_,
        all=terms.all_,
        any=terms.any_,
        number=terms.count,
        at_least=terms.reaches,
        same_word=partial(operators.equal, m),
        choose=terms.choose,
        max=terms.greater,
        add=terms.add,
        minus=terms.negate,
    )
