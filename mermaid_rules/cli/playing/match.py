"""A game in progress between people and bots, which can be taken back."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import cast

from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Action, Seat, State
from mermaid_rules.verify.policies.playout import Memories, begin, draw, notice
from mermaid_rules.verify.policies.policy import Bot, Policy


class Match:
    """People sit at the first `humans` seats, and bots at the rest."""

    def __init__(
        self,
        start: State,
        actions: Iterable[Action],
        humans: int,
        seed: int,
        bots: Sequence[Policy] = (),
    ) -> None:
        """`bots` has a policy for each seat that is no person's. By default each is `bot`."""
        self.start, self.humans, self.seed = start, humans, seed
        self.definition = definition_of(start.game)
        self._steps: list[tuple[Action, State, tuple[Event, ...]]] = []
        bots = bots or [Bot(start.game)] * (len(start.scores()) - humans)
        self._policies = (*[None] * humans, *bots)
        self._memories: list[Memories] = [begin(self._policies, start)]
        for action in actions:
            self.apply(action)

    @property
    def state(self) -> State:
        return self._steps[-1][1] if self._steps else self.start

    @property
    def actions(self) -> list[Action]:
        return [action for action, _, _ in self._steps]

    def events(self, since: int) -> list[Event]:
        """All that has happened after so many actions."""
        return [event for _, _, events in self._steps[since:] for event in events]

    def apply(self, action: Action) -> None:
        state, events = self.state.step(action)
        memories = notice(self._policies, self._memories[-1], state, events)
        self._steps.append((action, state, events))
        self._memories.append(memories)

    def chooser(self, state: State) -> Seat | None:
        """The person who has a real choice in a state, if anyone has."""
        actor = state.actor
        asked = isinstance(actor, int) and actor < self.humans and len(state.legal_actions()) > 1
        return cast(Seat, actor) if asked else None

    def advance(self) -> None:
        """Take a step that needs nobody. Its number seeds its luck, so undo rerolls nothing."""
        state, rng = self.state, Random(f"{self.seed}/{len(self._steps)}")
        if state.actor is CHANCE:
            self.apply(draw(state, rng))
        elif len(state.legal_actions()) == 1:
            self.apply(state.legal_actions()[0])
        else:
            seat = cast(Seat, state.actor)
            policy = cast(Policy, self._policies[seat])
            self.apply(policy.choose(state.view(seat), rng, self._memories[-1][seat]))

    def undo(self) -> bool:
        """Go back to the last choice that a person made, if there is one."""
        before = [self.start, *(state for _, state, _ in self._steps)][:-1]
        for index in reversed(range(len(before))):
            if self.chooser(before[index]) is not None:
                del self._steps[index:], self._memories[index + 1 :]
                return True
        return False
