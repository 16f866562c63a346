"""A game in progress, played by action ids."""

from collections.abc import Container, Iterator
from operator import index
from random import Random
from typing import Any, Self, SupportsIndex

from attrs import frozen

from mermaid_rules.adapters.encoding.base import BaseEncoding, Encoding, Secret
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import CHANCE, Action, Chance, Seat
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import evolve
from mermaid_rules.game import Game


@frozen(slots=False)
class BaseMatch:
    """An engine state, with the steps that led to it from `origin`."""

    encoding: BaseEncoding[Any]
    origin: Any
    state: Any
    history: tuple[Action, ...] = ()
    actors: tuple[Seat | Chance, ...] = ()
    turns: int = 0

    @classmethod
    def begin(cls, encoding: BaseEncoding[Any], origin: Any = None) -> Self:
        """A match at `origin`, or before anything is dealt."""
        origin = encoding.start if origin is None else origin
        steps = encoding.secret_steps(origin)
        history, actors = tuple(action for _, action in steps), tuple(actor for actor, _ in steps)
        return cls(encoding, origin, origin, history, actors)

    @property
    def played(self) -> tuple[Action, ...]:
        """The steps since `origin`."""
        return self.history[len(self.encoding.secret_steps(self.origin)) :]

    @property
    def is_cut_off(self) -> bool:
        """Whether play has stopped short of the game's end: at `max_turns`, or in a deadlock."""
        stopped = self.turns == self.encoding.max_turns or self.state.is_stuck
        return stopped and not self.state.is_over

    @property
    def actor(self) -> Seat | Chance | None:
        return None if self.is_cut_off else self.state.actor

    def legal_ids(self) -> list[int]:
        """The ids that the actor may pick, in ascending order."""
        actions = () if self.is_cut_off else self.state.legal_actions()
        return sorted(map(self.id_of, actions))

    def id_of(self, action: Action) -> int:
        """The id that the actor would pick for an action."""
        return self.encoding.id_of(action, self.state.actor is CHANCE)

    def chances(self) -> list[tuple[int, float]]:
        """Each outcome's id with its odds, in ascending order."""
        chances = () if self.is_cut_off else self.state.chances()
        return sorted([(self.id_of(action), float(odds)) for action, odds in chances])

    def decode(self, id: SupportsIndex, chance: bool) -> Action:
        """The action, or chance outcome, that has this id."""
        picks = self.encoding.outcomes if chance else self.encoding.actions
        try:
            if not isinstance(id, bool) and index(id) >= 0:
                return picks[index(id)]
        except (TypeError, IndexError):
            pass
        wrong = Text(
            "{id} is not an action id; ids are 0 to {last}", "{id} 不是动作编号；编号为 0 至 {last}"
        )
        raise BadInput(wrong.format(id=repr(id), last=len(picks) - 1))

    def apply(self, id: SupportsIndex) -> Self:
        """The match after a step. Raises `BadInput` or `IllegalAction` unless `id` is legal."""
        if self.is_cut_off:
            raise BadInput(Text("play has been cut off", "对局已被截断"))
        actor = self.state.actor
        action = self.decode(id, actor is CHANCE)
        after = self._after(action)
        return evolve(
            self,
            history=(*self.history, action),
            actors=(*self.actors, actor),
            turns=self.turns + self.encoding.ends_turn(action, after["state"]),
            **after,
        )

    def _after(self, action: Action) -> dict[str, Any]:
        """The fields that a step changes, other than the history."""
        return {"state": self.state.apply(action)}

    def returns(self) -> list[float]:
        """What each seat is paid once play has stopped, and nothing until then."""
        if self.actor is None:
            return self.encoding.payoffs(self.state)
        return [0.0] * self.encoding.players

    def resample(self, seat: Seat, rng: Random) -> tuple[Self, list[int]]:
        """A match at its origin, and ids that lead to one that `seat` cannot tell from this."""
        raise NotImplementedError

    def as_game(self) -> Game[Any]:
        return Game(self.origin, self.played)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __setstate__(self, fields: dict[str, Any]) -> None:
        # OpenSpiel saves a state as a pickle, and those of release 0.1 have no origin.
        self.__dict__.update({"origin": fields["encoding"].start} | fields)


class Match(BaseMatch):
    """A match under an encoding that knows which steps are still secret.

    If `origin` already has secrets, the history opens with its `secret_steps`, which were never
    played. So a secret is recalled, hidden and sampled in one way, wherever play began.
    """

    encoding: Encoding[Any, Any]

    def recall(self, knowers: Container[Seat]) -> list[Action | None]:
        """Each step as these seats together know it now: `None` if it is still hidden."""
        known: list[Action | None] = list(self.history)
        for step, secret in self._secrets(self.state).items():
            if secret.knower not in knowers:
                known[step] = None
        return known

    def private_steps(self, knowers: Container[Seat]) -> Iterator[tuple[int, Action]]:
        """Each step that one of these seats saw alone, with its index. It may be shown by now."""
        secrets = self._secrets(self.state)
        for step, (actor, action) in enumerate(zip(self.actors, self.history, strict=True)):
            unseen = step in secrets or isinstance(action, self.encoding.face_down)
            if unseen and (secrets[step].knower if step in secrets else actor) in knowers:
                yield step, action

    def resample(self, seat: Seat, rng: Random) -> tuple[Self, list[int]]:
        history = list(self.history)
        sample = self.state.view(seat).sample(rng)
        secrets = self._secrets(sample)
        alike: dict[object, list[int]] = {}
        for step, (knower, action) in secrets.items():
            if knower != seat:
                alike.setdefault((knower, type(action)), []).append(step)
        for group in alike.values():
            for step, source in zip(group, rng.sample(group, len(group)), strict=True):
                history[step] = secrets[source].action
        held = len(history) - len(self.played)
        origin = self.encoding.with_secrets(self.origin, history[:held]) if held else self.origin
        steps = zip(history[held:], self.actors[held:], strict=True)
        ids = [self.encoding.id_of(action, actor is CHANCE) for action, actor in steps]
        return self.begin(self.encoding, origin), ids

    def _secrets(self, state: Any) -> dict[int, Secret]:
        return self.encoding.secrets(
            self.origin, state, zip(self.actors, self.history, strict=True)
        )
