"""An entry of `tie_break`: a number about a player, which the table shows when the game ends."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, Final

from attrs import evolve, frozen

from mermaid_rules.core import values
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import Text
from mermaid_rules.language.chinese import expression_text, in_chinese
from mermaid_rules.language.evaluate import CONCRETE, Algebra, advance
from mermaid_rules.language.keywords import FUNCTIONS
from mermaid_rules.language.now import Now, round_number
from mermaid_rules.language.parser import BARE, parse
from mermaid_rules.language.phrases import Phrase, phrase
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import (
    NUMBER,
    SEAT_NUMBER,
    TRUTH,
    Frame,
    Name,
    Type,
    Vocabulary,
)

_HISTORY: Final = Text(
    "{name} needs the game's history, and a tie-break may use only what the table shows at the end",
    "{name} 要用到对局的经过，而平局判定只能用终局时桌面上看得到的东西",
)
_CIRCULAR: Final = Text(
    "{name} depends on who wins, so it cannot decide who does",
    "{name} 取决于谁获胜，不能再用来判定谁获胜",
)
_SAME_FOR_ALL: Final = Text(
    '{entry} is the same for every player; say something about p, such as "{example}"',
    '{entry} 对每位玩家都一样；请写与“玩家”有关的数，如 "{example}"',
)


@frozen(eq=False, slots=False)
class Criterion:
    """A checked entry. Of the players who tie, those for whom it is greatest stay ahead."""

    text: str
    term: Term
    vocabulary: Vocabulary
    apply: Callable[..., Any]
    """Calls a name's reader."""

    @cached_property
    def phrase(self) -> Phrase:
        """How it is put to players."""
        return phrase(self.term, self.vocabulary, self.written)

    @cached_property
    def written(self) -> Text:
        """The entry as it was written, and in Chinese."""
        return Text(self.text, in_chinese(self.text, self.vocabulary))

    @property
    def words(self) -> Text:
        """Who wins by it, as in "most certificates"."""
        return self.phrase.words

    @property
    def fields(self) -> frozenset[str]:
        """The players' fields that it reads."""
        used = (term.label for term in self.term.walk() if term.operation == "field")
        return frozenset("seat" if name == SEAT_NUMBER else str(name) for name in used)

    @property
    def idle_fields(self) -> list[Text]:
        """Those of them that are always 0 by then, as they are written."""
        measures = {name: self.vocabulary.fields[name].measure for name in sorted(self.fields)}
        idle = (name for name, measure in measures.items() if measure and measure.ends_at_zero)
        return [expression_text(f"{BARE}.{name}", self.vocabulary) for name in idle]

    def value(self, state: Any, seat: Seat, players: int) -> int:
        """Its value for a player, if the game ends with the table as it is."""
        end = values.evolve(state, agenda=(), _options=())
        now = Now(0, end, end, ())
        return int(self.evaluate(now, players, seat, CONCRETE, self.apply))

    def evaluate(
        self, now: Any, players: int, seat: Seat, algebra: Algebra, apply: Callable[..., Any]
    ) -> Any:
        """Its value in one game, or in all games at once."""
        names, fields = self.vocabulary.names, self.vocabulary.fields

        def field(whose: Seat, name: str) -> Any:
            return whose if name == SEAT_NUMBER else apply(fields[name].read, now, whose)

        frame = Frame.of_names({})._replace(
            name=lambda name: apply(names[name].read, now), field=field, players=players
        )
        return advance(self.term, frame, {}, algebra, ((BARE, seat),))[0]


def parse_criterion(text: str, vocabulary: Vocabulary, apply: Callable[..., Any]) -> Criterion:
    """Raises `BadInput` unless the text can break a tie.

    Where a number is wanted, a condition counts as 1 or 0, and a seat as its place from A.
    """
    vocabulary = evolve(vocabulary, as_number=partial(_as_number, vocabulary.fields["seat"].type))
    term = parse(text, vocabulary, NUMBER)
    for part in term.walk():
        if part.operation in ("ever", "count", "fired"):
            call = Text(f"{part.operation}(...)", f"{FUNCTIONS[part.operation]}(...)")
            raise BadInput(_HISTORY.format(name=call))
        if part.operation == "name":
            _check(str(part.label), vocabulary.names[str(part.label)], vocabulary)
        elif part.operation == "field" and part.label != SEAT_NUMBER:
            _check(f"{BARE}.{part.label}", vocabulary.fields[str(part.label)], vocabulary)
    if not term.mentions(BARE):
        example = expression_text(_example(vocabulary.fields), vocabulary)
        raise BadInput(_SAME_FOR_ALL.format(entry=quoted(text), example=example))
    return Criterion(text, term, vocabulary, apply)


def _as_number(seats: Type, term: Term, kind: Type) -> Term | None:
    if kind is TRUTH:
        return Term("number", (term,))
    return Term("field", term.parts, SEAT_NUMBER) if kind is seats else None


def _check(written: str, name: Name, vocabulary: Vocabulary) -> None:
    if name.reads_winners:
        raise BadInput(_CIRCULAR.format(name=expression_text(written, vocabulary)))
    if name.needs or name.start is not None or name.read is round_number:
        raise BadInput(_HISTORY.format(name=expression_text(written, vocabulary)))


def _example(fields: Mapping[str, Name]) -> str:
    counted = [key for key, name in fields.items() if name.type is NUMBER and name.measure]
    return f"{BARE}.{counted[-1]}" if counted[1:] else f"-{BARE}.seat"
