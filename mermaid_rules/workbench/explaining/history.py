"""The value of any term at the end of each round of one game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mermaid_rules.core.state import Seat
from mermaid_rules.language.evaluate import CONCRETE, Bindings, evaluate
from mermaid_rules.language.now import Now
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Vocabulary
from mermaid_rules.verify.moments import Values
from mermaid_rules.workbench.explaining.formulas import bare


class History:
    """A game's rounds, as claims read them. They are counted from 0 here."""

    def __init__(
        self, vocabulary: Vocabulary, rounds: Sequence[Now[Any]], read: Sequence[Values] = ()
    ) -> None:
        """`read` has the values of the first rounds, if they are known already."""
        self.vocabulary, self.rounds = vocabulary, rounds
        self.seats = range(len(rounds[0].before.scores()))
        self._known: dict[tuple[Term, Bindings], list[Any]] = {}
        self._read = [*read]
        for now in rounds[len(read) :]:
            earlier = self._read[-1] if self._read else None
            self._read.append(Values(vocabulary, now, len(self.seats), earlier))
        self._frames = [values.frame for values in self._read]

    def values(self, term: Term, bindings: Bindings) -> list[Any]:
        """A term's value in each round."""
        if (term, bindings) not in self._known:
            self._known[term, bindings] = list(evaluate(term, self._frames, CONCRETE, bindings))
        return self._known[term, bindings]

    def ending(self, at: int, now: Now[Any]) -> "History":
        """The game that stops part of the way through a round."""
        return History(self.vocabulary, [*self.rounds[:at], now], self._read[:at])


class Point(NamedTuple):
    """A term, for some players, at the end of a round."""

    history: History
    term: Term
    bindings: Bindings
    at: int

    @property
    def value(self) -> Any:
        return self.history.values(self.term, self.bindings)[self.at]

    @property
    def so_far(self) -> list[Any]:
        """Its value in each round up to this one."""
        return self.history.values(self.term, self.bindings)[: self.at + 1]

    @property
    def now(self) -> Now[Any]:
        return self.history.rounds[self.at]

    @property
    def parts(self) -> list["Point"]:
        return [self.of(part) for part in self.term.parts]

    def of(self, term: Term) -> "Point":
        """Another term at the same point."""
        return self._replace(term=bare(term))

    def case(self, seat: Seat) -> list["Point"]:
        """The condition and the body of a loop over the players, for one of them."""
        return self._replace(bindings=(*self.bindings, (self.term.label, seat))).parts

    def cases(self) -> list[list["Point"]]:
        """Each player's case: first those of the players already spoken of."""
        spoken = [seat for _, seat in self.bindings]
        seats = sorted(self.history.seats, key=lambda seat: seat not in spoken)
        return [self.case(seat) for seat in seats]

    def players(self) -> dict[str, Seat]:
        """The seat of each variable that the term speaks of."""
        return {str(v): seat for v, seat in self.bindings if self.term.mentions(str(v))}
