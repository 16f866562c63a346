"""The games for OpenSpiel. Importing this module registers them with `pyspiel.load_game`."""

import json
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar
from urllib.parse import quote, unquote

try:
    import pyspiel
except ModuleNotFoundError as error:
    error.add_note("This adapter needs an extra: pip install 'mermaid-rules[openspiel]'")
    raise

from mermaid_rules.adapters.encoding import ENCODINGS, encode
from mermaid_rules.adapters.encoding.base import Encoding
from mermaid_rules.adapters.encoding.match import Match
from mermaid_rules.adapters.encoding.observer import Observer, step_text
from mermaid_rules.core.document import Node
from mermaid_rules.core.kit import Terms
from mermaid_rules.core.state import CHANCE, Action
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.games import kit

__all__ = ["SpielGame", "SpielState"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game` returns. Its parameters spell out all the rules in force."""

    _name: ClassVar[str]

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._encoding = encoding = _read_parameters(self._name, parameters)
        self._start = Match.begin(encoding)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.actions),
            max_chance_outcomes=len(encoding.outcomes),
            num_players=encoding.players,
            min_utility=0.0,
            max_utility=float(encoding.most_points),
            utility_sum=None,
            max_game_length=encoding.most_decisions,
        )
        settled = {**parameters, **_settled_parameters(encoding)}
        super().__init__(_game_type(self._name), info, settled)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling drops a Python game's attributes.
        return _load, (str(self),)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The engine's action for each id that a player may pick."""
        return self._encoding.actions

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._encoding.most_chances

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type
        if kind is None or isinstance(kind, dict):  # Given no type, C++ passes `params` first.
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), kind or params
        own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (own and kind.public_info):
            raise ValueError("the only observation is the open table with one player's secrets")
        return _Observer(self._encoding, kind.perfect_recall)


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
        """A state that `player` cannot tell from this one, with a history that leads to it."""
        state: SpielState = self.get_game().new_initial_state()
        for action in self._match.resample(player, Random(sampler())):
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


def _game_type(game: str) -> Any:
    kind, spec, types = ENCODINGS[game], kit(game).spec, pyspiel.GameType
    return types(
        short_name=game.replace("-", "_"),
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        min_num_players=kind.seats[0],
        max_num_players=kind.seats[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "players": 3,
            "house": "",
            # Not the default option, which would override a house-rule file's.
            **dict.fromkeys(spec.rulings, ""),
            **dict.fromkeys(kind.variants, False),
            **({"characters": ""} if kind.has_characters else {}),
            **({"max_turns": kind.default_turns} if kind.default_turns else {}),
        },
    )


def _read_parameters(game: str, given: Mapping[str, Any]) -> Encoding[Any, Any]:
    players = given["players"]
    if given.get("characters"):
        names = Node(given["characters"].split("+"), path=("characters",))
        if len(players := [name.value for name in names.items()]) != given["players"]:
            wrong = Text(
                "{n} are named, but players is {count}", "写了 {n} 个，但 players 是 {count}"
            )
            names.fail(wrong.format(n=len(players), count=given["players"]))
    house = given["house"] or None
    if house and (table := unquote(house)).lstrip().startswith("{"):
        try:
            house = json.loads(table)
        except (ValueError, RecursionError) as error:
            broken = Text("not valid JSON: {why}", "不是有效的 JSON：{why}")
            Node(table, path=("house",)).fail(broken.format(why=error))
    rulings = {ruling: given[ruling] for ruling in kit(game).spec.rulings if given[ruling]}
    variants = [variant for variant in ENCODINGS[game].variants if given[variant]]
    return encode(game, players, Terms(rulings, variants, house), given.get("max_turns"))


def _settled_parameters(encoding: Encoding[Any, Any]) -> dict[str, Any]:
    """OpenSpiel saves a game as one string of its parameters, which must not depend on a file.

    House rules go in as JSON, percent-encoded because that string has no way to quote a comma.
    """
    start = encoding.start
    house = start.edition.numbers.changes()
    settled = {
        "house": quote(json.dumps(house, separators=(",", ":")), safe="") if house else "",
        **start.edition.rulings.as_dict(),
        **{variant: variant in start.edition.variants for variant in encoding.variants},
    }
    if encoding.has_characters:
        settled["characters"] = "+".join(player.character for player in start.players)
    return settled


def _load(text: str) -> Any:
    return pyspiel.load_game(text)


# A class for each game: OpenSpiel holds its factories until after Python has shut down, which a
# class survives and a closure does not.
for _game in ENCODINGS:
    pyspiel.register_game(_game_type(_game), type("SpielGame", (SpielGame,), {"_name": _game}))
