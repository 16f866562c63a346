"""The search bot as a policy, and its ranking of a view's options."""

from collections.abc import Callable, Hashable, Sequence
from itertools import cycle
from random import Random
from statistics import fmean
from typing import Any, Final

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, State, letter
from mermaid_rules.core.text import NOTHING, Text
from mermaid_rules.define.bot import checked_guess, options_of
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.state import keeps_secrets
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.policies.search.playouts import Search
from mermaid_rules.verify.policies.search.practice import practise
from mermaid_rules.verify.policies.search.secrets import Replays, Seen, remember

EFFORT: Final = 16
"""The playouts for one pick, by default."""
MOST_EFFORT: Final = 10**6
_PRACTICE: Final = 1000
"""The steps of practice at an effort of 1. They grow with its square."""
_MOST_PRACTICE: Final = 250_000
_PRACTICE_TO_RANK: Final = 20
"""For each playout. It is far less than a player's, whose practice serves many picks."""
_HORIZON_TO_RANK: Final = 200
_STEPS_TO_GUESS: Final = 10
"""For each playout, the steps that may go into replays that guess the secrets."""

_MEANS: Final = Text(
    "it learns by playing itself, sees only its own view, and tries up to {n} lines for each pick",
    "靠自我对局学习，只看得到己方信息，每次选择前至多试走 {n} 次",
)
_ESTIMATED: Final = Text(
    "estimated, not exact: from {n} trial games, in which the search bot plays every seat",
    "估计值，并非精确值：来自 {n} 局试玩，各座位均由搜索型电脑玩家操作",
)
_CUT_OFF: Final = Text(
    "; {n} of them were cut short, and judged by the scores as they stood",
    "；其中 {n} 局提前中止，按当时的得分判定",
)
_NO_GUESS: Final = Text(
    "{game}: the search bot found no way to fill in what {seat} cannot see; "
    "give the game's definition a `guess` that returns a state",
    "{game}：搜索型电脑玩家无法补全 {seat} 看不到的信息；请在游戏定义中提供能返回状态的 `guess`",
)


@frozen
class SearchBot(Policy):
    """The policy `search:EFFORT`. Its effort sets its practice, and the playouts for one pick."""

    game: str
    effort: int = EFFORT

    @property
    def name(self) -> str:
        return f"search:{self.effort}"

    @property
    def means(self) -> Text:
        return _MEANS.format(n=self.effort)

    @property
    def recalls(self) -> bool:
        """Only where it must: in a game with secrets and no `guess`."""
        game = definition_of(self.game)
        return type(game).guess is Definition.guess and keeps_secrets(game.state_class)

    def begin(self, view: Any) -> Hashable:
        return (Seen(view),)

    def notice(self, memory: Any, view: Any, events: Sequence[Event]) -> Hashable:
        return remember(memory, view, events)

    def choose(self, view: Any, rng: Random, memory: Any = None) -> Action:
        options = options_of(view)
        if len(options) == 1:
            return options[0]
        return _search(view, self.effort, _PRACTICE * self.effort**2, rng, memory).best()


@frozen
class Rated:
    """How an option did in the later half of its playouts, which make no experiments."""

    action: Action
    worth: float
    """What options are ranked by: a mix of the lead and the win, in no unit of the game's."""
    score: float
    """The seat's mean score."""
    wins: float
    """Its share of the wins."""


@frozen
class Ranking:
    """A view's options, best first. The figures describe the bot's own play, and bound nothing."""

    options: tuple[Rated, ...]
    playouts: int
    cut_off: int
    """The playouts that were stopped before the game's end."""

    @property
    def label(self) -> Text:
        """What the figures are, for whoever reads them."""
        label = _ESTIMATED.format(n=self.playouts)
        return NOTHING.join([label, _CUT_OFF.format(n=self.cut_off)]) if self.cut_off else label

    def as_json(self) -> dict[str, Any]:
        options = [
            {"action": str(each.action)}
            | {key: round(getattr(each, key), 4) for key in ("worth", "score", "wins")}
            for each in self.options
        ]
        counts = {"playouts": self.playouts, "cut_off": self.cut_off}
        return {"label": "estimated", **counts, "options": options}


def read_effort(node: Node) -> int:
    """A user's effort, checked."""
    return node.integer(1, MOST_EFFORT)


def rank(view: Any, effort: int, rng: Random, memory: Any = None) -> Ranking:
    """Estimate the worth of each of a view's options. They share the playouts equally.

    `memory` is a `SearchBot`'s, and is needed only if that `recalls`.
    """
    options, effort = options_of(view), read_effort(Node(effort, path=("effort",)))
    search = _search(view, effort, _PRACTICE_TO_RANK * effort, rng, memory)
    sets = max(1, effort // len(options))
    for done in range(sets):
        search.explores = done < sets // 2
        search.try_each(options, _HORIZON_TO_RANK)
    rated = []
    for action, trials in search.trials.items():
        rewards, scores, wins, _ = zip(*trials[sets // 2 :], strict=True)
        rated.append(Rated(action, fmean(rewards), fmean(scores), fmean(wins)))
    every = [trial for trials in search.trials.values() for trial in trials]
    rated.sort(key=lambda each: -each.worth)
    return Ranking(tuple(rated), len(every), sum(trial.is_cut_off for trial in every))


def _search(view: Any, effort: int, practice: int, rng: Random, memory: Any) -> Search:
    """It takes one number from `rng`, so the rest of the luck is the same at any effort."""
    game, own = definition_of(view.game), Random(rng.getrandbits(64))
    guess = guesser(game, view, effort, own, memory)
    instinct = practise(view.edition, len(guess().scores()), min(practice, _MOST_PRACTICE))
    return Search(instinct, view, guess, effort, own)


def guesser(
    game: Definition[Any], view: Any, effort: int, rng: Random, memory: Any
) -> Callable[[], State]:
    """A source of states that fit a view, and a `SearchBot`'s memory if it has one."""
    steps = _STEPS_TO_GUESS * effort
    replayed = cycle(Replays(game, memory, rng).guesses(steps) if memory else ())

    def guess() -> State:
        if state := checked_guess(view, game.guess, rng) or next(replayed, None):
            return state
        raise BadInput(_NO_GUESS.format(game=game.name, seat=letter(view.seat)))

    return guess
