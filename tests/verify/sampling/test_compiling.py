"""A compiled term means what the evaluator says, and keeps within its span."""

from random import Random
from typing import get_args

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.language.evaluate import CONCRETE, evaluate
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Operation
from mermaid_rules.verify import claim, shipped_claims
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.moments import Values
from mermaid_rules.verify.policies.policy import Uniform
from mermaid_rules.verify.sampling.compiling import Program
from mermaid_rules.verify.sampling.samples import Sample
from mermaid_rules.verify.sampling.spans import span_of

ISLAND, SHIP = "mermaid-island", "abandon-ship"
NUMBERS = [
    "max(-q.score - 1 for q in players if q != p and q.column > 0)",
    "min(count(q.column > p.column) for q in players if q != p)",
    "count(ever(p.carried > 0) and not ever(count(p.column == 0) > 2))",
    "sum(any(r.score > q.score for r in players) for q in players) - 4",
    "sum(7 for q in players if round > 3 and ever(q.played == 'rest'))",
    "max(-3 for q in players if q.washed or fired('action.gather', q)) + p.reached",
    "sum(count(fired('flood.wash')) for q in players if q == p)",
]


def frames_of(game, rounds):
    vocabulary, values = backend_of(game).vocabulary, None
    return [(values := Values(vocabulary, now, 3, values)).frame for now in rounds]


def compare(game, terms, games):
    """A reader is skipped at random, as a claim skips it once its answer is known."""
    program, rng, seen = Program(backend_of(game).vocabulary, 3), Random(0), set()
    cases = [(term, ((BARE, seat),)) for term in terms for seat in (0, 2)]
    readers = [program.reader(*case) for case in cases]
    for number in range(games):
        _, rounds = Sample(definition_of(game).standard(), (Uniform(),) * 3, 1, 0).rounds(number)
        frames = frames_of(game, rounds)
        expected = [list(evaluate(term, frames, CONCRETE, bound)) for term, bound in cases]
        program.restart()
        for at, now in enumerate(rounds):
            program.advance(now)
            for (term, _), reader, values in zip(cases, readers, expected, strict=True):
                if rng.random() < 0.6:
                    assert reader(now) == values[at]
                    seen.add((term, values[at]))
    return seen


def test_every_operation_means_the_same_and_keeps_within_its_span():
    terms = [claim(average=text).term for text in NUMBERS]
    valued = set(get_args(Operation)) - {"pending"}  # It stands for a name yet to be looked up.
    assert {part.operation for term in terms for part in term.walk()} == valued
    seen = compare(ISLAND, terms, 8)
    assert all(len({value for each, value in seen if each is term}) > 1 for term in terms)
    for term, value in seen:
        assert span_of(term, 3).least <= value <= span_of(term, 3).most
    assert [span_of(term, 3) for term in terms[3:5]] == [(-4, -1), (0, 21)]


@pytest.mark.slow
@pytest.mark.parametrize("game", [ISLAND, SHIP])
def test_the_ledger_s_terms_mean_the_same(game):
    terms = [each.showing() for each in shipped_claims(game) if each.kind in ("always", "possible")]
    assert {value for _, value in compare(game, terms, 2)} == {False, True}
