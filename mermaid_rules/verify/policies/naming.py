"""Finds the policy that a user names."""

import re
from collections.abc import Sequence
from functools import cache
from os.path import realpath
from pathlib import Path
from typing import Any

from mermaid_rules.core.document import Node
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import spellings_of, tidy
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.verify.policies.policy import USUAL, Bot, Policy, Uniform
from mermaid_rules.verify.policies.search.bot import SearchBot, read_effort
from mermaid_rules.verify.policies.strategy_files import (
    read_strategy,
    shipped_names,
    shipped_strategies,
)

_EFFORT = re.compile(r"(?:search|搜索)\s*:(.*)", re.IGNORECASE)
_MOST_FILES = 20
_CIRCULAR = Text(
    "`otherwise` goes round in a circle, or through more than {n} files",
    "“其余”绕成了圈，或经过的文件超过 {n} 个",
).format(n=_MOST_FILES)
_POLICY = Text("policy", "策略")
_ONE_EACH = Text(
    "give one for all, or one for each of the {n} seats", "应只给一个，或 {n} 个座位各一个"
)


def read_policy(
    node: Node, game: str, folder: Path = Path(), within: tuple[str, ...] = ()
) -> Policy:
    """A policy by its name, or a strategy file by its path, which is taken from `folder`.

    A path has a dot or a slash in it. `within` holds the files whose `otherwise` led here.
    """
    if isinstance(node.value, Policy):
        return node.value
    if isinstance(node.value, str) and (effort := _EFFORT.fullmatch(tidy(node.string()))):
        digits = effort[1].strip()
        is_whole = digits.isascii() and digits.isdecimal() and len(digits) < 20
        value = int(digits) if is_whole else digits
        return SearchBot(
            game,
            read_effort(Node(value, node.source, (*node.path, Text("search:EFFORT", "搜索:力度")))),
        )
    if isinstance(node.value, Path) or not {*"./\\"}.isdisjoint(tidy(node.string())):
        return _from_file(node, game, folder, within)
    definition = definition_of(game)
    usual = {"bot": Bot(game), "random": Uniform(), "search": SearchBot(game)}
    name = node.string()
    if name not in usual and name not in shipped_strategies(definition):
        names = {each.en: [each.zh] for each in policy_names(definition)}
        name = node.name(_POLICY, spellings_of(names))
    return usual.get(name) or _shipped(definition, name)


def policy_names(game: Definition[Any]) -> list[Text]:
    """Each policy that needs no file."""
    return [*(Text(*pair) for pair in USUAL.items()), *shipped_names(game)]


def _from_file(node: Node, game: str, folder: Path, within: tuple[str, ...]) -> Policy:
    path = folder / str(node.value).strip()
    with node.blamed():
        document = load_toml(path)
    if realpath(path) in within or len(within) == _MOST_FILES:
        node.fail(_CIRCULAR)
    within += (realpath(path),)
    return read_strategy(
        document, game, lambda other: read_policy(other, game, path.parent, within)
    )


@cache
def _shipped(game: Definition[Any], name: str) -> Policy:
    return read_policy(Node(shipped_strategies(game)[name]), game.name)


def read_policies(node: Node, game: str, folder: Path = Path()) -> tuple[Policy, ...]:
    """One policy, or a list with one for each seat."""
    nodes = node.items(1, 26) if isinstance(node.value, list | tuple) else [node]
    return tuple(read_policy(each, game, folder) for each in nodes)


def by_seat(policies: Sequence[Policy], players: int) -> tuple[Policy, ...]:
    """A policy for each seat, from one for all or one for each."""
    if len(policies) not in (1, players):
        Node(None, path=("policy",)).fail(_ONE_EACH.format(n=players))
    return tuple(policies) * (players // len(policies))
