"""A digest of what some terms mean, by which a stored answer is known to fit today's question."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from mermaid_rules.verify.derive.terms import Cond, Int, Later, Pick


class Digests:
    """Two terms have one digest only if they are built alike from picks with the same numbers."""

    def __init__(self) -> None:
        self._known: dict[Any, str] = {}

    def of(self, values: Iterable[Any]) -> str:
        """The digest of some terms and plain values."""
        values = list(values)
        waiting = [value for value in values if _is_node(value)]
        while waiting:
            node = waiting[-1]
            parts = [] if node in self._known else _parts(node)
            if missing := [part for part in parts if _is_node(part) and part not in self._known]:
                waiting += missing
            elif waiting.pop() not in self._known:
                self._known[node] = self._joined(parts)
        return self._joined(values)

    def _joined(self, parts: list[Any]) -> str:
        text = " ".join([self._known[part] if _is_node(part) else repr(part) for part in parts])
        return blake2b(text.encode(), digest_size=12).hexdigest()


def _is_node(value: object) -> bool:
    return isinstance(value, Cond | Int | Pick)


def _parts(node: Cond | Int | Pick) -> list[Any]:
    if isinstance(node, Pick):
        return ["pick", node.number, node.when, *node.available]
    if isinstance(node, Cond) and node.op == "not":
        return ["not", node.negation]
    span = [node.least, node.most] if isinstance(node, Int) else []
    if isinstance(node.args, Later):
        return [node.op, *span, node.args.term]
    if node.op in ("select", "cases"):
        return [node.op, *span, *(part for pair in node.args for part in pair)]
    args = node.args if isinstance(node.args, tuple) else (node.args,)
    return [node.op, *span, *(args[:1] if node.op == "watched" else args)]
