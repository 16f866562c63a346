"""Hypothesis strategies for readings, games and reachable states. Needs the `hypothesis` extra.

Every example is played through the engine, so it is legal. Play is steered toward rare rules, not
drawn at the game's own odds. Examples shrink toward default rulings, few players and few steps.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, Final, TypeAlias, TypeVar

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, State
from mermaid_rules.core.values import native
from mermaid_rules.define.definition import Definition
from mermaid_rules.game import Game
from mermaid_rules.games import DEFAULT_GAME as _GAME

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        "the strategies need Hypothesis: install mermaid-rules[hypothesis]"
    ) from error

__all__ = ["games", "readings", "states"]

_T = TypeVar("_T")
_Given: TypeAlias = _T | st.SearchStrategy[_T] | None
_House: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

_MAX_STEPS: Final = 1000
_STOPS: Final = 3
"""Where a game may be cut short, so many of the least picks cut it."""


def readings(
    game: str = _GAME, *, rulings: Mapping[str, str] | None = None
) -> st.SearchStrategy[dict[str, str]]:
    """An option for every ruling, as `new_game` takes them. Those in `rulings` stay as given."""
    spec = definition_of(game).spec
    fixed = spec.read_rulings(Node({} if rulings is None else rulings, path=("rulings",)))
    return st.fixed_dictionaries(
        {
            name: st.just(fixed[name]) if name in fixed else st.sampled_from(list(ruling.options))
            for name, ruling in spec.rulings.items()
        }
    )


def games(
    game: str = _GAME,
    *,
    players: _Given[int | Sequence[str]] = None,
    rulings: _Given[Mapping[str, str]] = None,
    variants: _Given[Iterable[str]] = None,
    house: _Given[_House] = None,
    whole: bool = True,
    max_steps: int = _MAX_STEPS,
) -> st.SearchStrategy[Game[Any]]:
    """Games played until nobody can act, or for `max_steps`; unless `whole`, cut at any step.

    `players`, `rulings`, `variants` and `house` are each a value for `new_game`, or a strategy for
    one. The first three vary if left out, and so do the characters unless `players` names them.
    """
    rules = definition_of(game)
    max_steps = Node(max_steps, path=("max_steps",)).integer(0, 4000)
    if isinstance(variants, Iterable) and not isinstance(variants, str | Mapping):
        variants = list(variants)  # An iterator would serve one example only.
    # A bad value is refused now, not in the middle of a test.
    edition = rules.edition(Terms(_value(rulings), _value(variants), _value(house)))
    if _value(players) is not None and not isinstance(house, st.SearchStrategy):
        rules.start(_value(players), edition)
    any_reading = readings(game)

    @st.composite
    def played(draw: st.DrawFn) -> Game[Any]:
        def drawn(given: Any) -> Any:
            return draw(given) if isinstance(given, st.SearchStrategy) else given

        reading = drawn(any_reading if rulings is None else rulings)
        edition = rules.edition(Terms(reading, drawn(variants), drawn(house)))
        if variants is None:
            edition = _with_variants(draw, rules, edition)
        seats = drawn(st.sampled_from(rules.counts(edition)) if players is None else players)
        characters = (
            list(edition.numbers.glossary.ids(kind)) if (kind := rules.character_kind) else []
        )
        history = Game(rules.start(_with_characters(draw, characters, seats), edition))
        return _play(draw, rules, history, 0 if whole else _STOPS, max_steps)

    return played()


def states(
    game: str = _GAME,
    *,
    players: _Given[int | Sequence[str]] = None,
    rulings: _Given[Mapping[str, str]] = None,
    variants: _Given[Iterable[str]] = None,
    house: _Given[_House] = None,
    max_steps: int = _MAX_STEPS,
) -> st.SearchStrategy[Any]:
    """Reachable states, from set-up to the end, mid-round included. See `games`."""
    return games(
        game,
        players=players,
        rulings=rulings,
        variants=variants,
        house=house,
        whole=False,
        max_steps=max_steps,
    ).map(lambda history: history.state)


def _value(given: Any) -> Any:
    return None if isinstance(given, st.SearchStrategy) else given


def _with_variants(draw: st.DrawFn, rules: Definition[Any], edition: Any) -> Any:
    """The edition with any of the variants that its numbers leave room for."""
    for variant in rules.spec.ids("variant"):
        if draw(st.booleans()):
            with suppress(BadInput):
                edition = edition.changed(variants=[variant])
    return edition


def _with_characters(draw: st.DrawFn, characters: list[str], players: Any) -> Any:
    """For a count, so many of the game's characters, if it has any."""
    players = native(players)
    if type(players) is not int or not 0 < players <= len(characters):
        return players
    # All are drawn, so that shrinking the count leaves the later draws where they were.
    return draw(st.permutations(characters))[:players]


def _play(
    draw: st.DrawFn, rules: Definition[Any], game: Game[Any], stops: int, max_steps: int
) -> Game[Any]:
    while len(game.actions) < max_steps and game.state.legal_actions():
        if (action := _action(draw, rules, game.state, stops)) is None:
            break
        game = game.apply(action)
    return game


def _action(draw: st.DrawFn, rules: Definition[Any], state: State, stops: int = 0) -> Action | None:
    """A legal action, or `None` for the `stops` least picks.

    The next picks take the actions in order, so each can come up and can be shrunk to. The rest
    are shared out in the same order by the steering's weights, so a lower pick is never a later
    action among them.
    """
    actions = state.legal_actions()
    size = 1 + (len(actions) + stops).bit_length() // 8  # At least half of the picks are steered.
    pick = int.from_bytes(draw(_picks(size))) - stops
    if pick < len(actions):
        return actions[pick] if pick >= 0 else None
    steered = 256**size - stops - len(actions)
    return rules.steer(state, _Fixed((pick - len(actions) + 0.5) / steered))


@cache
def _picks(size: int) -> st.SearchStrategy[bytes]:
    """Bytes are drawn evenly, where `integers` may favour the small ones."""
    return st.binary(min_size=size, max_size=size)


class _Fixed(Random):
    """Stands in for a generator, so that a weighted choice falls where Hypothesis says."""

    def __init__(self, share: float) -> None:
        self._share = share

    def random(self) -> float:
        return self._share
