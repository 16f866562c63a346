"""A match under the default encoding. It keeps each step's state and events, to be recalled."""

from collections.abc import Iterator
from random import Random
from typing import Any, Final, Self

from attrs import field, frozen

from mermaid_rules.adapters.encoding.default.sight import heard
from mermaid_rules.adapters.encoding.match import BaseMatch
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Action, Seat, letter
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import evolve

_TRIES: Final = 100_000
"""The steps that a search for another history may try."""
_NO_GUESS: Final = Text(
    "{game}: to draw the secrets of a start afresh, the definition needs a `guess`",
    "{game}：要重新抽取起始局面中的隐藏信息，游戏定义须提供 `guess`",
)
_NOT_FOUND: Final = Text(
    "{game}: no history that fits what {who} has seen was found in {n} tries",
    "{game}：尝试 {n} 次仍未找到与 {who} 所见相符的历史",
)


@frozen
class Frame:
    """A state, with the events of the step that led to it."""

    state: Any
    events: tuple[Event, ...] = ()
    memo: dict[object, Any] = field(factory=dict, eq=False, init=False)
    """What observers have made of it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Frame, (self.state, self.events)


@frozen(slots=False)
class DefaultMatch(BaseMatch):
    """`frames` has the origin, and then an entry for each step."""

    frames: tuple[Frame, ...] = ()

    @classmethod
    def begin(cls, encoding: Any, origin: Any = None) -> Self:
        match = super().begin(encoding, origin)
        return evolve(match, frames=(Frame(match.origin),))

    def _after(self, action: Action) -> dict[str, Any]:
        frame = Frame(*self.state.step(action))
        return {"state": frame.state, "frames": (*self.frames, frame)}

    def resample(self, seat: Seat, rng: Random) -> tuple[Self, list[int]]:
        """A depth-first search, in random order, of the steps that `seat` did not see.

        It is led by what the seat saw alone, so the true secrets are no likelier than any others.
        """
        seen = [(frame.state.view(seat), heard(frame.events, seat)) for frame in self.frames]
        path: list[tuple[Any, int]] = []
        branches, dead = [self._origins(seen[0][0], rng)], set[tuple[int, Any]]()
        for _ in range(_TRIES):
            if (tried := next(branches[-1], None)) is None:
                if not path:
                    break
                branches.pop()
                dead.add((len(path) - 1, path.pop()[0]))
                continue
            state, events, id = tried
            view, told = seen[len(path)]
            if heard(events, seat) != told or state.view(seat) != view:
                continue
            if dead and (len(path), state) in dead:
                continue
            path.append((state, id))
            if len(path) == len(seen):
                return self.begin(self.encoding, path[0][0]), [id for _, id in path[1:]]
            played: Any = seen[len(path)][1][0]
            branches.append(self._steps(state, played.action, rng))
        raise BadInput(_NOT_FOUND.format(game=self.origin.game, who=letter(seat), n=_TRIES))

    def _origins(self, view: Any, rng: Random) -> Iterator[tuple[Any, tuple[Event, ...], int]]:
        game, encoding = definition_of(self.origin.game), self.encoding
        if self.origin == encoding.start or not encoding.has_secrets(game):
            yield self.origin, (), 0
            return
        while (state := game.guess(view, rng)) is not None:
            yield state, (), 0
        raise BadInput(_NO_GUESS.format(game=game.name))

    def _steps(
        self, state: Any, known: Action | None, rng: Random
    ) -> Iterator[tuple[Any, tuple[Event, ...], int]]:
        """Where the known action leads; or each option, in an order drawn by their odds."""
        odds = dict(state.chances()) or dict.fromkeys(state.legal_actions(), 1)
        options = [action for action in odds if known is None or action == known]
        for action in sorted(options, key=lambda each: rng.expovariate(odds[each])):
            after, events = state.step(action)
            yield after, events, self.encoding.id_of(action, state.actor is CHANCE)
