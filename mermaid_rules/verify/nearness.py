"""How near a term is to being true: the branch distance that guides a search by play."""

import operator
from typing import Any, Final

from mermaid_rules.language.evaluate import Algebra


def gaps(truth: Any) -> tuple[int, int]:
    """How far a truth value is from being true, and from being false. One of the two is 0."""
    return truth if isinstance(truth, tuple) else (0, 1) if truth else (1, 0)


def _negate(truth: Any) -> tuple[int, int]:
    return gaps(truth)[::-1]


def _all(truths: list[Any]) -> tuple[int, int]:
    to_true, to_false = zip(*map(gaps, truths), strict=True)
    return sum(to_true), min(to_false)


NEARNESS: Final = Algebra(
    constant=lambda value: value,
    negate=_negate,
    all=_all,
    any=lambda truths: _negate(_all([_negate(truth) for truth in truths])),
    number=lambda truth: int(not gaps(truth)[0]),
    at_least=lambda a, b: (max(0, b - a), max(0, a - b + 1)),
    same_word=operator.eq,
    choose=lambda truth, yes, no: no if gaps(truth)[0] else yes,
    max=max,
)
