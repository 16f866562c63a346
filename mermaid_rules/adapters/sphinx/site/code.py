"""Finds the functions that run and test each rule."""

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.files import PACKAGE
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.core.text import COLON
from mermaid_rules.define import Definition, source
from mermaid_rules.define.mistakes import shown_path

Role = Literal["engine", "test"]
_Defined = ast.FunctionDef | ast.ClassDef


class Code(NamedTuple):
    """A function or class that runs or tests a rule; or a test of one `option` of a ruling."""

    role: Role
    subject: str
    name: str
    path: Path
    file: str
    """Its path as the site shows it."""
    line: int
    option: str | None = None


def code_of(game: Definition[Any], tests: Path | None) -> list[Code]:
    """A game's code and tests. `tests` holds a folder for each shipped game."""
    if game.is_shipped:
        folder = game.folder.name
        paths = sorted(tests.glob(f"{folder}/test_*.py")) if tests else []
        marked = (code for path in paths for code in _marked(path, f"tests/{folder}/{path.name}"))
        return [*_tagged(game), *marked]
    paths = sorted([*game.folder.glob("test_*.py"), *game.folder.glob("tests/test_*.py")])
    marked = (code for path in paths for code in _marked(path, _file(game, path)))
    return list(dict.fromkeys([*_mentioned(game), *_tagged(game), *marked]))


def gaps(game: Definition[Any], code: Sequence[Code]) -> Iterator[str]:
    """A complaint for each rule that lacks code or a test."""
    for role, lack in (("engine", "code"), ("test", "test")):
        covered = {each.subject for each in code if each.role == role and not each.option}
        for rule in game.spec.rules.values():
            if not rule.table and rule.id not in covered:
                yield f"{game.name}: the rule {rule.id} has no {lack}"


def strays(game: Definition[Any], code: Sequence[Code]) -> Iterator[str]:
    """A complaint for each tag or mark that names nothing."""
    for each in code:
        if not is_known(game, each):
            named = f"{each.subject}={each.option}" if each.option else each.subject
            yield f"{each.file}:{each.line}: {game.name} has no {named}"


def is_known(game: Definition[Any], code: Code) -> bool:
    """Whether the game has the rule, or the ruling's option, that a tag names."""
    spec = game.spec
    if code.option is None:
        return code.subject in spec.rules
    return code.subject in spec.rulings and code.option in spec.rulings[code.subject].options


def _tagged(game: Definition[Any]) -> Iterator[Code]:
    """The tagged functions of the shipped engine that the game is, or is derived from.

    One that the game replaces comes after its replacement, which may call it.
    """
    homes = [Path(inspect.getfile(kind)).parent for kind in type(game).__mro__[:-2]]
    engines = [home for home in homes if home.is_relative_to(PACKAGE)]
    for rule, function in TAGGED:
        path = Path(inspect.getfile(inspect.unwrap(function)))
        if any(path.is_relative_to(engine) for engine in engines):
            file, line = path.relative_to(PACKAGE.parent), inspect.getsourcelines(function)[1]
            if new := game.replaces.get(function):
                yield _replacement(game, rule, new)
            yield Code("engine", rule, function.__qualname__, path, file.as_posix(), line)


def _replacement(game: Definition[Any], rule: str, function: Callable[..., Any]) -> Code:
    path, line = Path(inspect.getfile(function)), inspect.getsourcelines(function)[1]
    return Code("engine", rule, function.__qualname__, path, _file(game, path), line)


def _mentioned(game: Definition[Any]) -> Iterator[Code]:
    """Each function or class of the author's in which a rule is named."""
    mentions = list(source.mentions(game.modules))
    for module in game.modules:
        if not module.__file__:
            continue
        path = Path(module.__file__)
        defined = list(_definitions(_parsed(path)))
        for mention in mentions:
            file, _, line = mention.place.rpartition(":")
            if file == (shown_path(str(path)) or str(path)):
                around = [
                    (name, _start(node))
                    for name, node in defined
                    if _start(node) <= int(line) <= (node.end_lineno or 0)
                ]
                for name, start in around[-1:]:
                    yield Code("engine", mention.rule, name, path, _file(game, path), start)


def _marked(path: Path, file: str) -> Iterator[Code]:
    for name, test in _definitions(_parsed(path)):
        place = name, path, file, _start(test)
        for call in (node for marks in test.decorator_list for node in ast.walk(marks)):
            match _mark(call):
                case ["rule", *rules]:
                    yield from (Code("test", rule, *place) for rule in rules)
                case ["ruling", ruling, option]:
                    yield Code("test", ruling, *place, option)


def _mark(call: ast.AST) -> list[str]:
    """The name of a pytest mark, and those of its arguments that are written out as text."""
    match call:
        case ast.Call(ast.Attribute(ast.Attribute(attr="mark") | ast.Name("mark"), name), given):
            return [name, *(str(each.value) for each in given if isinstance(each, ast.Constant))]
    return []


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise BadInput(COLON.join([f"{path}:{error.lineno}", "SyntaxError", error.msg])) from None


def _definitions(
    outer: ast.Module | ast.ClassDef, within: str = ""
) -> Iterator[tuple[str, _Defined]]:
    """Each function, class and method, with its qualified name. A class precedes its methods."""
    for node in outer.body:
        if isinstance(node, _Defined):
            yield within + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node, f"{within}{node.name}.")


def _start(node: _Defined) -> int:
    return min(each.lineno for each in (node, *node.decorator_list))


def _file(game: Definition[Any], path: Path) -> str:
    """An author's file, named from its game's folder on, so that no page tells where that is."""
    home = game.folder if path.is_relative_to(game.folder) else path.parent
    return path.relative_to(home.parent).as_posix()
