"""Named facts that hold in every legal game, and those of them that any game has."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, ParamSpec

from attrs import frozen

from mermaid_rules.core.errors import BrokenInvariant
from mermaid_rules.core.state import CHANCE, Question, State

P = ParamSpec("P")


@frozen
class Invariant(Generic[P]):
    """A fact about a state, or about a step. Call it to check it."""

    name: str
    says: str
    breaches: Callable[P, Iterable[str]]
    """Each way in which the fact fails, in words; nothing if it holds."""

    @property
    def is_of_steps(self) -> bool:
        """Whether it takes the state before, the action, the state after and the events.

        :meta private:
        """
        return len(inspect.signature(self.breaches).parameters) > 1

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Raise `BrokenInvariant` at the first breach."""
        for detail in self.breaches(*args, **kwargs):
            raise BrokenInvariant(self.name, detail)


def invariant(breaches: Callable[P, Iterable[str]]) -> Invariant[P]:
    """The invariant with a generator's name and docstring. The generator yields its breaches."""
    return Invariant(breaches.__name__, breaches.__doc__ or "", breaches)


@invariant
def someone_can_act(state: State) -> Iterator[str]:
    """Until the game is over there is a legal action, and none is listed twice."""
    if not state.is_over and not isinstance(state.agenda[0], Question):
        yield "the game waits for nobody"
        return
    actions = state.legal_actions()
    if state.is_over and actions:
        yield "the game is over, yet it has legal actions"
    if not state.is_over and not actions:
        yield "the game is not over, yet it has no legal action"
    if len(set(actions)) != len(actions):
        yield "a legal action is listed twice"


@invariant
def someone_can_act_or_is_stuck(state: State) -> Iterator[str]:
    """Unless the game is over or at a deadlock there is a legal action; none is listed twice."""
    if not state.is_stuck:
        yield from someone_can_act.breaches(state)


@invariant
def odds_sum_to_one(state: State) -> Iterator[str]:
    """At a chance step each legal action has a positive chance, and the chances sum to 1."""
    if state.actor is not CHANCE:
        return
    chances = state.chances()
    if (total := sum(odds for _, odds in chances)) != 1:
        yield f"the odds sum to {total}"
    for action, odds in chances:
        if odds <= 0:
            yield f"{action} is legal, but its chance is {odds}"
