"""What a policy is, and the two plainest."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, ClassVar, Final, cast

from attrs import frozen

from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import quoted
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import evolve
from mermaid_rules.define.mistakes import refuse

_ANY: Final = Text("any legal action, with equal odds", "在合法行动中等概率任选")
_COMPETENT: Final = Text(
    "a competent player who sees only its own view", "只看得到己方信息、水平尚可的玩家"
)
_UNTRIED: Final = Text(
    "it sees only its own view, and may play badly", "只看得到己方信息，水平未必好"
)
_NOT_LEGAL: Final = Text(
    "the bot picked {action}, which is not one of view.legal_actions()",
    "电脑玩家选了 {action}，而它不在 view.legal_actions() 之中",
)

USUAL: Final = {"bot": "电脑", "random": "随机", "search": "搜索"}
"""The policies that any game has, with their Chinese names."""


class Policy(ABC):
    """Picks for one seat. It is a value: it can be hashed, and sent whole to a worker.

    Whatever it recalls of a game is in a `memory` that its caller keeps, and that can be hashed.
    """

    @property
    @abstractmethod
    def name(self) -> str:
        """What output calls it."""

    @property
    def called(self) -> Text:
        """Its name, with the Chinese that may be typed for it.

        :meta private:
        """
        usual, colon, effort = self.name.partition(":")
        return Text(self.name, USUAL.get(usual, usual) + colon + effort)

    @property
    @abstractmethod
    def means(self) -> Text:
        """What it is, in a few words."""

    @property
    def recalls(self) -> bool:
        """Whether it has a memory. If not, nobody need call `begin` or `notice`."""
        return False

    def knowing(self, editions: Sequence[Any]) -> "Policy":
        """This policy, fit to play in all these editions, though only one has a card it names."""
        return self

    def begin(self, view: Any) -> Hashable:
        """The memory before a game's first step."""
        return None

    def notice(self, memory: Any, view: Any, events: Sequence[Event]) -> Hashable:
        """The memory after anyone's step, from the seat's new view and its redacted events."""
        return None

    @abstractmethod
    def choose(self, view: Any, rng: Random, memory: Any = None) -> Action:
        """One of the view's legal actions."""

    def choose_among(
        self, options: tuple[Action, ...], view: Any, rng: Random, memory: Any = None
    ) -> Action:
        """One of `options`, which are some of the view's: as if it had no others."""
        return self.choose(evolve(view, actions=options), rng, memory)


@frozen
class Uniform(Policy):
    """The policy `random`."""

    name: ClassVar[str] = "random"
    means: ClassVar[Text] = _ANY

    def choose(self, view: Any, rng: Random, memory: Any = None) -> Action:
        return cast(Action, rng.choice(view.legal_actions()))


@frozen
class Bot(Policy):
    """The policy `bot`: a game's own, or the default."""

    game: str
    name: ClassVar[str] = "bot"

    @property
    def means(self) -> Text:
        return _COMPETENT if definition_of(self.game).is_shipped else _UNTRIED

    def choose(self, view: Any, rng: Random, memory: Any = None) -> Action:
        return self._ask(view, view, rng)

    def choose_among(
        self, options: tuple[Action, ...], view: Any, rng: Random, memory: Any = None
    ) -> Action:
        """An author's bot may pay no heed to the list of options. Then any of them will do."""
        action = self._ask(evolve(view, actions=options), view, rng)
        return action if action in options else rng.choice(options)

    def _ask(self, shown: Any, view: Any, rng: Random) -> Action:
        game = definition_of(self.game)
        action = game.bot(shown, rng)
        if not game.is_shipped and action not in view.legal_actions():
            refuse(type(game).bot, _NOT_LEGAL.format(action=quoted(str(action))))
        return action
