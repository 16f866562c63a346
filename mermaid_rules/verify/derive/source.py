"""Finds the syntax tree of a running function, and what can be told of its names by reading it."""

import ast
import linecache
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any, Final, TypeAlias

from mermaid_rules.define.mistakes import shown_path
from mermaid_rules.verify.derive.values import NotDerivable

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
_READERS: Final = {
    "all",
    "any",
    "dict",
    "len",
    "list",
    "max",
    "min",
    "next",
    "sorted",
    "sum",
    "tuple",
}
"""Built-in functions that are done with their arguments when they return."""
CHANGERS: Final = ("append", "extend", "remove")
"""The methods with which a function may change a list of its own."""
_COMPREHENSIONS: Final = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def definition(function: FunctionType) -> Definition:
    """A function's tree. Its text must compile to the very code that is running."""
    code = function.__code__
    for _ in range(2):
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        if (found := _definitions(text, code.co_filename).get(code)) is not None:
            return found
        linecache.checkcache(code.co_filename)
    place = f"{shown_path(code.co_filename) or code.co_filename}:{code.co_firstlineno}"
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
            line = min([node.lineno, *[each.lineno for each in node.decorator_list]])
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


def free_names(node: ast.AST) -> set[str]:
    """The names that some code reads from around it."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    found = set[str]().union(*map(free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.Lambda):
        return found - {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    if isinstance(node, _COMPREHENSIONS):
        return (found - _targets(node.generators)) | free_names(node.generators[0].iter)
    return found


def _read_later(node: ast.Lambda | ast.GeneratorExp) -> set[str]:
    """As `free_names`, but a generator works out what its first loop is over at once."""
    if isinstance(node, ast.Lambda):
        return free_names(node)
    first, *others = node.generators
    parts = [node.elt, *first.ifs, *others]
    return set[str]().union(*map(free_names, parts)) - _targets(node.generators)


def _targets(loops: Sequence[ast.comprehension]) -> set[str]:
    names = (each for loop in loops for each in ast.walk(loop.target))
    return {each.id for each in names if isinstance(each, ast.Name)}


def reads_too_early(loops: Sequence[ast.comprehension]) -> bool:
    """Whether a comprehension reads a variable that a later one of its loops sets."""
    return any(
        (index and free_names(loop.iter) & _targets(loops[index:]))
        or any(free_names(test) & _targets(loops[index + 1 :]) for test in loop.ifs)
        for index, loop in enumerate(loops)
    )


def _bound(node: ast.AST) -> str | None:
    """The name to which a node gives a value, if any."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", None)


