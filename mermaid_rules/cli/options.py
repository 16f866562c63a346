"""The options that commands share."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import fold, quoted, tidy
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.games import DEFAULT_GAME as DEFAULT_GAME

if TYPE_CHECKING:
    from mermaid_rules.verify.origin import Origin


class Lang(StrEnum):
    en = "en"
    zh = "zh"


GameOption = Annotated[
    str,
    typer.Option(
        "--game", metavar="NAME", help="Which game: its name, or its folder, as in ./pig."
    ),
]
OptionalGameOption = Annotated[
    str | None,
    typer.Option(
        "--game", metavar="NAME", help="Which game: its name, or its folder, as in ./pig."
    ),
]
"""For a command whose record, or claim file, may say which game is meant."""
FromOption = Annotated[
    str | None,
    typer.Option("--from", metavar="RECORD", help="Only the games that continue this record."),
]
PlayersOption = Annotated[
    list[int] | None, typer.Option("--players", metavar="N", help="A player count. Repeatable.")
]
RulingOption = Annotated[
    list[str] | None,
    typer.Option("--ruling", metavar="NAME=OPTION", help="Choose a reading. Repeatable."),
]
VariantOption = Annotated[
    list[str] | None, typer.Option("--variant", metavar="NAME", help="Add a variant. Repeatable.")
]
HouseOption = Annotated[
    str | None, typer.Option("--house", metavar="FILE", help="Play by a house-rule file.")
]
LangOption = Annotated[
    Lang, typer.Option("--lang", case_sensitive=False, help="The language of the output.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]


def read_terms(rulings: list[str] | None, variants: list[str] | None, house: str | None) -> Terms:
    """What `--ruling`, `--variant` and `--house` ask for."""
    pairs = []
    for written in rulings or ():
        name, equals, option = tidy(written).partition("=")
        if not equals:
            wrong = Text("--ruling {text}: write NAME=OPTION", "--ruling {text}：应写成 名称=选项")
            raise BadInput(wrong.format(text=quoted(written)))
        pairs.append((name.strip(), option.strip()))
    return Terms(one_each(pairs, "--ruling"), Node(variants or [], path=("--variant",)), house)


def read_origin(
    record: str | None, game: str | None, players: list[int] | None, terms: Terms
) -> "Origin | None":
    """The game that `--from` names. It fixes what the other flags choose, so they must agree."""
    if record is None:
        return None
    from mermaid_rules.verify.origin import load_origin

    origin = load_origin(record)
    origin.require(terms, players or (), game)
    return origin


def game_meant(game: str | None, origin: "Origin | None") -> str:
    """The game of `--from`, or else of `--game`, or else the default."""
    return str(origin.game.start.game) if origin else game or DEFAULT_GAME


def one_each(pairs: Iterable[tuple[str, str]], source: str) -> Node:
    """Rulings with their options, as a table. One that is given two options is refused."""
    chosen: dict[str, tuple[str, str]] = {}
    for name, option in pairs:
        _, first = chosen.setdefault(fold(name), (name, option))
        if fold(first) != fold(option):
            twice = Text(
                "{name} is given two options, {one} and {other}; choose one",
                "{name} 给了两个选项：{one} 和 {other}；请只选一个",
            )
            Node(name, source).fail(
                twice.format(name=quoted(name), one=quoted(first), other=quoted(option))
            )
    return Node(dict(chosen.values()), source)


def read_counts(
    asked: list[int] | None, definition: Definition[Any], edition: object
) -> tuple[int, ...]:
    """The counts that `--players` selects: all that the edition allows, if it selects none."""
    allowed = definition.counts(edition)
    for count in asked or ():
        if count not in allowed:
            wrong = Text(
                "--players {n}: the game is for {counts}", "--players {n}：本游戏限 {counts} 人"
            )
            raise BadInput(wrong.format(n=count, counts=COMMA.join(allowed)))
    return tuple(count for count in allowed if not asked or count in asked)
