"""A game, its rules and its start as OpenSpiel's flat parameters, and back.

OpenSpiel saves a game as one string of its parameters, so they must not depend on a file. A table
goes in as JSON, percent-encoded because that string has no way to quote a comma.
"""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from mermaid_rules import data
from mermaid_rules.adapters.encoding import encode, encoding_of
from mermaid_rules.adapters.encoding.match import Match
from mermaid_rules.adapters.encoding.starts import begin_at, read_start
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import State
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game


def defaults(game: str) -> dict[str, Any]:
    """Every parameter of a game, with the value that it has when it is not given."""
    kind = encoding_of(game)
    return {
        "players": 3,
        "house": "",
        "start": "",
        # Not the default option, which would override a house-rule file's.
        **dict.fromkeys(definition_of(game).spec.rulings, ""),
        **dict.fromkeys(kind.variants, False),
        **({"characters": ""} if kind.has_characters else {}),
        **({"max_turns": kind.default_turns} if kind.default_turns else {}),
    }


def read(game: str, given: Mapping[str, Any]) -> Match:
    """The match that a user's parameters ask for, at its start."""
    players = given["players"]
    if given.get("characters"):
        names = Node(given["characters"].split("+"), path=("characters",))
        if len(players := [name.value for name in names.items()]) != given["players"]:
            wrong = Text(
                "{n} are named, but players is {count}", "写了 {n} 个，但 players 是 {count}"
            )
            names.fail(wrong.format(n=len(players), count=given["players"]))
    rulings = {
        ruling: given[ruling] for ruling in definition_of(game).spec.rulings if given[ruling]
    }
    variants = [variant for variant in encoding_of(game).variants if given[variant]]
    terms = Terms(rulings, variants, _json_or_path(given, "house"))
    if (start := _json_or_path(given, "start")) is None:
        return Match.begin(encode(game, players, terms, given.get("max_turns")))
    played = read_start(start if isinstance(start, str) else _game_in(start))
    return begin_at(played, game, players, terms, given.get("max_turns"))


def settled(start: Match) -> dict[str, Any]:
    """The parameters that spell out this start and all its rules.

    None is empty, since early releases of OpenSpiel cannot read an empty value back.
    """
    encoding, edition = start.encoding, start.origin.edition
    spelled = {
        "players": encoding.players,
        **edition.rulings.as_dict(),
        **{variant: variant in edition.variants for variant in encoding.variants},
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
