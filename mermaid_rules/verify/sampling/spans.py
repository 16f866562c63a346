"""The least and the most that a number of the claim language can be, to judge by its form."""

from mermaid_rules.language.terms import Term
from mermaid_rules.verify.sampling.intervals import ANY, Span


def span_of(term: Term, players: int) -> Span:
    """Limits that hold in every game. A game's own names have none."""
    match term.operation:
        case "constant":
            return Span(int(term.label), int(term.label))
        case "number":
            return Span(0, 1)
        case "count":
            return Span(least=0)
        case "negate":
            least, most = span_of(term.parts[0], players)
            return Span(-most, -least)
        case "add":
            left, right = (span_of(part, players) for part in term.parts)
            return Span(left.least + right.least, left.most + right.most)
        case "sum" | "max":
            least, most = span_of(term.parts[1], players)
            times = players if term.operation == "sum" else 1
            return Span(min(least, 0) * times, max(most, 0) * times)
    return ANY
