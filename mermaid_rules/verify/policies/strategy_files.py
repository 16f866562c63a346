"""Reads a strategy file, and finds those that ship with a game."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Final, get_args

from mermaid_rules.core.document import Node
from mermaid_rules.core.files import shipped
from mermaid_rules.core.keys import key_text
from mermaid_rules.core.text import COMMA, Text, as_text
from mermaid_rules.define import Definition
from mermaid_rules.define.shipped import ShippedGame
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.language.parser import Defer, parse
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Type
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.policies.patterns import read_pattern
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.policies.strategy import Kind, Preference, Strategy

KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
_BY_WORDS: Final = ("pick", "avoid")
_DEFER: Final[Defer] = "all but typos"
"""The name of a new card is looked up in the edition that is played."""
_MOST_PREFERENCES: Final = 200
_LONGEST_NAME: Final = 80
_NAME: Final = re.compile(rf"[^\x00-\x1f\x7f-\x9f]{{1,{_LONGEST_NAME}}}")
_KEYS: Final = {
    "name": "名称",
    "otherwise": "其余",
    "prefer": "偏好",
    "when": "当",
    "among": "范围",
    "pick": "选",
    "avoid": "不选",
    "want": "力求",
}
_UNSAID: Final = Text(
    "preferences from a file, with {otherwise} for the rest", "文件里的偏好，其余交给“{otherwise}”"
)
_ONE_KIND: Final = Text("give exactly one of {keys}", "{keys} 必须恰好写一个")
_NO_AMONG: Final = Text("`{kind}` takes no `among`", "“{kind}”不能带“范围”")
_NO_NAME: Final = Text(
    "a name is one line of 1 to {n} characters", "名称应为一行，1 至 {n} 个字符"
).format(n=_LONGEST_NAME)


def key(name: str) -> Text:
    """A key of a strategy file, in both languages."""
    return Text(name, _KEYS[name]) if name in _KEYS else key_text(name)


def _chinese(name: str) -> list[str]:
    return [_KEYS[name]] if name in _KEYS else []


def shipped_strategies(game: Definition[Any]) -> dict[str, Path]:
    """The files that come with a game, or with the one that it is derived from, by name."""
    if not isinstance(game, ShippedGame):
        return {}
    files = shipped("specs", game.original.name, "strategies").glob("*.toml")
    return {file.stem: file for file in sorted(files)}


def shipped_names(game: Definition[Any]) -> list[Text]:
    """The names of those files, each with its Chinese."""
    files = shipped_strategies(game).items()
    return [
        Text(name, (load_toml(file).get("name") or Node(name)).text().zh) for name, file in files
    ]


def read_strategy(document: Node, game: str, read_policy: Callable[[Node], Policy]) -> Strategy:
    """A strategy for a game. One for a shipped game also serves those derived from it."""
    backend = backend_of(game)
    definition = backend.definition
    original = [definition.original.name] if isinstance(definition, ShippedGame) else []
    document.game(dict.fromkeys([definition.name, *original]))
    entries = document.table(
        ["format", "game", "prefer"], ["name", "says", "otherwise"], chinese=_chinese
    )
    name = entries["name"].text() if "name" in entries else as_text(Path(document.source).stem)
    name = Text(name.en.strip(), name.zh.strip())
    if "name" in entries and not (_NAME.fullmatch(name.en) and _NAME.fullmatch(name.zh)):
        entries["name"].fail(_NO_NAME)
    tables = entries["prefer"].items(1, _MOST_PREFERENCES)
    preferences = tuple(_read_preference(table, backend) for table in tables)
    otherwise = read_policy(entries.get("otherwise", Node("bot")))
    says = (
        entries["says"].text() if "says" in entries else _UNSAID.format(otherwise=otherwise.called)
    )
    phrase = Text(*(" ".join(words.split()).rstrip(".。") for words in (says.en, says.zh)))
    return Strategy(definition.name, name, phrase, preferences, otherwise)


def _read_preference(table: Node, game: Backend) -> Preference:
    entries = table.table(optional=["when", *KINDS, "among"], chinese=_chinese)
    kinds = [kind for kind in KINDS if kind in entries]
    if len(kinds) != 1:
        table.fail(_ONE_KIND.format(keys=COMMA.join(map(key, KINDS))))
    kind, worth = kinds[0], None
    if kind not in _BY_WORDS:
        worth = _read_term(game, TRUTH if kind == "want" else NUMBER, entries[kind], _DEFER)
    elif "among" in entries:
        entries["among"].fail(_NO_AMONG.format(kind=key(kind)))
    texts = _texts(entries, kind if kind in _BY_WORDS else "among")
    number = partial(_read_term, game, NUMBER, defer=_DEFER)
    return Preference(
        when=_read_term(game, TRUTH, entries["when"], _DEFER) if "when" in entries else None,
        patterns=tuple(read_pattern(text, game.definition, number) for text in texts),
        worth=-worth if worth and kind == "minimum" else worth,
        kind=kind,
        written=tuple((k, tuple(n.string() for n in _texts(entries, k))) for k in entries),
        place=Node(None, table.source, table.path),
    )


def _texts(entries: Mapping[str, Node], name: str) -> list[Node]:
    """What a key holds, which may be missing, one text or a list."""
    if (node := entries.get(name)) is None:
        return []
    return node.items(1, 100) if isinstance(node.value, list | tuple) else [node]


def _read_term(game: Backend, wanted: Type, node: Node, defer: Defer = "none") -> Term:
    text = node.string()
    with node.blamed():
        return parse(text, game.vocabulary, wanted, defer)
