"""Puts a tie-break's entry in a rulebook's words, such as "fewest treasure cards carried"."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from mermaid_rules.core.text import Text
from mermaid_rules.core.wording import closed_up
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import SEAT_NUMBER, Measure, Vocabulary

_MOST: Final = Text("most {what}", "{what}最多"), Text("fewest {what}", "{what}最少")
_HIGHEST: Final = Text("highest {what}", "{what} 最大"), Text("lowest {what}", "{what} 最小")
_SEAT: Final = Text("the latest seat", "座位最靠后"), Text("the earliest seat", "座位最靠前")
_BEING: Final = Text("being {what}", "身为 {what}"), Text("not being {what}", "不是 {what}")
_SITTING: Final = (
    Text("sitting in seat {what}", "坐在 {what} 位"),
    Text("not sitting in seat {what}", "不坐在 {what} 位"),
)
_HAVING: Final = Text("having {what}", "{what} 成立"), Text("not having {what}", "{what} 不成立")
_REACHING: Final = (
    Text("having {n} or more {what}", "{what}不少于 {n}"),
    Text("having fewer than {n} {what}", "{what}少于 {n}"),
)
_ANY: Final = Text("having any {what}", "有{what}"), Text("having no {what}", "没有{what}")


class Phrase(NamedTuple):
    """An entry in words, and how its value gives the figure that those words speak of."""

    words: Text
    sign: int = 0
    """0 if they speak of no figure, as with a seat or a condition."""
    offset: int = 0

    def figure(self, value: int) -> int:
        return self.sign * (value - self.offset)


def phrase(term: Term, vocabulary: Vocabulary, text: Text) -> Phrase:
    """Words for a sum of a player's own numbers, a seat or a plain condition; else the `text`."""
    parts = list(_summands(term, 1))
    offset = sum(sign * int(part.label) for sign, part in parts if part.operation == "constant")
    parts = [(sign, part) for sign, part in parts if part.operation != "constant"]
    (sign, first), *others = parts
    if not others and (words := _alone(first, sign < 0, vocabulary)):
        return Phrase(closed_up(words))
    measures = [found for _, part in parts if (found := _measure(part, vocabulary))]
    if len(measures) < len(parts):
        return verbatim(text)
    is_least = all(sign < 0 for sign, _ in parts)
    sign = -1 if is_least else 1
    if not others and measures[0].ends:
        return Phrase(measures[0].ends[is_least], sign, offset)
    signed = [(own * sign, measure.what) for (own, _), measure in zip(parts, measures, strict=True)]
    added = Text(" plus ", " 加 ").join(what for own, what in signed if own > 0)
    what = Text(" minus ", " 减 ").join([added, *(what for own, what in signed if own < 0)])
    forms = _MOST if all(measure.is_count for measure in measures) else _HIGHEST
    return Phrase(closed_up(forms[is_least].format(what=what)), sign, offset)


def verbatim(text: Text | str) -> Phrase:
    """An entry for which there are no words but its own."""
    return Phrase(Text("highest value of {it}", "{it} 的值最大").format(it=text), 1)


def _summands(term: Term, sign: int) -> Iterator[tuple[int, Term]]:
    if term.operation in ("add", "negate"):
        for part in term.parts:
            yield from _summands(part, sign if term.operation == "add" else -sign)
    else:
        yield sign, term


def _own(term: Term) -> str | None:
    """The field of the player's own that a term is, if it is one."""
    return str(term.label) if term.operation == "field" and term.parts[0].label == BARE else None


def _measure(term: Term, vocabulary: Vocabulary) -> Measure | None:
    """A name with no measure of its own, such as an author's, goes by its spelling."""
    if (name := _own(term)) is None or name == SEAT_NUMBER:
        return None
    field, spaced = vocabulary.fields[name], name.replace("_", " ")
    return field.measure or Measure(Text(spaced, (*field.called, spaced)[0]), False)


def _alone(term: Term, is_negated: bool, vocabulary: Vocabulary) -> Text | None:
    """Words for a seat or a condition that is the whole entry."""
    if _own(term) == SEAT_NUMBER:
        return _SEAT[is_negated]
    return _condition(term.parts[0], is_negated, vocabulary) if term.operation == "number" else None


def _condition(term: Term, is_negated: bool, vocabulary: Vocabulary) -> Text | None:
    match term.operation, term.parts:
        case "not" | "and" | "or", [only]:
            return _condition(only, is_negated != (term.operation == "not"), vocabulary)
        case "field", _ if measure := _measure(term, vocabulary):
            having = _HAVING[is_negated].format(what=measure.what)
            return measure.ends[is_negated] if measure.ends else having
        case "same_word", [own, Term(operation="constant", label=word)] if name := _own(own):
            shown = vocabulary.fields[name].type.shown.get(str(word), word)
            return (_SITTING if name == "seat" else _BEING)[is_negated].format(what=shown)
        case "at_least", [own, Term(operation="constant", label=int(n))]:
            return _reaching(own, n, is_negated, vocabulary)
        case "at_least", [Term(operation="constant", label=int(n)), own]:
            return _reaching(own, n + 1, not is_negated, vocabulary)
        case "and", [
            Term(operation="at_least", parts=[own, Term(operation="constant", label=int(n)) as it]),
            Term(operation="at_least", parts=reverse),
        ] if reverse == (it, own) and n == 0:
            return _reaching(own, 1, not is_negated, vocabulary)  # No count is below 0.
    return None


def _reaching(term: Term, n: int, is_negated: bool, vocabulary: Vocabulary) -> Text | None:
    measure = _measure(term, vocabulary)
    if measure and measure.presence:
        return measure.presence[is_negated] if n == 1 else None
    if not (measure and measure.is_count):
        return None
    return (_ANY if n == 1 else _REACHING)[is_negated].format(n=n, what=measure.what)
