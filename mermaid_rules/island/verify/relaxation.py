"""Questions about points are slow. Most can be settled by an easier one that leaves points out."""

from typing import Final

from attrs import evolve

from mermaid_rules.language.terms import ALWAYS, Term

_COSTLY: Final = ("score", "carried_points", "best_unloaded")
"""The fields that bring every card's value into a question, and make it many times slower."""


def is_costly(term: Term) -> bool:
    """Whether a term speaks of points. To ask only whether anything was `gained` does not."""
    if term.operation == "at_least" and any(part.label == "gained" for part in term.parts):
        return not any(part.operation == "constant" and part.label in (0, 1) for part in term.parts)
    return (term.operation == "field" and term.label in _COSTLY) or any(map(is_costly, term.parts))


def relaxed(target: Term) -> Term:
    """A target that this one implies, with no word of points; or itself, if nothing is left."""
    weaker = _weaker(target)
    return weaker if is_costly(target) and _about_players(weaker) else target


def _weaker(term: Term) -> Term:
    if term.operation in ("and", "or", "any", "ever"):  # Each is monotone in all its parts.
        return evolve(term, parts=tuple(map(_weaker, term.parts)))
    return ALWAYS if is_costly(term) else term


def _about_players(term: Term) -> bool:
    return term.operation in ("field", "fired") or any(map(_about_players, term.parts))
