"""The games as PettingZoo AEC environments. Start with `env`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

try:
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note("This adapter needs an extra: pip install 'mermaid-rules[pettingzoo]'")
    raise

from mermaid_rules.adapters.encoding import begin, encode
from mermaid_rules.adapters.encoding.match import BaseMatch
from mermaid_rules.adapters.encoding.observer import Tensor
from mermaid_rules.adapters.encoding.observers import observer_of
from mermaid_rules.adapters.encoding.starts import Players, begin_at, read_start, resume
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.state import CHANCE, Action, State
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.games import DEFAULT_GAME

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(
    players: int | Sequence[str] | None = None,
    *,
    game: str | None = None,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    max_turns: int | None = None,
    perfect_recall: bool = False,
    render_mode: str | None = None,
    start: State | Game[Any] | str | os.PathLike[str] | None = None,
) -> Any:
    """An AEC environment. Bad arguments raise `ValueError`; most are those of `new_game`.

    `game` may be a name that `load_game` gave. `max_turns` truncates a game that has no fixed
    length. With `perfect_recall`, an observation also holds the past, as its agent knows it.

    Each episode begins at `start`: a state, a game, or the path of a record. It settles the game,
    the players and the rules. Without one, three play Mermaid Island unless you say otherwise.
    """
    if render_mode is not None:
        mode = Node(render_mode, path=("render_mode",))
        render_mode = mode.name(Text("render mode", "显示方式"), _RENDER_MODES)
    terms = Terms(rulings, variants, house)
    if start is None:
        match = begin(encode(DEFAULT_GAME if game is None else game, players, terms, max_turns))
    else:
        match = begin_at(read_start(start), game, players, terms, max_turns)
    return _Ordered(_Environment(match, players, perfect_recall, render_mode))


class _Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """Early releases of PettingZoo's wrapper pass on no attribute that they do not know."""

    @property
    def actions(self) -> Any:
        return self.env.actions

    def as_game(self) -> Any:
        return self.env.as_game()

    def __str__(self) -> str:
        return str(self.env)


class _Environment(AECEnv):  # type: ignore[misc]
    """Agents are seats. The environment plays chance, and pays each seat when play stops."""

    def __init__(
        self,
        start: BaseMatch,
        players: Players | None,
        perfect_recall: bool,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self._encoding = encoding = start.encoding
        self._start = self._match = start
        self._players = players
        self._rng = np.random.default_rng()
        self._observer = observer_of(encoding, perfect_recall)
        self._referee = observer_of(encoding, False, "all")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{encoding.start.game.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        ids, lows, highs = len(encoding.actions), self._observer.lows, self._observer.highs
        self.action_spaces = {agent: spaces.Discrete(ids) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(lows, highs, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (ids,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(self._referee.lows, self._referee.highs, dtype=np.float32)
        self._space_rngs = [space.np_random for space in self.action_spaces.values()]

    @property
    def actions(self) -> tuple[Action, ...]:
        """The engine's action for each id."""
        return self._encoding.actions

    def as_game(self) -> Game[Any]:
        """The play so far, for the engine: secrets and all."""
        return self._match.as_game()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin an episode, at `options["start"]` if that is given. Other options are ignored."""
        match = self._start
        if options and options.get("start") is not None:
            match = resume(self._encoding, read_start(options["start"]), self._players)
        if seed is not None:
            self._seed(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on(match)

    def step(self, action: SupportsIndex) -> None:
        """Play an action. An illegal one raises `ValueError`, and changes nothing."""
        if self._match.actor is None:
            self._was_dead_step(action)
        else:
            self._go_on(self._match.apply(action))

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.actions), np.int8)
        if self._match.actor == seat:
            mask[self._match.legal_ids()] = 1
        return {"observation": self._observer.read(self._match, seat), "action_mask": mask}

    def state(self) -> Tensor:
        """The open table with every seat's secrets, as for a central critic."""
        return self._referee.read(self._match, 0)

    def render(self) -> str | None:
        """The open table: returned in `ansi` mode, printed in `human` mode."""
        if self.render_mode == "ansi":
            return str(self._match.state)
        if self.render_mode == "human":
            print(self._match.state)
        else:
            logger.warn("render() does nothing unless env() is given a render_mode")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _seed(self, seed: int) -> None:
        """Seed chance, and each action space that the caller has not seeded."""
        self._rng = np.random.default_rng(seed)
        seeds = np.random.SeedSequence(seed).spawn(len(self.action_spaces))
        for seat, space in enumerate(self.action_spaces.values()):
            if space.np_random is self._space_rngs[seat]:
                space.seed(int(seeds[seat].generate_state(1)[0]))
                self._space_rngs[seat] = space.np_random

    def _go_on(self, match: BaseMatch) -> None:
        """Play chance's steps, up to a player's decision or the end."""
        while (actor := match.actor) is CHANCE:
            ids, odds = zip(*match.chances(), strict=True)
            match = match.apply(ids[self._rng.choice(len(ids), p=odds)])
        self._match = match
        self.agent_selection = self.agents[actor or 0]
        self.terminations = dict.fromkeys(self.agents, match.state.is_over)
        self.truncations = dict.fromkeys(self.agents, match.is_cut_off)
        self.rewards = dict(zip(self.agents, match.returns(), strict=True))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
