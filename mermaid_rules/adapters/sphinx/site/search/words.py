"""The words that players use for what the rules call something else."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple

from mermaid_rules.core.document import Node
from mermaid_rules.core.files import shipped
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.define.shipped import ShippedGame
from mermaid_rules.formats.toml import load_toml

FILE: Final = "search.toml"


class Words(NamedTuple):
    """What a game adds to the search."""

    names: list[str]
    """What the game itself is called."""
    alike: list[list[str]]
    """Sets of words that mean the same in this game."""
    asked: dict[str, list[str]]
    """By rule, questions that it answers."""


def common() -> dict[str, Any]:
    """The words of any board game, as the scripts read them."""
    lists = tomllib.loads(Path(__file__).with_name("common.toml").read_text(encoding="utf-8"))
    return {
        "ignored": [word for line in lists["ignored"] for word in _split(line)],
        "weak": [_split(line) for line in lists["weak"]],
        "alike": [_split(line) for line in lists["alike"]],
    }


def of_game(game: Definition[Any]) -> Words:
    """Its things' names, and the words in its files. Raises `BadInput` for a mistake in one."""
    spec, title = game.spec, game.spec.book.title
    words = Words([game.name, title.en, title.zh], list(_names_of_things(game)), {})
    for owner, file in _files(game):
        parts = load_toml(file).document(owner, optional=("names", "alike", "asked"))
        if owner == game.name:
            words.names.extend(_strings(parts.get("names")))
        words.alike.extend(map(_split, _strings(parts.get("alike"))))
        if "asked" in parts:
            asked = parts["asked"].entries(
                lambda key: key.name(Text("rule", "规则"), [*spec.rules])
            )
            for rule, questions in asked.items():
                words.asked.setdefault(rule, []).extend(_strings(questions))
    return words


def _files(game: Definition[Any]) -> Iterator[tuple[str, Path]]:
    """Each with the game that it is for. A derived game has the shipped game's file too."""
    if isinstance(game, ShippedGame):
        # In a folder of its own, since the stored proofs' keys cover the files beside the rules.
        yield game.original.name, shipped("specs", game.original.name, "site", FILE)
    if not game.is_shipped and (game.folder / FILE).is_file():
        yield game.name, game.folder / FILE


def _names_of_things(game: Definition[Any]) -> Iterator[list[str]]:
    for things in game.spec.read("names").values():
        for thing in things.values():
            yield list(dict.fromkeys([thing["en"], thing["zh"], *thing.get("also", ())]))


def _strings(node: Node | None) -> list[str]:
    return [each.string() for each in node.items()] if node else []


def _split(line: str) -> list[str]:
    return [word.strip() for word in re.split("[,，、]", line) if word.strip()]
