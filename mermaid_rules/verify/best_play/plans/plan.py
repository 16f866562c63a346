"""A plan: for each round, a decision list over what its seat can see."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from attrs import field, frozen

from mermaid_rules.core.events import Event, closes
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define.state import View
from mermaid_rules.verify.derive.terms import Truth, all_, and_, any_, not_, or_
from mermaid_rules.verify.policies.policy import Policy


@frozen(cache_hash=True)
class Cue:
    """Something that a seat can see to be so, or not."""

    read: Callable[..., bool]
    """Takes a position and the `arguments`. It reads only what a state and its view have alike,
    and keeps to the subset that can be derived: the engine gives it views, and a proof states."""
    arguments: tuple[Hashable, ...]
    yes: Text = field(eq=False)
    no: Text = field(eq=False)
    about: Hashable = field(default=None, eq=False)
    """If it is a detail, what it is about. It is mostly of use to an action that names that."""

    def words(self, value: bool) -> Text:
        return self.yes if value else self.no

    def is_seen(self, view: Any) -> bool:
        return bool(self.read(view.table if isinstance(view, View) else view, *self.arguments))


class Preference(NamedTuple):
    """In this round, take this action if it is legal and each cue has its value."""

    round: int
    action: Action
    when: tuple[tuple[Cue, bool], ...] = ()


@frozen
class Plan(Policy):
    """The first preference that applies is followed. Where none does, any legal action will do."""

    preferences: tuple[Preference, ...]
    closing: tuple[type[Event], ...]
    name: ClassVar[str] = "plan"
    means: ClassVar[Text] = Text("preferences for each round", "每轮的优先次序")
    recalls: ClassVar[bool] = True

    def allows(
        self,
        number: int,
        available: Sequence[Truth],
        matches: Callable[[Action], Sequence[Truth]],
        sees: Callable[[Cue], Truth],
    ) -> list[Truth]:
        """Which options of a question in this round the plan allows: some, if any is available.

        It is the plan's one definition, for a game and for the circuit of all games. `matches`
        says of each option whether it is a given action.
        """
        allowed: list[Truth] = [False] * len(available)
        is_open: Truth = True
        for each in self.preferences:
            if each.round != number or is_open is False:
                continue
            offers = list(map(and_, available, matches(each.action)))
            if (is_legal := any_(offers)) is False:
                continue
            holds = all_([sees(cue) if value else not_(sees(cue)) for cue, value in each.when])
            applies = and_(is_open, holds)
            allowed = [or_(a, and_(applies, b)) for a, b in zip(allowed, offers, strict=True)]
            is_open = and_(is_open, not_(and_(holds, is_legal)))
        return [or_(a, and_(is_open, b)) for a, b in zip(allowed, available, strict=True)]

    def options(self, view: Any, number: int) -> list[Action]:
        """The actions that it allows the actor, in this round."""
        legal = view.legal_actions()
        allowed = self.allows(
            number,
            [True] * len(legal),
            lambda action: [action == each for each in legal],
            lambda cue: cue.is_seen(view),
        )
        return [action for action, may in zip(legal, allowed, strict=True) if may]

    def begin(self, view: Any) -> int:
        return 1

    def notice(self, memory: int, view: Any, events: Sequence[Event]) -> int:
        return memory + closes(events, self.closing)

    def choose(self, view: Any, rng: Random, memory: Any = None) -> Action:
        return self.options(view, memory)[0]
