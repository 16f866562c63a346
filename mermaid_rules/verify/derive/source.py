"""Finds the syntax tree of a running function, and what can be told of its names by reading it."""

import ast
import linecache
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any, Final, TypeAlias

from mermaid_rules.verify.derive.values import NotDerivable

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
_READERS: Final = {
    "len",
    "tuple",
    "list",
    "sorted",
    "sum",
    "min",
    "max",
    "any",
    "all",
    "next",
    "dict",
}
"""Built-in functions that are done with their arguments when they return."""
_COMPREHENSIONS: Final = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def definition(function: FunctionType) -> Definition:
    """A function's tree. It is refused unless the text compiles to the very code that is running."""
    code = function.__code__
    for _ in range(2):
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        if (found := _definitions(text, code.co_filename).get(code)) is not None:
            return found
        linecache.checkcache(code.co_filename)
    place = f"{code.co_filename}:{code.co_firstlineno}"
    raise NotDerivable(f"`{code.co_qualname}`, whose source is missing or has changed", place)


@lru_cache(maxsize=256)
def _definitions(text: str, file: str) -> dict[CodeType, Definition]:
    try:
        tree = ast.parse(text, file)
        codes = list(_codes(compile(tree, file, "exec", dont_inherit=True)))
    except SyntaxError:
        return {}
    nodes: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            line = min(each.lineno for each in (node, *node.decorator_list))
            nodes.setdefault((node.name, line), []).append(node)
        elif isinstance(node, ast.Lambda):
            nodes.setdefault(("<lambda>", node.lineno), []).append(node)
    found = ((code, nodes.get((code.co_name, code.co_firstlineno), [])) for code in codes)
    return {code: candidates[0] for code, candidates in found if len(candidates) == 1}


def _codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes(constant)


class Scope:
    """One function's names."""

    def __init__(self, node: Definition, file: str, names: dict[str, Any]) -> None:
        self.node, self.file, self.globals = node, file, names
        self._parents = {child: n for n in ast.walk(node) for child in ast.iter_child_nodes(n)}
        self._bindings: dict[str, list[Any]] = {}
        for each in self._parents:
            name = getattr(each, "name", None) if isinstance(each, ast.pattern) else None
            if isinstance(each, ast.arg):
                name = each.arg
            elif isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Load):
                name = each.id
            if name:
                self._bindings.setdefault(name, []).append(each)

    def place(self, node: Any) -> str:
        return f"{self.file}:{node.lineno}"

    def refuse(self, node: Any, what: str | None = None) -> NotDerivable:
        """The error for code outside the subset."""
        first_line = ast.unparse(node).partition("\n")[0]
        return NotDerivable(what or f"`{first_line}`", self.place(node))

    @cached_property
    def locals(self) -> frozenset[str]:
        """The function's own variables, without those of its comprehensions and lambdas."""
        inner = (*_COMPREHENSIONS, ast.Lambda)
        return frozenset(
            name
            for name, bindings in self._bindings.items()
            if any(not self._is_within(binding, inner) for binding in bindings)
        )

    def owns(self, name: str) -> bool:
        """Whether a variable only ever holds a list or dict that nothing else refers to.

        Only then is changing that list the same as giving the variable a new one.
        """
        uses = [n for n in self._parents if isinstance(n, ast.Name) and n.id == name]
        reads = all(self._only_reads(use) for use in uses if isinstance(use.ctx, ast.Load))
        return reads and name in self._bindings and all(map(self._is_new, self._bindings[name]))

    def _is_new(self, target: ast.AST) -> bool:
        parent = self._parents[target]
        if isinstance(parent, ast.AugAssign):
            return True
        if isinstance(parent, ast.AnnAssign) or (
            isinstance(parent, ast.Assign) and len(parent.targets) == 1
        ):
            displays = (ast.List, ast.ListComp, ast.Dict, ast.DictComp)
            copies = self._builtin(parent.value) in ("list", "sorted", "dict")
            return copies or isinstance(parent.value, displays)
        return False

    def _only_reads(self, use: ast.Name) -> bool:
        parent = self._parents[use]
        if self._is_within(use, ast.Return):
            return True
        if isinstance(parent, ast.Attribute):
            return parent.attr in ("append", "count", "index", "get")
        if isinstance(parent, ast.Call) and self._builtin(parent) in ("enumerate", "zip"):
            parent = self._parents[parent]
        if isinstance(parent, ast.For):
            return not any(self._changes(each, use.id) for each in ast.walk(parent))
        if isinstance(parent, ast.comprehension):
            made = self._parents[parent]
            return not isinstance(made, ast.GeneratorExp) or self._is_used_at_once(made)
        if isinstance(parent, ast.Call):
            alone = parent.args == [use] and not self._is_within(use, ast.keyword)
            return alone and self._builtin(parent) in _READERS
        plain = (ast.Subscript, ast.Starred, ast.Compare, ast.BinOp, ast.UnaryOp, ast.If, ast.While)
        return isinstance(parent, plain) or getattr(parent, "test", None) is use

    def _changes(self, node: ast.AST, name: str) -> bool:
        stores = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        inner = node.target if isinstance(node, ast.AugAssign) else None
        if stores or (isinstance(node, ast.Attribute) and node.attr == "append"):
            inner = getattr(node, "value", None)
        return isinstance(inner, ast.Name) and inner.id == name

    def check_capture(self, node: ast.Lambda | ast.GeneratorExp) -> None:
        """Refuse code that runs later, if a variable that it reads could change before then."""
        if self._is_used_at_once(node):
            return
        around, loops = set(self._around(node)), (ast.For, ast.While, *_COMPREHENSIONS)
        for name in [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]:
            outer = [each for each in self._bindings.get(name, ()) if self._home(each) in around]
            late = any(self._is_within(each, loops) or each.lineno > node.lineno for each in outer)
            if len(outer) > 1 or late or any(self._changes(each, name) for each in self._parents):
                raise self.refuse(node, f"code that reads `{name}` later, when it may have changed")

    def _home(self, binding: ast.AST) -> ast.AST:
        """The function, lambda or comprehension whose variable this is."""
        inner = (*_COMPREHENSIONS, ast.Lambda)
        return next((n for n in self._around(binding) if isinstance(n, inner)), self.node)

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.node:
            yield (node := self._parents[node])

    def _is_used_at_once(self, node: ast.AST) -> bool:
        parent = self._parents[node]
        if isinstance(parent, ast.keyword) and parent.arg == "key":
            parent = self._parents[parent]
        elif isinstance(node, ast.Lambda):
            return False
        if isinstance(parent, ast.Starred | ast.YieldFrom):
            return True
        first = isinstance(parent, ast.Call) and node not in parent.args[1:]
        return first and self._builtin(parent) in _READERS

    def _builtin(self, node: ast.AST | None) -> str | None:
        """The name of the built-in function that a node calls, if it calls one."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            name = node.func.id
            return None if name in self._bindings or name in self.globals else name
        return None

    def _is_within(self, node: ast.AST, kinds: Any) -> bool:
        return any(isinstance(n, kinds) for n in self._around(node) if n is not self.node)
