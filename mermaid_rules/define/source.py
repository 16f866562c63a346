"""What an author's modules hold: their classes, and the rule ids that their code names."""

import ast
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from mermaid_rules.core.state import Question
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.define.mistakes import is_authored, place_of, shown_path

T = TypeVar("T")


class Mention(NamedTuple):
    """A rule's id in the code."""

    rule: str
    place: str
    doc: str = ""
    """The docstring of the question or function that it names."""
    is_told: bool = True
    """Whether an event names the rule here. A tag alone tells none."""


def modules_of(definition: type) -> list[ModuleType]:
    """The authors' modules behind a definition's class and its bases.

    Those are each class's own, and any in the same package from which it takes a name.
    """
    found = [sys.modules[c.__module__] for c in definition.__mro__[::-1] if is_authored(c)]
    for module in (found := list(dict.fromkeys(found))):
        package = f"{module.__name__.partition('.')[0]}."
        for thing in list(vars(module).values()):
            other = thing if isinstance(thing, ModuleType) else _home(thing)
            if other and other.__name__.startswith(package) and other not in found:
                found.append(other)
    return found


def _home(thing: object) -> ModuleType | None:
    is_code = inspect.isclass(thing) or inspect.isfunction(thing)
    return sys.modules.get(thing.__module__) if is_code else None


def classes_of(modules: list[ModuleType], base: type[T]) -> list[type[T]]:
    """The subclasses of `base` that these modules define, in order."""
    found = (
        thing
        for module in modules
        for thing in vars(module).values()
        if inspect.isclass(thing) and issubclass(thing, base)
        if thing.__module__ == module.__name__
    )
    return list(dict.fromkeys(found))


def mentions(modules: list[ModuleType]) -> Iterator[Mention]:
    """Each id that a question is `under`, that `@rule` gives, or that `tell` is given as text."""
    question: Any = Question
    for kind in classes_of(modules, question):
        if any("answer" in vars(base) for base in kind.__mro__ if is_authored(base)):
            yield Mention(kind.under, place_of(kind), _doc(kind))
        elif not kind.__subclasses__():
            yield Mention(kind.under, place_of(kind), _doc(kind), is_told=False)
    names = {module.__name__ for module in modules}
    for rule, function in TAGGED:
        if function.__module__ in names:
            yield Mention(rule, place_of(function), _doc(function), is_told=False)
    for file, tree in _trees(modules):
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name("tell"), [_, ast.Constant(str(rule)), *_]):
                    yield Mention(rule, f"{file}:{node.lineno}")


def bare_tags(modules: list[ModuleType]) -> Iterator[str]:
    """Each place at which `@rule` is given no id."""
    for file, tree in _trees(modules):
        for node in ast.walk(tree):
            for each in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
                if ast.unparse(each) in ("rule", "define.rule"):
                    yield f"{file}:{each.lineno}"


def texts_in_functions(modules: list[ModuleType]) -> set[str]:
    """Every piece of text in a function's body. An id among them may reach `tell` indirectly."""
    return {
        node.value
        for _, tree in _trees(modules)
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for statement in function.body
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }


def _trees(modules: list[ModuleType]) -> Iterator[tuple[str, ast.Module]]:
    for module in modules:
        with suppress(OSError, TypeError):
            file = inspect.getfile(module)
            yield shown_path(file) or file, ast.parse(inspect.getsource(module))


def _doc(thing: object) -> str:
    """A docstring, on one line."""
    return " ".join((thing.__doc__ or "").split())
