"""The values of a vocabulary at each round's end. One definition serves a game and a circuit."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from mermaid_rules.core.events import Event, closes
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.define.mistakes import call_blaming
from mermaid_rules.game import Game
from mermaid_rules.language.now import Now, has_fired
from mermaid_rules.language.vocabulary import Frame, Name, Vocabulary

S = TypeVar("S", bound=State)


class Moment(NamedTuple):
    """The end of a round in a game: how many actions led to it, and the vocabulary's values."""

    actions: int
    frame: Frame


def ends_round(state: State, events: Sequence[Event], closing: tuple[type[Event], ...]) -> bool:
    """Whether the step that told these events and led to this state is the last of its round."""
    return closes(events, closing) or not state.legal_actions()


class Values:
    """A vocabulary's values at one round's end. Each is worked out once, when it is asked for."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        now: Any,
        players: int,
        earlier: "Values | None" = None,
        apply: Callable[..., Any] = call_blaming,
    ) -> None:
        """`apply` calls a function: as Python does, or on symbolic values."""
        self._vocabulary, self._now, self._earlier, self._apply = vocabulary, now, earlier, apply
        self._known: dict[tuple[object, ...], Any] = {}
        self._players = players

    @staticmethod
    def recalled(vocabulary: Vocabulary, known: Mapping[tuple[object, ...], Any]) -> "Values":
        """To serve as `earlier`: the values that are `known`, by `(name,)` or `(name, seat)`."""
        values = Values(vocabulary, None, 0)
        values._known.update(known)
        return values

    @property
    def frame(self) -> Frame:
        return Frame(self._name, self._field, self._fired, self._players)

    def _name(self, name: str) -> Any:
        return self._value(self._vocabulary.names[name], name)

    def _field(self, seat: Seat, name: str) -> Any:
        return self._value(self._vocabulary.fields[name], name, seat)

    def _fired(self, rule: str, seat: Seat | None) -> Any:
        if (key := ("fired", rule, seat)) not in self._known:
            fired = self._vocabulary.fired or has_fired
            self._known[key] = self._apply(fired, self._now, rule, seat)
        return self._known[key]

    def _value(self, entry: Name, name: str, *seat: Seat) -> Any:
        if (key := (name, *seat)) not in self._known:
            past = []
            if entry.start is not None:
                past = [self._earlier._value(entry, name, *seat) if self._earlier else entry.start]
            self._known[key] = self._apply(entry.read, self._now, *seat, *past)
        return self._known[key]


def rounds_of(
    closing: tuple[type[Event], ...], start: S, steps: Iterable[tuple[Action, S, Sequence[Event]]]
) -> Iterator[tuple[int, Now[S]]]:
    """Each round's end, after so many steps: each step that tells a closing event, and the last.

    A game in which nobody can ever act has one round, of no steps.
    """
    before, number, latest = start, 1, list[Event]()
    if not start.legal_actions():
        yield 0, Now(1, start, start, ())
    for actions, (_, state, events) in enumerate(steps, 1):
        latest += events
        if ends_round(state, events, closing):
            yield actions, Now(number, before, state, latest)
            before, number, latest = state, number + 1, []


def moments(
    vocabulary: Vocabulary, closing: tuple[type[Event], ...], game: Game[Any]
) -> Iterator[Moment]:
    """The vocabulary's values at the end of each round of a game."""
    values, players = None, len(game.start.scores())
    for actions, now in rounds_of(closing, game.start, game.steps()):
        values = Values(vocabulary, now, players, values)
        yield Moment(actions, values.frame)
