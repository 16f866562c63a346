"""Finds in a term the comparisons that its author wrote, and writes it as a formula again."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Final

from mermaid_rules.core.text import Text
from mermaid_rules.language.chinese import in_chinese
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Vocabulary

_OR, _AND, _NOT, _COMPARISON, _SUM, _SIGN, _ATOM = range(7)
"""How tightly each operation binds."""
_WITH_VARIABLE: Final = ("player", "any", "sum", "max")
_MIRRORED: Final = {">=": "<=", "<": ">"}


def bare(term: Term) -> Term:
    """A term without the `and`s and `or`s of one part that the parser puts round it."""
    while term.operation in ("and", "or") and len(term.parts) == 1:
        term = term.parts[0]
    return term


def equation(term: Term) -> tuple[Term, Term] | None:
    """The two sides, if the term is `a == b`."""
    match term.operation, term.parts:
        case "same_word" | "same_player", [left, right]:
            return left, right
        case "and", [Term("at_least", [left, right]), Term("at_least", reverse)]:
            return (left, right) if reverse == (right, left) else None
        case "or", [Term("and", [left, right]), Term("and", [Term("not", [a]), Term("not", [b])])]:
            return (left, right) if (a, b) == (left, right) else None
    return None


def membership(term: Term) -> tuple[Term, list[Term]] | None:
    """The left side and the items, if the term is `a in (b, c)`."""
    pairs = [pair for part in term.parts if (pair := equation(part))]
    if term.operation != "or" or len(pairs) < len(term.parts):
        return None
    left = pairs[0][0]
    return (left, [b for _, b in pairs]) if all(a is left for a, _ in pairs) else None


def is_comparison(term: Term) -> bool:
    """Whether its author wrote the term as one comparison, whatever it is made of."""
    return term.operation == "at_least" or bool(equation(term) or membership(term))


def formula(term: Term) -> str:
    """An expression that means the term."""
    return _written(term, _OR)


def translated(term: Term, pieces: Iterable[str], vocabulary: Vocabulary) -> list[Text]:
    """Pieces of a term's formula in both languages. Chinese has only `p`, `q` and `r`."""
    variables = {str(part.label) for part in term.walk() if part.operation in _WITH_VARIABLE}
    spare = [letter for letter in "qr" if letter not in variables]
    aliases = dict(zip(sorted(variables - {*"pqr"}), spare, strict=False))
    return [Text(piece, in_chinese(_renamed(piece, aliases), vocabulary)) for piece in pieces]


def _renamed(expression: str, names: Mapping[str, str]) -> str:
    return re.sub(r'"[^"]*"|\.?\w+', lambda word: names.get(word[0], word[0]), expression)


def _written(term: Term, least: int) -> str:
    text, binds = _form(bare(term))
    return text if binds >= least else f"({text})"


def _form(term: Term) -> tuple[str, int]:
    if is_comparison(term):
        return _compared(term, True), _COMPARISON
    label, parts = term.label, [bare(part) for part in term.parts]
    match term.operation, parts:
        case "constant", _:
            is_word = isinstance(label, str)
            return json.dumps(label, ensure_ascii=False) if is_word else str(label), _ATOM
        case "field", [player]:
            return f"{player.label}.{label}", _ATOM
        case "fired", _:
            return f"fired({', '.join([json.dumps(label), *map(formula, parts)])})", _ATOM
        case "not", [Term("any", [condition, Term("not", [body])], variable)]:
            return f"all({_loop(body, variable, condition)})", _ATOM
        case "not", [inner] if is_comparison(inner):
            return _compared(inner, False), _COMPARISON
        case "not", [inner]:
            return f"not {_written(inner, _NOT)}", _NOT
        case "and" | "or", _:
            binds = _AND if term.operation == "and" else _OR
            return f" {term.operation} ".join(_written(part, _NOT) for part in parts), binds
        case "number", [inner]:
            return _form(inner)
        case "negate", [Term("max", [condition, Term("negate", [body])], variable)]:
            return f"min({_loop(body, variable, condition)})", _ATOM
        case "negate", [inner]:
            return f"-{_written(inner, _SIGN)}", _SIGN
        case "add", [left, Term("negate", [right])]:
            return f"{_written(left, _SUM)} - {_written(right, _SIGN)}", _SUM
        case "add", [left, right]:
            return f"{_written(left, _SUM)} + {_written(right, _SIGN)}", _SUM
        case "ever" | "count", [inner]:
            return f"{term.operation}({formula(inner)})", _ATOM
        case "any" | "sum" | "max", [condition, body]:
            return f"{term.operation}({_loop(body, label, condition)})", _ATOM
    return str(label), _ATOM


def _compared(term: Term, holds: bool) -> str:
    if sides := equation(term):
        (left, right), sign = sides, "==" if holds else "!="
    elif among := membership(term):
        items = ", ".join(map(formula, among[1]))
        return f"{_written(among[0], _SUM)} {'in' if holds else 'not in'} ({items})"
    else:
        (left, right), sign = term.parts, ">=" if holds else "<"
        if left.operation == "constant":
            left, right, sign = right, left, _MIRRORED[sign]
    return f"{_written(left, _SUM)} {sign} {_written(right, _SUM)}"


def _loop(body: Term, variable: object, condition: Term) -> str:
    conditions = [part for part in condition.conjuncts() if part.label is not True]
    tests = "".join(f" if {formula(part)}" for part in conditions)
    return f"{formula(body)} for {variable} in players{tests}"
