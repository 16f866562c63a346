"""Finds the policy that a user names."""

from collections.abc import Sequence
from pathlib import Path

from mermaid_rules.core.document import Node
from mermaid_rules.core.text import Text
from mermaid_rules.verify.policies.policy import Bot, Policy, Uniform

_POLICY = Text("policy", "策略")
_ONE_EACH = Text(
    "give one for all, or one for each of the {n} seats", "应只给一个，或 {n} 个座位各一个"
)


def read_policy(node: Node, game: str, folder: Path = Path()) -> Policy:
    """A policy by its name. A path is taken from `folder`."""
    if isinstance(node.value, Policy):
        return node.value
    return Bot(game) if node.name(_POLICY, ["bot", "random"]) == "bot" else Uniform()


def read_policies(node: Node, game: str, folder: Path = Path()) -> tuple[Policy, ...]:
    """One policy, or a list with one for each seat."""
    nodes = node.items(1, 26) if isinstance(node.value, list | tuple) else [node]
    return tuple(read_policy(each, game, folder) for each in nodes)


def by_seat(policies: Sequence[Policy], players: int) -> tuple[Policy, ...]:
    """A policy for each seat, from one for all or one for each."""
    if len(policies) not in (1, players):
        Node(None, path=("policy",)).fail(_ONE_EACH.format(n=players))
    return tuple(policies) * (players // len(policies))
