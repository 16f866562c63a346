"""Pins the public API and the command line in `api.txt`, so that a break shows as a diff.

Regenerate with `python -m tools.generate golden`. A line that goes, or changes, is a break.
"""

import ast
import inspect
import pkgutil
import re
import sys
import textwrap
import typing
from enum import Enum
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType, UnionType

import attrs
import pytest
import typer

import mermaid_rules
from mermaid_rules.cli import application
from mermaid_rules.define import Numbers, Rulings
from mermaid_rules.define.definition import PUBLIC, Definition
from mermaid_rules.games import SHIPPED
from tests.golden import assert_golden, read

GOLDEN = Path(__file__).with_name("api.txt")
ROOT = Path(mermaid_rules.__file__).parent
GAME_MODULES = ("actions", "events", "invariants")
SPECIAL = ("__call__", "__getitem__", "__iter__", "__len__", "__contains__", "_repr_svg_")


def public_modules():
    """The package, its public parts, each game's public modules, and adapters with `__all__`."""
    adapters = [
        f"mermaid_rules.adapters.{module.name}"
        for module in pkgutil.iter_modules([str(ROOT / "adapters")])
        if not module.ispkg and "\n__all__" in read(ROOT / "adapters" / f"{module.name}.py")
    ]
    games = [
        f"{game}{end}"
        for game in SHIPPED.values()
        for end in ("", *map(".{}".format, GAME_MODULES))
    ]
    parts = [f"mermaid_rules.{part}" for part in ("data", "define", "testing", "verify")]
    return sorted(["mermaid_rules", *parts, *games, *adapters])


def ours(thing):
    return getattr(thing, "__module__", "").startswith("mermaid_rules")


def hint(annotation):
    """A type in words that do not depend on the Python version, or on where it is defined."""
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, UnionType):
        return " | ".join(map(hint, inner))
    if isinstance(annotation, list):
        return f"[{', '.join(map(hint, annotation))}]"
    if isinstance(annotation, typing.ForwardRef):
        return annotation.__forward_arg__
    if origin:
        return f"{hint(origin)}[{', '.join(map(hint, inner))}]"
    special = {type(None): "None", ...: "..."}
    return special.get(annotation) or getattr(annotation, "__name__", None) or repr(annotation)


