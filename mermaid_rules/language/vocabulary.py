"""The names that a claim about a game may use, and their values at one moment."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, Literal, NamedTuple, NoReturn

from attrs import evolve, frozen

from mermaid_rules.core.names import narrow
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.language.terms import Term


@frozen(eq=False)
class Type:
    """A kind of value. A type with `words` is one of those names; it maps spellings to them."""

    name: Text
    words: Mapping[str, str] | None = None
    shown: Mapping[str, Text] = FrozenDict()
    """What players call each word, where that is not the word itself."""
    is_open: bool = False
    """Whether an edition may have more words."""


TRUTH: Final = Type(Text("true or false", "真假值"))
NUMBER: Final = Type(Text("number", "数"))
PLAYER: Final = Type(Text("player", "玩家"))
SEAT_NUMBER: Final = "seat number"
"""The field that stands for `p.seat` where a tie-break counts it: 0 for A."""


class Measure(NamedTuple):
    """How a rulebook speaks of a player's field when it breaks a tie."""

    what: Text
    is_count: bool = True
    """Whether one has "most" and "fewest" of it, as of cards. Then it is never below 0."""
    ends: tuple[Text, Text] | None = None
    """Better words for its being greatest, or true; and for its being least, or false."""
    presence: tuple[Text, Text] | None = None
    """Better words for its being above 0; and for its being 0."""
    ends_at_zero: bool = False
    """Whether the game's own rules leave it at 0 for everyone when the game ends."""


@frozen
class Name:
    """One name of a vocabulary."""

    type: Type
    means: Text
    read: Callable[..., Any] | None = None
    """Its value, from a `Now`, and for a player's field from the seat too.

    It serves both one game and the circuit of all, so it keeps to the subset that can be derived.
    """
    start: object = None
    """If not `None`, its value before round 1. `read` then also takes its value a round ago."""
    needs: tuple[Literal["before", "events"], ...] = ()
    """What `read` takes from a `Now` beside the state and the number. A strategy keeps no more."""
    measure: Measure | None = None
    reads_winners: bool = False
    called: tuple[str, ...] = ()
    """Its names in Chinese. The first is the one that is printed."""


@frozen(eq=False)
class Vocabulary:
    """What an expression may speak of. With no `fields`, it may not speak of players."""

    names: Mapping[str, Name]
    fields: Mapping[str, Name]
    """What follows `p.`"""
    rules: Sequence[str] = ()
    """What `fired` takes."""
    scope: Text | None = None
    """For a vocabulary that is part of a larger one: how to tell the user so."""
    fired: Callable[..., bool] | None = None
    """What `fired` means, if not just that some event names the rule."""
    as_number: Callable[[Term, Type], Term | None] | None = None
    """What a term of another type counts as where a number is wanted. By default it is refused."""
    new_rules: tuple[str, ...] = ()
    """How the ids begin of the rules that an edition may add."""
    new_numbers: re.Pattern[str] | None = None
    """The form of the names that an edition may add. They are all numbers."""
    aliases: Mapping[str, str] = FrozenDict()
    """An edition's own spellings of names and fields, each with the one that it stands for."""
    alias_like: Callable[[str], str] | None = None
    """If an edition may have aliases: a known name of the type that an unknown one would have."""
    rule_name: Callable[[str], Text] = as_text
    """What one of `rules` is called."""


def called(names: Mapping[str, Name], /, **chinese: str) -> dict[str, Name]:
    """These names, with the Chinese for each of them."""
    return {
        key: evolve(it, called=(chinese[key],)) if key in chinese else it
        for key, it in names.items()
    }


def identifier(name: str) -> str:
    """A thing's name, fit to be part of a name in an expression."""
    return re.sub(r"\W+", "_", narrow(name))


class Frame(NamedTuple):
    """A vocabulary's values at the end of one round: of one game, or of all games as a circuit."""

    name: Callable[[str], Any]
    field: Callable[[Seat, str], Any]
    fired: Callable[[str, Seat | None], Any]
    players: int

    @staticmethod
    def of_names(values: Mapping[str, object]) -> "Frame":
        """A frame for a vocabulary that has no players and no rules."""
        return Frame(values.__getitem__, _absent, _absent, 0)


def _absent(*arguments: object) -> NoReturn:
    raise LookupError(f"{arguments} is not in this vocabulary")
