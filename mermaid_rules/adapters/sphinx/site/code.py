"""Finds the functions that run and test each rule."""

import ast
import inspect
import pkgutil
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

import mermaid_rules
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.games import SHIPPED

Role = Literal["engine", "test"]


class Code(NamedTuple):
    """A function that is tagged with a rule; or a test of one `option` of a ruling."""

    role: Role
    subject: str
    name: str
    path: Path
    file: str
    """Its path in the project."""
    line: int
    option: str | None = None

    @property
    def page(self) -> str:
        return f"source/{self.file.removesuffix('.py').replace('/', '.')}"


def code_of(game: str, tests: Path) -> list[Code]:
    """All that is tagged in a game's engine and its folder of `tests`."""
    short = SHIPPED[game].rpartition(".")[2]
    return [
        *_tagged(SHIPPED[game]),
        *(code for path in sorted(tests.glob(f"{short}/test_*.py")) for code in _marked(path)),
    ]


def gaps(game: str, code: Sequence[Code]) -> Iterator[str]:
    """Each rule that lacks code or a test, and each tag that names nothing."""
    spec = definition_of(game).spec
    for role, lack in (("engine", "code"), ("test", "test")):
        covered = {each.subject for each in code if each.role == role and not each.option}
        for rule in spec.rules.values():
            if not rule.table and rule.id not in covered:
                yield f"{game}: the rule {rule.id} has no {lack}"
    for each in code:
        if not is_known(game, each):
            named = f"{each.subject}={each.option}" if each.option else each.subject
            yield f"{each.file}:{each.line}: {game} has no {named}"


def is_known(game: str, code: Code) -> bool:
    """Whether the game has the rule, or the ruling's option, that a tag names."""
    spec = definition_of(game).spec
    if code.option is None:
        return code.subject in spec.rules
    return code.subject in spec.rulings and code.option in spec.rulings[code.subject].options


def _tagged(package: str) -> Iterator[Code]:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
    project = Path(mermaid_rules.__file__).parent.parent
    for rule, function in TAGGED:
        if function.__module__.startswith(f"{package}."):
            path = Path(inspect.getfile(import_module(function.__module__)))
            line = inspect.getsourcelines(function)[1]
            file = path.relative_to(project).as_posix()
            yield Code("engine", rule, function.__qualname__, path, file, line)


def _marked(path: Path) -> Iterator[Code]:
    file = "/".join(("tests", *path.parts[-2:]))
    for test in ast.walk(ast.parse(path.read_bytes(), file)):
        if not isinstance(test, ast.FunctionDef):
            continue
        for call in (node for marks in test.decorator_list for node in ast.walk(marks)):
            place = test.name, path, file, test.decorator_list[0].lineno
            match call:
                case ast.Call(ast.Attribute(ast.Attribute(attr="mark"), "rule"), rules):
                    yield from (Code("test", ast.literal_eval(rule), *place) for rule in rules)
                case ast.Call(ast.Attribute(ast.Attribute(attr="mark"), "ruling"), [name, option]):
                    yield Code("test", ast.literal_eval(name), *place, ast.literal_eval(option))
