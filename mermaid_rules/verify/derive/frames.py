"""The claim language on terms: its operations, and a vocabulary's values in derived rounds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mermaid_rules.verify.derive import calls, operators, terms
from mermaid_rules.verify.derive.agenda import Round
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.values import Value, record
from mermaid_rules.verify.language.evaluate import Algebra
from mermaid_rules.verify.language.vocabulary import Vocabulary
from mermaid_rules.verify.moments import Now, Values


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


def values(
    vocabulary: Vocabulary, now: Round, number: Value, players: int, earlier: Values | None = None
) -> Values:
    """A vocabulary's values at the end of a round."""
    fields = {"number": number, "before": now.before, "state": now.state, "events": now.events}

    def apply(function: Callable[..., Any], *args: Value) -> Value:
        found = now.machine.under(True, calls.call, now.machine, function, args)
        return False if found is NOTHING else found  # The machine has noted the error.

    return Values(vocabulary, record(Now, fields), players, earlier, apply)
