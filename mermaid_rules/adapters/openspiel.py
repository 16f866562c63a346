"""The games for OpenSpiel. Importing this module registers them with `pyspiel.load_game`."""

import os
import threading
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar

try:
    import pyspiel
except ModuleNotFoundError as error:
    error.add_note("This adapter needs an extra: pip install 'mermaid-rules[openspiel]'")
    raise

from mermaid_rules.adapters.encoding import encoding_of
from mermaid_rules.adapters.encoding import parameters as spelling
from mermaid_rules.adapters.encoding.observer import Observer, Whose, step_text
from mermaid_rules.adapters.encoding.starts import read_start
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.game import Game

__all__ = ["SpielGame", "SpielState", "load_from"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_WHOSE: dict[Any, Whose] = {
    pyspiel.PrivateInfoType.NONE: "none",
    pyspiel.PrivateInfoType.SINGLE_PLAYER: "own",
    pyspiel.PrivateInfoType.ALL_PLAYERS: "all",
}


def load_from(start: State | Game[Any] | str | os.PathLike[str], **parameters: Any) -> "SpielGame":
    """The game whose initial state is `start`: a state, a game, or the path of a record.

    `parameters` are those of `pyspiel.load_game`. Raises `ValueError` if any contradicts `start`.
    """
    played = read_start(start)
    given = {"players": len(played.start.scores()), "start": spelling.start_text(played)}
    game: SpielGame = pyspiel.load_game(_short_name(played.start.game), given | parameters)
    return game


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game` returns. Its parameters spell out all the rules in force."""

    _name: ClassVar[str]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._start = spelling.read(self._name, parameters)
        self._encoding = encoding = self._start.encoding
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.actions),
            max_chance_outcomes=len(encoding.outcomes),
            num_players=encoding.players,
            min_utility=0.0,
            max_utility=float(encoding.most_points),
            utility_sum=None,
            max_game_length=encoding.most_decisions,
        )
        kind = _game_type(self._name, encoding.start.edition, encoding.players)
        super().__init__(kind, info, spelling.settled(self._start))
        # OpenSpiel makes two observers for all of a game's states, on first use and with no lock.
        # So they are made now, before a second thread can have the game.
        self._observer_type: type[_Observer] = _SharedObserver
        state = self.new_initial_state()
        state.observation_string(0)
        state.information_state_string(0)
        self._observer_type = _Observer

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling drops a Python game's attributes.
        return _load, (str(self),)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The engine's action for each id that a player may pick."""
        return self._encoding.actions

    def get_parameters(self) -> dict[str, Any]:
        return {"house": "", **super().get_parameters()}

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._encoding.most_chances

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type
        if kind is None or isinstance(kind, dict):  # Given no type, C++ passes `params` first.
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), kind or params
        if params:
            raise ValueError(f"observations take no parameters, but were given {params}")
        secrets = _WHOSE[kind.private_info]
        return self._observer_type(self._encoding, kind.perfect_recall, secrets, kind.public_info)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. `apply_action` raises `ValueError` for an illegal action."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._match = game._start

    def as_game(self) -> Game[Any]:
        """The play so far, for the engine: secrets and all."""
        return self._match.as_game()

    def current_player(self) -> int:
        actor = self._match.actor
        return _TERMINAL if actor is None else _CHANCE if actor is CHANCE else actor

    def is_terminal(self) -> bool:
        return self._match.actor is None

    def returns(self) -> list[float]:
        return self._match.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._match.chances()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one, with a history that leads to it.

        If the game has a given start, the secrets that were there are drawn afresh too.
        """
        state: SpielState = self.get_game().new_initial_state()
        given = len(state._match.played)
        state._match, ids = self._match.resample(player, Random(sampler()))
        for action in ids[:given]:
            state._match = state._match.apply(action)
        for action in ids[given:]:
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self._match.legal_ids()

    def _apply_action(self, action: int) -> None:
        self._match = self._match.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._match.decode(action, chance=player == _CHANCE))

    def __str__(self) -> str:
        return "\n".join(map(step_text, self._match.actors, self._match.history))


class _Observer(Observer):
    """An observer, under the names that OpenSpiel calls it by."""

    @property
    def dict(self) -> Mapping[str, Any]:
        return self.planes

    def set_from(self, state: SpielState, player: int) -> None:
        self.write(state._match, player)

    def string_from(self, state: SpielState, player: int) -> str:
        return self.describe(state._match, player)


class _SharedObserver(_Observer, threading.local):
    """An observer with a tensor for each thread, since writing and reading it are two calls."""


def _short_name(game: str) -> str:
    return game.replace("-", "_")


def _game_type(game: str, edition: Any, players: int) -> Any:
    """A game's type. Its range of counts is the widest around `players` with no gap."""
    kind, types, counts = encoding_of(game), pyspiel.GameType, definition_of(game).counts(edition)
    return types(
        short_name=_short_name(game),
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        min_num_players=max(n for n in counts if n <= players and n - 1 not in counts),
        max_num_players=min(n for n in counts if n >= players and n + 1 not in counts),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=spelling.defaults(game),
    )


def _load(text: str) -> Any:
    return pyspiel.load_game(text)


# A class for each game: OpenSpiel holds its factories until after Python has shut down, which a
# class survives and a closure does not.
for _game in ("mermaid-island", "abandon-ship"):
    _usual = _game_type(_game, definition_of(_game).standard(), spelling.defaults(_game)["players"])
    pyspiel.register_game(_usual, type("SpielGame", (SpielGame,), {"_name": _game}))