def signature(function):
    """As it is written in the source."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return f"({ast.unparse(node.args)}){returns}"


def private_members(cls):
    """Those that the API page leaves out too: their docstrings say `:meta private:`."""
    if cls.__module__ not in sys.modules:
        return set()
    body = ast.parse(textwrap.dedent(inspect.getsource(cls))).body[0].body
    return {
        node.name if isinstance(node, ast.FunctionDef) else before.target.id
        for before, node in pairwise(body)
        if ":meta private:" in ast.unparse(node)
    }


def members(name, cls, seen):
    """Its fields and methods, then those of our own unexported classes that its fields hold."""
    bases = [base.__name__ for base in cls.__mro__[1:] if base not in (object, typing.Generic)]
    yield f"class {name}({', '.join(base for base in bases if not base.startswith('_'))})"
    fields = {}
    if attrs.has(cls):
        fields = {f.name: (f.type, f.default, f.kw_only) for f in attrs.fields(cls)}
    elif hasattr(cls, "_fields"):
        defaults, hints = cls._field_defaults, cls.__annotations__
        fields = {key: (hints[key], defaults.get(key, attrs.NOTHING), False) for key in cls._fields}
    private = private_members(cls)
    fields = {key: entry for key, entry in fields.items() if key not in private}
    for key, (annotation, default, keyword) in fields.items():
        given = (
            "" if default is attrs.NOTHING else f" = {re.sub(' at 0x[0-9a-f]+', '', repr(default))}"
        )
        yield f"  {name}.{key}: {hint(annotation)}{given}{' (keyword)' * keyword}"
    own = {key: v for base in cls.__mro__[::-1] if ours(base) for key, v in vars(base).items()}
    if issubclass(cls, Definition):
        own = {key: member for key, member in own.items() if key in PUBLIC}
    if issubclass(cls, Numbers | Rulings):
        own = {key: member for key, member in own.items() if key == "as_dict"}
    for key, member in sorted(own.items()):
        written = key == "__init__" and not attrs.has(cls)
        if (
            key in fields
            or key in private
            or (key.startswith("_") and key not in SPECIAL and not written)
        ):
            continue
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield f"  {name}.{key}: {signature(getter).partition(' -> ')[2]} (property)"
        elif inspect.isfunction(function := getattr(member, "__func__", member)):
            yield f"  {name}.{key}{signature(function)}"
        else:
            yield f"  {name}.{key}"
    for annotation, *_ in fields.values():
        for held in classes_in(annotation):
            if ours(held) and held not in seen:
                seen.add(held)
                yield from members(held.__name__, held, seen)


def classes_in(annotation):
    if isinstance(annotation, type) and not typing.get_args(annotation):
        yield annotation
    for inner in typing.get_args(annotation):
        yield from classes_in(inner)


def exports(module):
    defined = [k for k, v in vars(module).items() if getattr(v, "__module__", 0) == module.__name__]
    names = getattr(module, "__all__", None) or [
        name for name in defined if inspect.isclass(getattr(module, name)) and name[0] != "_"
    ]
    return {name: getattr(module, name) for name in sorted(names)}


def describe(module, seen):
    seen.update(filter(inspect.isclass, exports(module).values()))
    for name, thing in exports(module).items():
        if inspect.isclass(thing):
            yield from members(name, thing, seen)
        elif inspect.isfunction(inspect.unwrap(thing)):
            yield f"def {name}{signature(inspect.unwrap(thing))}"
        else:
            yield (
                f"{name}: {thing!r}"
                if isinstance(thing, Enum)
                else f"{name}: {type(thing).__name__}"
            )


def command_line(name, command):
    yield name
    hints = typing.get_type_hints(inspect.unwrap(command.callback))
    for p in command.params:
        kind = hint(hints[p.name])
        for enum in classes_in(hints[p.name]):
            if issubclass(enum, Enum):
                kind = kind.replace(enum.__name__, "/".join(member.value for member in enum))
        default = "required" if p.required else getattr(p.default, "value", p.default)
        yield f"  {name} {' '.join([*p.opts, *p.secondary_opts])}: {kind} ({default})"
    for key, sub in sorted(getattr(command, "commands", {}).items()):
        yield from command_line(f"{name} {key}", sub)


@pytest.mark.golden
def test_the_public_api_is_as_pinned():
    pinned = dict(re.findall(r"(?ms)^# (\S+)\n(.*?)\n\n", read(GOLDEN)))
    sections, absent, seen = {}, [], set()
    for name in sorted(public_modules(), key=lambda name: ".adapters." in name):
        try:
            sections[name] = "\n".join(describe(import_module(name), seen))
        except ImportError:
            if ".adapters." not in name:
                raise
            sections[name] = pinned.get(name, "")
            absent.append(name)
    root = typer.main.get_command(application())
    sections["commands"] = "\n".join(command_line("mermaid-rules", root))
    assert_golden(GOLDEN, "".join(f"# {name}\n{text}\n\n" for name, text in sections.items()))
    if absent:
        pytest.skip(f"all else is as pinned, but these need their extras: {', '.join(absent)}")


def test_a_renamed_argument_or_a_reordered_field_would_show():
    def described(cls):
        cls.__module__ = "mermaid_rules.sample"
        module = ModuleType(cls.__module__)
        module.Thing = cls
        return list(describe(module, set()))

    @attrs.frozen
    class Thing:
        first: tuple[int, ...]
        second: str | None = None

        def act(self, seat, *, lang="en"): ...

    assert described(Thing) == [
        "class Thing()",
        "  Thing.first: tuple[int, ...]",
        "  Thing.second: str | None = None",
        "  Thing.act(self, seat, *, lang='en')",
    ]


def test_the_manual_shows_just_the_public_members_of_a_definition():
    page = read(ROOT.parent / "docs" / "api.md")
    assert tuple(re.findall(r"(?m)^   \.\. auto(?:attribute|method):: (\w+)$", page)) == PUBLIC


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("solve", "LIMIT Move Case Solution random_setup solve"),
        ("ratings", "GAMES Setup Rating Ratings rate shipped_ratings"),
        ("simulate", "GAMES MAX_TURNS Method Group Simulation edition_json simulate"),
        ("sampled", "settle"),
    ],
)
def test_the_released_paths_under_workbench_still_import(module, names):
    assert set(names.split()) <= set(vars(import_module(f"mermaid_rules.workbench.{module}")))
