"""The options that commands share."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Final

from mermaid_rules.cli.help import Option
from mermaid_rules.core.choices import game_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms, given_twice
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import fold, tidy
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.games import DEFAULT_GAME as DEFAULT_GAME

if TYPE_CHECKING:
    from mermaid_rules.verify.origin import Origin


class Lang(StrEnum):
    en = "en"
    zh = "zh"


LANGUAGES: Final = (Text("en", "英文"), Text("zh", "中文"))


def _title(game: str, language: Language) -> str:
    return game if language == "en" else game_name(definition_of(game).spec).zh


_GAME: Final = Option(
    "--game",
    Text(
        "Which game: its name, or its folder, as in ./pig.",
        "哪款游戏：写它的名称，或它的文件夹，如 ./pig。",
    ),
    "NAME",
    shown=_title,
)
GameOption = Annotated[str, _GAME]
OptionalGameOption = Annotated[str | None, _GAME]
"""For a command whose record, or claim file, may say which game is meant."""
FromOption = Annotated[
    str | None,
    Option(
        "--from",
        Text("Only the games that continue this record.", "只看接着这份记录往下玩的对局。"),
        "RECORD",
    ),
]
PlayersOption = Annotated[
    list[int] | None,
    Option("--players", Text("A player count. Repeatable.", "玩家人数。可重复。"), "N"),
]
RulingOption = Annotated[
    list[str] | None,
    Option(
        "--ruling",
        Text("Choose a reading. Repeatable.", "为一条裁定选定答案。可重复。"),
        "NAME=OPTION",
    ),
]
VariantOption = Annotated[
    list[str] | None,
    Option("--variant", Text("Add a variant. Repeatable.", "加入一种变体。可重复。"), "NAME"),
]
HouseOption = Annotated[
    str | None,
    Option("--house", Text("Play by a house-rule file.", "按一份房规文件来玩。"), "FILE"),
]
LangOption = Annotated[
    Lang,
    Option(
        "--lang",
        Text(
            "The language: en (the default), or zh for 中文.",
            "输出的语言：中文或英文。默认为英文。",
        ),
        choices=LANGUAGES,
        shown=lambda *_: "",
    ),
]
JsonOption = Annotated[
    bool,
    Option("--json", Text("Print JSON Lines and nothing else.", "只输出 JSON Lines，供程序读取。")),
]


def read_terms(rulings: list[str] | None, variants: list[str] | None, house: str | None) -> Terms:
    """What `--ruling`, `--variant` and `--house` ask for."""
    parts = [tidy(written).partition("=") for written in rulings or ()]
    pairs = [(name.strip(), option.strip()) for name, equals, option in parts if equals]
    answers = tuple(Node(answer, "--ruling") for answer, equals, _ in parts if not equals)
    listed = Node(variants or [], path=("--variant",))
    return Terms(one_each(pairs, "--ruling"), listed, house, answers)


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
            Node(name, source).fail(given_twice(name, first, option))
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