class Scope:
    """One function's names."""

    def __init__(self, node: Definition, code: CodeType, names: dict[str, Any]) -> None:
        self.node, self.file, self.globals = node, code.co_filename, names
        self._enclosed = code.co_freevars
        self._parents = {child: n for n in ast.walk(node) for child in ast.iter_child_nodes(n)}
        self._bindings: dict[str, list[Any]] = {}
        for each in self._parents:
            if name := _bound(each):
                self._bindings.setdefault(name, []).append(each)
            # These change what a name means throughout the function, even if they are not reached.
            if isinstance(each, ast.Global | ast.Nonlocal):
                raise self.refuse(each)
            name = getattr(each, "attr", None) or getattr(each, "id", None) or name or ""
            if name.startswith("__") and not name.endswith("__"):
                raise self.refuse(each, f"the private name `{name}`")

    def place(self, node: Any) -> str:
        return f"{shown_path(self.file) or self.file}:{node.lineno}"

    def receiver(self, call: ast.AST) -> str:
        """The parameter that a `super()` here stands on; "" if it is not plainly in a method."""
        first = [*self.node.args.posonlyargs, *self.node.args.args][:1]
        is_hidden = "super" in self._bindings or "super" in self.globals
        is_plain = first and "__class__" in self._enclosed and not is_hidden
        return first[0].arg if is_plain and not self._is_nested(call) else ""

    def _is_nested(self, node: ast.AST) -> bool:
        """Whether it runs in a lambda or a comprehension. The first iterable of one does not."""
        around = [node, *self._around(node)][:-1]
        return any(
            isinstance(each, ast.Lambda)
            or (isinstance(each, _COMPREHENSIONS) and each.generators[0].iter not in around)
            for each in around
        )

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
        """Whether no reference to a variable's value outlasts this use of it."""
        if self._is_within(use, ast.Return):
            return True
        seen: ast.AST = use
        parent = self._parents[seen]
        if isinstance(parent, ast.Attribute):
            seen = self._parents[parent]
            if getattr(seen, "func", None) is not parent:
                return False
            if parent.attr not in ("keys", "values", "items"):
                return parent.attr in (*CHANGERS, "count", "index", "get")
            parent = self._parents[seen]
        if self._builtin(parent) in ("enumerate", "zip", "reversed"):
            seen, parent = parent, self._parents[parent]
        if isinstance(parent, ast.For):
            return not any(self._changes(each, use.id) for each in ast.walk(parent))
        if isinstance(parent, ast.comprehension):
            made = self._parents[parent]
            return not isinstance(made, ast.GeneratorExp) or self._is_used_at_once(made)
        if isinstance(parent, ast.Call):
            return parent.args == [seen] and self._builtin(parent) in _READERS
        plain = (ast.Subscript, ast.Starred, ast.Compare, ast.BinOp, ast.UnaryOp)
        return isinstance(parent, plain) or getattr(parent, "test", None) is seen

    def _changes(self, node: ast.AST, name: str) -> bool:
        stores = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        inner = node.target if isinstance(node, ast.AugAssign) else None
        if stores or (isinstance(node, ast.Attribute) and node.attr in CHANGERS):
            inner = getattr(node, "value", None)
        return isinstance(inner, ast.Name) and inner.id == name

    def captured(self, node: ast.Lambda | ast.GeneratorExp) -> set[str]:
        """The variables that some code reads later. One that could change by then is refused."""
        if self._is_used_at_once(node):
            return set()
        around, loops = set(self._around(node)), (ast.For, ast.While, *_COMPREHENSIONS)
        found = set()
        for name in sorted(_read_later(node)):
            outer = [each for each in self._bindings.get(name, ()) if self._home(each) in around]
            again = len(outer) > 1 or any(self._is_set_within(each, loops) for each in outer)
            if again or any(self._changes(each, name) for each in self._parents):
                raise self.refuse(node, f"code that reads `{name}` later, when it may have changed")
            found |= {name} if outer else set()
        return found

    def _is_set_within(self, binding: ast.AST, loops: Any) -> bool:
        return not isinstance(binding, ast.arg) and self._is_within(binding, loops)

    def _home(self, binding: ast.AST) -> ast.AST:
        """The function, lambda or comprehension whose variable this is."""
        inner = (*_COMPREHENSIONS, ast.Lambda)
        return next((n for n in self._around(binding) if isinstance(n, inner)), self.node)

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.node:
            yield (node := self._parents[node])

    def _is_used_at_once(self, node: ast.AST) -> bool:
        parent = self._parents[node]
        if isinstance(node, ast.Lambda):
            is_key = isinstance(parent, ast.keyword) and parent.arg == "key"
            return is_key and self._builtin(self._parents[parent]) in ("sorted", "min", "max")
        if isinstance(parent, ast.Starred | ast.YieldFrom):
            return True
        if isinstance(parent, ast.comprehension):
            made = self._parents[parent]
            return not isinstance(made, ast.GeneratorExp) or self._is_used_at_once(made)
        first = isinstance(parent, ast.Call) and parent.args[:1] == [node]
        return first and self._builtin(parent) in _READERS

    def _builtin(self, node: ast.AST | None) -> str | None:
        """The name of the built-in function that a node calls, if it calls one."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            name = node.func.id
            is_hidden = name in self._bindings or name in self.globals or name in self._enclosed
            return None if is_hidden else name
        return None

    def _is_within(self, node: ast.AST, kinds: Any) -> bool:
        return any(isinstance(n, kinds) for n in self._around(node) if n is not self.node)
