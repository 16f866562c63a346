"""What a claim can still see of a game so far, for a method that starts from its position."""

from collections.abc import Iterable
from typing import Any

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import CONCRETE, Bindings, Memory, advance, evaluate
from mermaid_rules.language.now import Now
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame, Vocabulary
from mermaid_rules.verify.moments import Values, rounds_of


class Past:
    """The rounds that a game has finished, and as much of the next as it has played.

    Set-up counts as part of round 1, so a set-up alone is in the middle of a round.
    """

    def __init__(
        self, vocabulary: Vocabulary, closing: tuple[type[Event], ...], game: Game[Any]
    ) -> None:
        steps, done = list(game.steps()), 0
        self.game, self._frames = game, list[Frame]()
        self.values: Values | None = None
        """Those at the last round's end, on which a name such as `p.washed` builds."""
        self.before = game.start
        """The state at the next round's start."""
        for actions, now in rounds_of(closing, game.start, steps):
            self.values = Values(vocabulary, now, len(game.start.scores()), self.values)
            self._frames.append(self.values.frame)
            self.before, done = now.state, actions
        self.rounds = len(self._frames)
        self.is_midway = done < len(steps)
        """Whether the next round has begun."""
        self.events = tuple(event for _, _, told in steps[done:] for event in told)
        """What it has told so far."""

    def shows(self, target: Term) -> bool:
        """Whether a target was true at the end of some round."""
        return any(evaluate(target, self._frames, CONCRETE))

    def memory(self, term: Term, bindings: Bindings = ()) -> Memory:
        """The value of each `ever` and `count` of a term, at the last round's end."""
        memory: Memory = {}
        for frame in self._frames:
            _, memory = advance(term, frame, memory, CONCRETE, bindings)
        return memory

    def now(self, state: Any, events: Iterable[Event]) -> Now[Any]:
        """The end of the next round, if that goes on to tell these events and leave this state."""
        return Now(self.rounds + 1, self.before, state, [*self.events, *events])

    def followed_by(self, actions: Iterable[Action]) -> Game[Any]:
        """The whole game, with more actions. Raises `IllegalAction` if one of them is illegal."""
        return Game(self.game.start, (*self.game.actions, *actions))
