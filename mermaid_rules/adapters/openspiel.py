"""The games for OpenSpiel. Importing this module registers them with `pyspiel.load_game`.

A game that is loaded later is registered then.
"""

import os
import sys
import threading
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar, Final

try:
    import pyspiel
except ModuleNotFoundError as error:
    error.add_note("This adapter needs an extra: pip install 'mermaid-rules[openspiel]'")
    raise

from mermaid_rules.adapters.encoding import encoding_of
from mermaid_rules.adapters.encoding import parameters as spelling
from mermaid_rules.adapters.encoding.observer import BaseObserver, Whose, step_text
from mermaid_rules.adapters.encoding.observers import observer_of
from mermaid_rules.adapters.encoding.starts import read_start
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import WATCHERS, definition_of, known_games, loaded_games
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.spec import MOST_PLAYERS
from mermaid_rules.game import Game
from mermaid_rules.games import SHIPPED

__all__ = ["SpielGame", "SpielState", "load_from", "load_game"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_WHOSE: dict[Any, Whose] = {
    pyspiel.PrivateInfoType.NONE: "none",
    pyspiel.PrivateInfoType.SINGLE_PLAYER: "own",
    pyspiel.PrivateInfoType.ALL_PLAYERS: "all",
}
_PREFIX: Final = "mermaid_rules_"
_SHORT_NAMES: Final[dict[str, str]] = {}
_FACTORIES: Final[list[type]] = []
"""OpenSpiel holds a factory until after Python has shut down, which a class survives and a closure
does not. They are all kept, since one may be replaced while it runs."""
_BEYOND: Final = Text(
    "{game}: a score of {score} is outside the range that OpenSpiel was told, {least} to {most}. "
    "Declare the range, as in `def scores(self) -> tuple[Annotated[int, range(-9, 100)], ...]`",
    "{game}：得分 {score} 超出了告知 OpenSpiel 的范围（{least} 至 {most}）。"
    "请声明得分范围，如 `def scores(self) -> tuple[Annotated[int, range(-9, 100)], ...]`",
)


def load_game(game: str, **parameters: Any) -> "SpielGame":
    """`pyspiel.load_game` for a game by its name here, such as `mermaid_rules.load_game` gives.

    OpenSpiel's name for it has `_` for `-`, and begins with `mermaid_rules_` if it would otherwise
    be that of another game, as with `pig`.
    """
    loaded: SpielGame = pyspiel.load_game(_short_name(definition_of(game).name), parameters)
    return loaded


def load_from(start: State | Game[Any] | str | os.PathLike[str], **parameters: Any) -> "SpielGame":
    """The game whose initial state is `start`: a state, a game, or the path of a record.

    `parameters` are those of `pyspiel.load_game`. Raises `ValueError` if any contradicts `start`.
    """
    played = read_start(start)
    given = {"players": len(played.start.scores()), "start": spelling.start_text(played)}
    return load_game(played.start.game, **given | parameters)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game` returns. Its parameters spell out all the rules in force."""

    _name: ClassVar[str]
    _is_early: ClassVar[bool]
    """Whether it was registered before the game's code was run."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._start = spelling.read(self._name, parameters, self._is_early)
        self._encoding = encoding = self._start.encoding
        least, most = encoding.payoff_range
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.actions),
            max_chance_outcomes=len(encoding.outcomes),
            num_players=encoding.players,
            min_utility=float(least),
            max_utility=float(most),
            utility_sum=None,
            max_game_length=encoding.most_decisions,
        )
        kind = _game_type(self._name, definition_of(self._name), encoding.start)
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
        return _load, (str(self), self._name)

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
        returns = self._match.returns()
        least, most = self._match.encoding.payoff_range if any(returns) else (0, 0)
        for score in returns:
            if not least <= score <= most:
                figures = {"score": f"{score:g}", "least": f"{least:g}", "most": f"{most:g}"}
                raise BadInput(_BEYOND.format(game=self._match.origin.game, **figures))
        return returns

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


class _Observer:
    """An observer, under the names that OpenSpiel calls it by."""

    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments
        self._inner: BaseObserver = observer_of(*arguments)
        self.tensor, self.dict = self._inner.tensor, self._inner.planes

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def set_from(self, state: SpielState, player: int) -> None:
        self._inner.write(state._match, player)

    def string_from(self, state: SpielState, player: int) -> str:
        return self._inner.describe(state._match, player)


class _SharedObserver(_Observer, threading.local):
    """An observer with a tensor for each thread, since writing and reading it are two calls."""


def _short_name(game: str) -> str:
    if game not in _SHORT_NAMES:
        name, taken = game.replace("-", "_"), pyspiel.registered_names()
        while name in taken and game not in SHIPPED:
            name = _PREFIX + name
        _SHORT_NAMES[game] = name
    return _SHORT_NAMES[game]


def _game_type(name: str, game: Definition[Any] | None, start: Any = None) -> Any:
    """A game's type; or with no definition, one that would fit any game.

    Its range of counts is the widest with no gap around that of `start`, or around the usual one.
    """
    types, parameters = pyspiel.GameType, spelling.defaults(game)
    counts, players, title = tuple(range(1, MOST_PLAYERS + 1)), 1, name.replace("-", " ").title()
    has_chance = has_secrets = True
    if game:
        kind, title = encoding_of(name), str(game.title or title)
        counts = game.counts(start.edition if start else game.standard())
        players = len(start.scores()) if start else parameters["players"]
        has_chance, has_secrets = kind.has_chance(game), kind.has_secrets(game)
    modes, knowledge = types.ChanceMode, types.Information
    return types(
        short_name=_short_name(name),
        long_name=title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if has_chance else modes.DETERMINISTIC,
        information=knowledge.IMPERFECT_INFORMATION
        if has_secrets
        else knowledge.PERFECT_INFORMATION,
        utility=types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        min_num_players=max(n for n in counts if n <= players and n - 1 not in counts),
        max_num_players=min(n for n in counts if n >= players and n + 1 not in counts),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


def _load(text: str, game: str | None = None) -> Any:
    if game:
        definition_of(game)  # An installed game takes all its parameters only once it is loaded.
    return pyspiel.load_game(text)


def _register(name: str, game: Definition[Any] | None) -> None:
    _FACTORIES.append(type("SpielGame", (SpielGame,), {"_name": name, "_is_early": not game}))
    pyspiel.register_game(_game_type(name, game), _FACTORIES[-1])


def _register_all() -> None:
    """An installed game is registered by its name alone, so that none of its code is run yet."""
    loaded = {game.name: game for game in (*map(definition_of, SHIPPED), *loaded_games())}
    for name in known_games():
        _register(name, loaded.get(name))
    WATCHERS.append(lambda game: _register(game.name, game))


_register_all()
# A serialised state names its encoding's module, which up to release 0.3 was in this package.
for _game, _package in SHIPPED.items():
    _old = f"{__package__}.encoding.{_package.rpartition('.')[2]}"
    sys.modules[_old] = sys.modules[encoding_of(_game).__module__]
