"""One seeded game, played by policies."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from random import Random
from typing import Any, Final, TypeAlias, TypeVar, cast

from attrs import fields

from mermaid_rules.core.events import Event, ignore
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.core.values import cached
from mermaid_rules.game import Game
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.policy import Policy, Uniform

S = TypeVar("S", bound=State)
Step: TypeAlias = tuple[Action, S, tuple[Event, ...]]
"""An action, the state that it led to, and its events, as `Game.steps` gives them."""
Closing: TypeAlias = tuple[type[Event], ...]
"""The events that end a round."""
Seated: TypeAlias = Sequence[Policy | None]
"""Each seat's policy; `None` for a seat that someone else plays."""
Memories: TypeAlias = tuple[Hashable, ...]
"""What each seat's policy recalls; `None` for one that recalls nothing."""

MOST_SEED: Final = 2**63 - 1
_LUCKY_STREAK: Final = 1000
"""So many chance steps in a row are always allowed."""
_ODDS: Final[dict[int, tuple[object, object, Sequence[float]]]] = {}
"""Recent tickets, their options, and the cumulative odds. A die's are the same objects each time,
and to hash them would cost more than the step, so the key is the tickets' `id`."""
_MOST_ODDS: Final = 256


def stream(seed: int, *labels: object) -> Random:
    """The random numbers for one part of a run. They are the same in any worker, in any order."""
    return Random("/".join(map(str, (seed, *labels))))


def draw(state: State, rng: Random) -> Action:
    """The outcome of a chance step: what `rng.choices` picks by `state.chances()`, but sooner."""
    lottery: Any = state.agenda[0]
    options, tickets = state.legal_actions(), lottery.tickets(state)
    known = _ODDS.get(id(tickets))
    if known is None or known[1] is not options:
        if len(_ODDS) >= _MOST_ODDS:
            _ODDS.clear()
        known = _ODDS[id(tickets)] = tickets, options, _cumulative(_copies(options, tickets))
    sums = known[2]
    return options[bisect(sums, rng.random() * sums[-1], 0, len(sums) - 1)]


def _copies(options: Sequence[Action], tickets: Sequence[Action]) -> tuple[int, ...]:
    """Each option's number of tickets. Fields are far quicker to compare than actions are."""
    if len(kinds := {*map(type, tickets)}) == 1:
        contents = _contents(*kinds)
        copies = tuple(map(Counter(map(contents, tickets)).__getitem__, map(contents, options)))
        if sum(copies) == len(tickets) and all(copies):  # Unless the class has its own equality.
            return copies
    return tuple(map(Counter(tickets).__getitem__, options))


@cached
def _contents(kind: Any) -> Callable[[Action], object]:
    return attrgetter(*[field.name for field in fields(kind) if field.eq] or ["__class__"])


@cached
def _cumulative(copies: tuple[int, ...]) -> Sequence[float]:
    size = sum(copies)
    return list(accumulate([n / size for n in copies]))


def begin(policies: Seated, state: State) -> Memories:
    """The memories before a game's first step."""
    return tuple(
        policy.begin(state.view(seat)) if policy and policy.recalls else None
        for seat, policy in enumerate(policies)
    )


def notice(policies: Seated, memories: Memories, state: State, events: Sequence[Event]) -> Memories:
    """The memories after a step that led to `state`. Each seat is told only what it may know."""
    return tuple(
        policy.notice(memories[seat], state.view(seat), [event.redacted(seat) for event in events])
        if policy and policy.recalls
        else None
        for seat, policy in enumerate(policies)
    )


def recall(policies: Seated, game: Game[Any]) -> Memories:
    """The memories of policies that have watched a game from its start."""
    memories = begin(policies, game.start)
    for _, state, events in game.steps() if _any_recalls(policies) else ():
        memories = notice(policies, memories, state, events)
    return memories


def play(start: S | Origin, policies: Sequence[Policy], rng: Random, max_turns: int) -> S:
    """Play on until the game is over or stuck, or until the players have made `max_turns` picks.

    A game in which only chance acts, and never stops, is cut off too. The policies recall the
    steps of an origin's record, and its picks do not count toward `max_turns`.
    """
    end = start.game.state if isinstance(start, Origin) else start
    for step in _play(start, policies, rng, max_turns, (), _any_recalls(policies)):
        end = step[1]
    return cast(S, end)


def steps(
    start: S | Origin,
    policies: Sequence[Policy],
    rng: Random,
    max_turns: int,
    closing: Closing | None = None,
) -> Iterator[Step[S]]:
    """Each step of the game that `play` plays, with its events. A record's own come first.

    Given the `closing` events, it is quicker: the new steps of each round come as one, which is
    the last of them, with the events of all.
    """
    if isinstance(start, Origin):
        yield from _recorded(start)
    yield from _play(start, policies, rng, max_turns, closing, True)


def _play(
    start: State | Origin,
    policies: Sequence[Policy],
    rng: Random,
    max_turns: int,
    closing: Closing | None,
    is_told: bool,
) -> Iterator[Step[Any]]:
    if isinstance(start, Origin):
        state, memories = start.game.state, _recalled(tuple(policies), start)
    else:
        state, memories = start, begin(policies, start)
    recalls, longest, streak = _any_recalls(policies), max(max_turns, _LUCKY_STREAK), 0
    events, action, is_closed, closers = list[Event](), None, False, closing or ()

    def keep(kind: Callable[..., Event], /, *args: object, **kwargs: object) -> None:
        nonlocal is_closed
        events.append(event := kind(*args, **kwargs))
        if isinstance(event, closers):
            is_closed = True

    tell = keep if is_told else ignore
    while (options := state.legal_actions()) and streak < longest:
        question: Any = state.agenda[0]
        if (seat := question.actor) is CHANCE:
            action, streak = draw(state, rng), streak + 1
        elif (max_turns := max_turns - 1) < 0:
            break
        elif type(policies[seat]) is Uniform:  # The same pick, without the cost of a view.
            action, streak = rng.choice(options), 0
        else:
            action, streak = policies[seat].choose(state.view(seat), rng, memories[seat]), 0
        earlier = len(events)
        state = state._advance(action, tell)
        if recalls:
            memories = notice(policies, memories, state, events[earlier:])
        if is_closed or closing is None:
            yield action, state, tuple(events)
            events, action, is_closed = [], None, False
    if action is not None:
        yield action, state, tuple(events)


def _any_recalls(policies: Seated) -> bool:
    return any(policy and policy.recalls for policy in policies)


@lru_cache(maxsize=16)
def _recalled(policies: tuple[Policy, ...], origin: Origin) -> Memories:
    return recall(policies, origin.game)


@lru_cache(maxsize=16)
def _recorded(origin: Origin) -> tuple[Step[Any], ...]:
    return tuple(origin.game.steps())
