"""The games that this process knows, by name. Each is loaded when it is first asked for."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import fold, lookup, nearest, spellings_of, unknown
from mermaid_rules.core.text import Text

if TYPE_CHECKING:
    from mermaid_rules.core.document import Node
    from mermaid_rules.define.definition import Definition

Loader: TypeAlias = Callable[[], "Definition[Any]"]

FINDERS: Final[list[Callable[[], Mapping[str, Loader]]]] = []
"""Slower sources of games, which are asked only about a name that has not been offered."""
WATCHERS: Final[list[Callable[["Definition[Any]"], None]]] = []
"""Each is called with a game's definition when that is first loaded."""
_OFFERED: Final[dict[str, Loader]] = {}
_LOADED: Final[dict[str, "Definition[Any]"]] = {}
_INSTALLED: Final[set[str]] = set()
"""The games that `FINDERS` gave. Only its own name makes us load one."""
_GAME: Final = Text("game", "游戏")
_OWN_GAME: Final = Text(
    "{error}. A game of your own is loaded with --game ./FOLDER, or load_game",
    "{error}。自己的游戏须用 --game ./文件夹 载入",
)


def offer(name: str, load: Loader) -> None:
    """Make a game known. The first to be offered under a name keeps it."""
    _OFFERED.setdefault(name, load)


def withdraw(name: str) -> None:
    """Forget a game that has failed its checks."""
    _OFFERED.pop(name, None)
    _LOADED.pop(name, None)


def known_games(wanted: object = None) -> list[str]:
    """Every game's name; or if the `wanted` one is at hand, just those that are."""
    if not (isinstance(wanted, str) and fold(wanted) in map(fold, tuple(_OFFERED))):
        for find in FINDERS:
            for name, load in find().items():
                if name not in _OFFERED:
                    _INSTALLED.add(name)
                offer(name, load)
    return list(_OFFERED)


def loaded_games() -> list["Definition[Any]"]:
    """The games whose definitions have been asked for so far."""
    return list(_LOADED.values())


def game_id(text: str) -> str:
    """The name of the game at hand whose Chinese title this is. Any other text is left as it is."""
    if not (typed := fold(text)).isascii():
        for name in tuple(_OFFERED):
            if typed in map(fold, _titles(name)):
                return name
    return text


def game_text(game: str) -> Text:
    """A game's name, and its Chinese title if it is at hand and has one."""
    return Text(game, (*_titles(game), game)[0])


def _titles(game: str) -> tuple[str, ...]:
    is_at_hand = game in _LOADED or (game in _OFFERED and game not in _INSTALLED)
    return definition_of(game).spec.game_names if is_at_hand else ()


def game_named(text: object, games: Sequence[str]) -> str:
    """Which of these games a user means."""
    try:
        return lookup(game_id(text) if isinstance(text, str) else text, _GAME, games)
    except BadInput:
        spellings = spellings_of({name: _titles(name) for name in games})
        error = unknown(text, _GAME, spellings)
        is_slip = nearest(str(text), spellings)
        raise BadInput(error if is_slip else _OWN_GAME.format(error=error)) from None


def definition_of(game: object) -> "Definition[Any]":
    """The game that a user calls `game`."""
    if type(game) is str and game in _LOADED:
        return _LOADED[game]
    name = game_named(game, known_games(game))
    if name not in _LOADED:
        definition = _LOADED.setdefault(name, _OFFERED[name]())
        for watch in WATCHERS:
            watch(definition)
    return _LOADED[name]


def definition_under(edition: Any) -> "Definition[Any]":
    """The game of which this is an edition."""
    return definition_of(edition.numbers.spec.game)


def definition_for(document: "Node") -> "Definition[Any]":
    """The game that a file says it is about."""
    return definition_of(document.game())
