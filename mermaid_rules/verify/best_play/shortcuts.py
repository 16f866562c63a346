"""What a game may do to make best play quicker. It is private, and may change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.core.ties import criterion, tie_break_of
from mermaid_rules.verify.best_play.forks import Number

if TYPE_CHECKING:
    from mermaid_rules.verify.backend import Scope
    from mermaid_rules.verify.best_play.aims import Aim
    from mermaid_rules.verify.best_play.limits import Allowance

GLIMPSE: Final = 40_000
"""The `patience` for a position that is almost surely too large: a few seconds' work."""


class Reads(NamedTuple):
    """All that a question reads of a game, in the words of its claims."""

    seat: Seat
    """Who plays best."""
    names: frozenset[str]
    fields: Mapping[str, frozenset[Seat]]
    """Each of a player's fields, with the seats for which it is read."""
    rules: frozenset[str]
    """Those that it asks `fired` about."""
    looks_back: bool
    """Whether a round's end before the last may bear on it."""
    at_random: bool = False
    """Whether the other seats pick at random, so that it matters how many options they have."""

    def seats(self, *fields: str) -> frozenset[Seat]:
        """The seats of which any of these fields is read."""
        return frozenset[Seat]().union(*[self.fields.get(name, ()) for name in fields])

    @property
    def is_ranked(self) -> bool:
        """Whether it asks who wins."""
        return bool(self.seats("wins")) or "end.winner" in self.rules

    def with_tie_break(self, scope: "Scope") -> "Reads":
        """Who wins also depends on all that the edition's tie-break reads, of every player."""
        numbers, everyone = scope.edition.numbers, frozenset(range(scope.players))
        names, fields = set(self.names), dict(self.fields)
        for entry in tie_break_of(numbers) if self.is_ranked and scope.players > 1 else ():
            found = criterion(numbers, entry)
            names |= found.term.names()
            fields |= dict.fromkeys(found.fields, everyone)
        return self._replace(names=frozenset(names), fields=fields)


class Shortcuts:
    """The defaults take none. A game's own are made for one question, and know what it reads.

    They are used only where no other seat's policy looks at its view.
    """

    def is_told(self, event: Event) -> bool:
        """Whether anything that the question reads may depend on this event."""
        return True

    def is_kept(self, state: State) -> bool:
        """Whether many ways may lead to such a state. Every cycle must pass through one."""
        return True

    def is_open(self, state: State) -> bool:
        """Whether the seat will see this state, and the next step, before it next has to pick."""
        return False

    def is_due(self, state: State) -> bool:
        """Whether a step that leads to this state may have left more to `forget`."""
        return False

    def forget(self, state: Any) -> State:
        """A state with the same future, as far as the question can tell, and no more in it."""
        return state  # type: ignore[no-any-return]

    def alternatives(self, state: Any) -> Iterable[Callable[[Any], State]] | None:
        """The deals that the seat cannot tell from this state's, if the game can list them.

        Each takes this state, or one at an earlier round's end, to what it would have been. All
        secrets must be chance's, and must have had no effect on what the question reads of events.
        Of deals that differ only in what is forgotten, one is enough.
        """
        return None

    def draws(self, state: Any) -> list[tuple[int, int, State]] | None:
        """If chance is about to draw one from each of several groups, and a player to use just one.

        Each draw's group, its odds there, and the state in which the player can use only it. Such a
        state must not be kept. All is in plain sight, and the unused draws must leave no trace.
        """
        return None

    def odds(self, state: Any) -> Sequence[tuple[Action, int]] | None:
        """If many of an open draw's outcomes come to the same: one of each kind, with its odds."""
        return None

    def narrowed(self, state: Any) -> tuple[Seat, Iterable[State]] | None:
        """If players are about to pick at the same time: one of them, and a state for each option.

        In each, that player has no other option, and all is forgotten that can be. The seat that
        plays best must come first, since it picks without knowing what the others do.
        """
        return None

    def patience(self, state: Any) -> int | None:
        """If a search from here seldom ends: the positions after which `solve` may as well stop."""
        return None

    def solves(self, state: State) -> bool:
        """Whether the game has a search of its own for this state."""
        return False

    def value(self, state: Any, history: Any, aim: "Aim", allowance: "Allowance") -> Number | None:
        """The exact value of a state that it `solves`; `None` if that is beyond the allowance."""
        raise NotImplementedError

    def release(self) -> None:
        """Give back the memory of the game's own search."""
