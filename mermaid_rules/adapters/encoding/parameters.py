"""A game, its rules and its start as OpenSpiel's flat parameters, and back.

OpenSpiel saves a game as one string of its parameters, so they must not depend on a file. A table
goes in as JSON, percent-encoded because that string has no way to quote a comma.
"""

import json
import re
from collections.abc import Mapping
from typing import Any, Final
from urllib.parse import quote, unquote

from mermaid_rules import data
from mermaid_rules.adapters.encoding import begin, encode, encoding_of
from mermaid_rules.adapters.encoding.match import BaseMatch
from mermaid_rules.adapters.encoding.starts import begin_at, read_start
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import State
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.game import Game

_COMMON: Final = {"players": 0, "house": "", "start": "", "max_turns": 0}
"""A number is 0 where the game's own usual one is not known yet."""
_TAKEN: Final = (*_COMMON, "characters", "name")


def defaults(game: Definition[Any] | None) -> dict[str, Any]:
    """Every parameter of a game, with the value that it has when it is not given.

    A game whose code has not been run has only those that any game may have.
    """
    if game is None:
        return dict(_COMMON)
    kind = encoding_of(game.name)
    return {
        "players": kind.usual_players(game),
        "house": "",
        "start": "",
        # Not the default option, which would override a house-rule file's.
        **dict.fromkeys(map(_key, game.spec.rulings), ""),
        **dict.fromkeys(game.spec.ids("variant"), False),
        **({"characters": ""} if game.spec.read("names").get("character") else {}),
        **({} if kind.default_turns is None else {"max_turns": kind.default_turns}),
    }


def read(game: str, given: Mapping[str, Any], is_early: bool = False) -> BaseMatch:
    """The match that a user's parameters ask for. `is_early` if they have `defaults(None)`."""
    spec, usual = definition_of(game).spec, defaults(definition_of(game))
    if is_early:
        given = {name: value for name, value in given.items() if value}
    given = usual | dict(given)
    players, max_turns = given["players"], given.get("max_turns")
    if max_turns == 0 == usual.get("max_turns"):
        max_turns = None
    if given.get("characters"):
        names = Node(given["characters"].split("+"), path=("characters",))
        if len(players := [name.value for name in names.items()]) != given["players"]:
            wrong = Text(
                "{n} are named, but players is {count}", "写了 {n} 个，但 players 是 {count}"
            )
            names.fail(wrong.format(n=len(players), count=given["players"]))
    rulings = {id: unquote(given[_key(id)]) for id in spec.rulings if given[_key(id)]}
    variants = [variant for variant in spec.ids("variant") if given[variant]]
    terms = Terms(rulings, variants, _json_or_path(given, "house"))
    if (start := _json_or_path(given, "start")) is None:
        return begin(encode(game, players, terms, max_turns))
    played = read_start(start if isinstance(start, str) else _game_in(start))
    return begin_at(played, game, players, terms, max_turns)


def settled(start: BaseMatch) -> dict[str, Any]:
    """The parameters that spell out this start and all its rules.

    None is empty, since early releases of OpenSpiel cannot read an empty value back.
    """
    encoding, edition = start.encoding, start.origin.edition
    spelled = {
        "players": encoding.players,
        **{_key(id): _option(option) for id, option in edition.rulings.as_dict().items()},
        **{variant: variant in edition.variants for variant in edition.numbers.spec.ids("variant")},
    }
    if house := edition.numbers.changes():
        spelled["house"] = _quoted(house)
    if isinstance(seating := encoding.seating(start.origin), tuple):
        spelled["characters"] = "+".join(seating)
    if encoding.max_turns:
        spelled["max_turns"] = encoding.max_turns
    if start.state != encoding.start:
        spelled["start"] = start_text(start.as_game())
    return spelled


def start_text(start: Game[Any]) -> str:
    """A game as the parameter `start`: its first state's document, and then each action's text."""
    return _quoted([data.to_data(start.start), *map(str, start.actions)])


def _key(ruling: str) -> str:
    """A ruling's parameter: its id, unless that means something else."""
    return f"ruling_{ruling}" if ruling in _TAKEN else ruling


def _option(option: str) -> str:
    """An option, escaped where OpenSpiel would read it back as a number or as a truth value."""
    text = quote(option, safe="")
    is_misread = re.fullmatch(r"[-+.0-9]+|[Tt]rue|[Ff]alse", text)
    return f"%{ord(text[0]):02X}{text[1:]}" if is_misread else text


def _game_in(value: object) -> Game[Any]:
    """The game in a `start_text`, or in a state's document alone."""
    first, *steps = value if isinstance(value, list) else [value]
    with Node(value, path=("start",)).blamed():
        game = Game(data.from_data(first, State))  # type: ignore[type-abstract, unused-ignore]
        for step in steps:
            game = game.apply(game.state.parse_action(Node(step).string()))
    return game


def _quoted(value: object) -> str:
    return quote(json.dumps(value, separators=(",", ":")), safe="")


def _json_or_path(given: Mapping[str, Any], name: str) -> Any:
    text = unquote(given.get(name, ""))
    if not re.match(r"\s*(\[\s*)?{", text):
        return given.get(name) or None
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        broken = Text("not valid JSON: {why}", "不是有效的 JSON：{why}")
        Node(text, path=(name,)).fail(broken.format(why=error))
