"""What a record says, legal or not, as plain values."""

from attrs import frozen

from mermaid_rules.core.state import Action, Seat, letter
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island import actions
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.notation import action_text, place_text
from mermaid_rules.island.pieces import DOCK, SPEC, Card, Character, Tide, Treasure


@frozen
class Play:
    """One seat's move in a round. `str(play)` is the move as a record has it."""

    card: Card | None
    """The card committed, or `None` for a pass."""
    details: tuple[Action, ...] = ()
    """The picks written for the card's resolution, in order. Forced ones may be missing."""
    shares: tuple[tuple[Seat, Card], ...] = ()
    """Each card that a neighbour takes back during a rest."""

    def __str__(self) -> str:
        return self.written("en")

    @property
    def text(self) -> Text:
        """The move in both languages."""
        return Text(self.written("en"), self.written("zh"))

    def written(self, language: Language) -> str:
        """The move as a record in this language has it."""
        verb = SPEC.called("card", self.card) if self.card else SPEC.name("word", "pass")
        words = [verb[language], *(self.words(detail, language) for detail in self.details)]
        cards = [(taker, SPEC.called("card", card)[language]) for taker, card in self.shares]
        shares = (
            " ".join([letter(seat), *(card for taker, card in cards if taker == seat)])
            for seat in dict(self.shares)
        )
        return " ".join([*words, COMMA[language].join(shares)]).rstrip()

    def words(self, detail: Action, language: Language = "en") -> str:
        """One of the details, as it is written after the card."""
        match detail:
            case actions.Move(place, via_dock):
                return " ".join(place_text(at)[language] for at in [*[DOCK] * via_dock, place])
            case actions.Jump(target):
                return letter(target)
            case actions.Give(card):
                return f"{SPEC.name('word', 'take')[language]} {card}"
            case actions.Take(card) if self.card == "gather":
                return str(card)
        return str(detail) if language == "en" else action_text(detail).zh


@frozen
class Round:
    """One round, with a play for each seat."""

    tide: Tide
    plays: tuple[Play, ...]
    refill: tuple[int, ...] | None = None
    """The reserve cards placed, lowest row first, or `None` if the record does not say."""
    lost: FrozenDict[Seat, tuple[Treasure, ...]] = FrozenDict()
    """The cards lost in a wash, for the seats of which the record says so."""


@frozen
class Record:
    """A whole record."""

    edition: Edition
    players: tuple[Character, ...]
    treasure: tuple[tuple[int, ...], ...]
    """The cards dealt, by row and then by column."""
    monsters: tuple[actions.Lurk, ...]
    rounds: tuple[Round, ...]
