"""Where best play is out of reach: each move is played out by policies, on the same luck."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from math import comb
from random import Random
from typing import Any, Final, NamedTuple

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.game import Game
from mermaid_rules.verify.policies.playout import Memories, draw, notice, recall, stream
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.policies.search.bot import SearchBot, guesser
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.verify.sampling.intervals import ANY, Span, clopper_pearson, gaffke

MOST_STEPS: Final = 5000
"""A trial game is cut off after so many."""


class Tried(NamedTuple):
    """How one move did."""

    action: Action
    wins: Estimate
    """The share of games that the seat won, alone or jointly."""
    score: Estimate
    behind: Estimate
    """How much better the first move did, game by game. All such intervals hold together."""


class Trials(NamedTuple):
    """The figures describe the policies' play, and bound nothing about best play."""

    moves: tuple[Tried, ...]
    """Best first."""
    games: int
    """For each move."""
    cut_off: int
    """The games, of all moves, that did not end. Nobody won them."""


class KnowsTooMuch(Exception):
    """What another seat's policy recalls of the record may give away a secret."""


class _Luck:
    """The random numbers of one trial, which all of its moves share.

    They go by the count of picks and by what is drawn, so games that have drifted apart still roll
    the same die alike. No game uses one twice, so each game by itself is fair.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._numbers: dict[Hashable, float] = {}
        self._key: Hashable = None

    def at(self, *key: Hashable) -> Any:
        """Itself, as a `Random` that gives this occasion's number."""
        self._key = key
        return self

    def random(self) -> float:
        if self._key not in self._numbers:
            self._numbers[self._key] = self._rng.random()
        return self._numbers[self._key]


def try_moves(
    game: Game[Any],
    policies: Sequence[Policy],
    effort: int,
    seed: int,
    by_score: bool,
    progress: Callable[[int, int], None],
) -> Trials:
    """The actor's options share `effort` games. Each trial guesses anew what it cannot see."""
    seat, options = game.state.actor, game.state.legal_actions()
    seeker = [SearchBot(game.start.game) if at == seat else None for at in range(len(policies))]
    known, rng = recall(seeker, game)[seat], stream(seed, "guesses")
    guess = guesser(definition_of(game.start.game), game.state.view(seat), effort, rng, known)
    memories, games = recall(policies, game), max(1, effort // len(options))
    may_leak = any(policy.recalls for at, policy in enumerate(policies) if at != seat)
    wins, scores = ({action: list[int]() for action in options} for _ in range(2))
    cut_off = 0
    for n in range(games):
        progress(n * len(options), games * len(options))
        start, luck = guess(), _Luck(stream(seed, "luck", n))
        if may_leak and start != game.state:
            raise KnowsTooMuch
        for action in options:
            end = _played(start, action, policies, memories, luck)
            wins[action].append(int(seat in end.winners()))
            scores[action].append(end.scores()[seat])
            cut_off += bool(end.legal_actions())
    worths, span = (scores, ANY) if by_score else (wins, Span(-1, 1))
    first, *others = sorted(options, key=lambda a: (-sum(worths[a]), -sum(scores[a])))

    def tried(action: Action) -> Tried:
        gaps = Counter([a - b for a, b in zip(worths[first], worths[action], strict=True)])
        # The first was chosen by these same games, so any pair might have been compared.
        gap = Estimate(0, 0, 0) if action is first else gaffke(gaps, span, comb(len(options), 2))
        won = clopper_pearson(sum(wins[action]), games)
        return Tried(action, won, gaffke(Counter(scores[action])), gap)

    return Trials(tuple(map(tried, [first, *others])), games, cut_off)


def _played(
    state: State, action: Action, policies: Sequence[Policy], memories: Memories, luck: _Luck
) -> State:
    """The end of one trial game that begins with this action."""
    recalls, picks, drawn = any(policy.recalls for policy in policies), 0, dict[Action, int]()
    for _ in range(MOST_STEPS):
        if recalls:
            state, events = state.step(action)
            memories = notice(policies, memories, state, events)
        else:
            state = state.apply(action)
        if not (options := state.legal_actions()):
            break
        if (seat := state.actor) is CHANCE:
            drawn[options[0]] = count = drawn.get(options[0], 0) + 1
            action = draw(state, luck.at(picks, options[0], count))
        else:
            assert isinstance(seat, int)
            picks, drawn = picks + 1, {}
            whim = Random(luck.at(picks).random())
            action = policies[seat].choose(state.view(seat), whim, memories[seat])
    return state
