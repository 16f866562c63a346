"""Loads a game from a folder, or from an installed package."""

import importlib.util
import linecache
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, Final, NamedTuple

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import (
    Loader,
    definition_of,
    known_games,
    loaded_games,
    offer,
    withdraw,
)
from mermaid_rules.core.names import fold, quoted
from mermaid_rules.core.tags import TAGGED
from mermaid_rules.core.text import COLON, COMMA, Text
from mermaid_rules.define.checking import check_class, checked
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.mistakes import AUTHORED, blame, place_in, refuse
from mermaid_rules.define.source import classes_of

GROUP: Final = "mermaid_rules.games"
FILE: Final = "game.py"

_NO_FOLDER: Final = Text("there is no such folder", "没有这个文件夹")
_NO_FILE: Final = Text("the folder has no {file}", "文件夹里没有 {file}").format(file=FILE)
_NOT_ONE: Final = Text(
    "expected one class derived from Definition, found {found}",
    "应恰有一个派生自 Definition 的类，实有：{found}",
)
_TAKEN: Final = Text(
    "another game is already called {name}; give this one its own `name`",
    "已有一个游戏叫 {name}；请为这个游戏另取 `name`",
)
_CHANGED: Final = Text(
    "its code has changed since it was loaded; start the program again",
    "它的代码在载入之后改动过；请重新启动程序",
)
_NEIGHBOUR: Final = Text(
    "{mistake}; write `from . import {name}`", "{mistake}；请写成 `from . import {name}`"
)
_MISNAMED: Final = Text(
    "the entry point is called {entry}, but the game {name}; they must be the same",
    "入口点名为 {entry}，而游戏名为 {name}；两者必须相同",
)


class Loaded(NamedTuple):
    """An author's game that has been loaded."""

    definition: Definition[Any]
    digest: str
    """Of its code as it was then."""


FOLDERS: Final[dict[Path, Loaded]] = {}
INSTALLED: Final[dict[str, Loaded]] = {}
"""By name, the games that have been loaded from entry points."""
TRIED: Final[set[str]] = set()
"""All authors' code that has begun to run, even if it then failed."""
_CHECKING: Final[dict[str, Definition[Any]]] = {}
_LOADING: Final = threading.RLock()


def load_folder(path: str | os.PathLike[str]) -> Definition[Any]:
    """The game in a folder's `game.py`, which is run once. The path of that file will do too."""
    given = Path(path).parent if Path(path).name == FILE else Path(path)
    folder = Path(os.path.realpath(given))
    with _LOADING:
        if known := FOLDERS.get(folder):
            if known.digest != code_digest(known.definition):
                refuse(os.fspath(path), _CHANGED)
            return known.definition
        if not os.path.isfile(folder / FILE):  # noqa: PTH113 - `Path` raises for some bad paths.
            refuse(os.fspath(path), _NO_FILE if os.path.isdir(folder) else _NO_FOLDER)  # noqa: PTH112
        AUTHORED[folder] = os.fspath(given)
        with _package(folder) as package, _blamed(os.fspath(given / FILE)):
            definition = _definition_in(_run(f"{package}.game"), os.fspath(given / FILE))
            # A folder may stand in for an installed game that is not in use: its own, perhaps.
            unused = installed().keys() - {each.name for each in loaded_games()}
            if fold(definition.name) in map(fold, set(known_games()) - unused):
                at = place_in(type(definition), "name")
                refuse(at, _TAKEN.format(name=quoted(definition.name)))
            withdraw(definition.name)
            offer(definition.name, lambda: definition)
            try:
                checked(definition)
            except BaseException:
                withdraw(definition.name)
                raise
        FOLDERS[folder] = Loaded(definition, code_digest(definition))
        return definition_of(definition.name)


def code_digest(definition: Definition[Any]) -> str:
    """A digest of the files that a game's author wrote, as they are on the disk."""
    whole = sha256()
    for module in definition.modules:
        file = Path(module.__file__ or "")
        whole.update(sha256(file.read_bytes() if file.is_file() else b"").digest())
    return whole.hexdigest()


@contextmanager
def _package(folder: Path) -> Iterator[str]:
    """A package for a folder, so that `from . import cards` works. A failure drops it."""
    name = f"_mermaid_game_{sha256(os.fsencode(folder)).hexdigest()[:12]}"
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        yield name
    except BaseException:
        for module in [each for each in sys.modules if each.partition(".")[0] == name]:
            del sys.modules[module]
        TAGGED[:] = [tag for tag in TAGGED if tag[1].__module__.partition(".")[0] != name]
        linecache.clearcache()
        raise


def _run(name: str) -> ModuleType:
    """Import a module from its source: stored bytecode can miss an edit made within a second."""
    importlib.invalidate_caches()
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return importlib.import_module(name)
    finally:
        sys.dont_write_bytecode = writes


@contextmanager
def _blamed(file: str) -> Iterator[None]:
    TRIED.add(file)
    try:
        yield
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        elsewhere = COLON.join([file, type(error).__name__, error])
        mistake = blame(error) or elsewhere
        if isinstance(error, ModuleNotFoundError) and _is_beside(file, error.name):
            mistake = _NEIGHBOUR.format(mistake=mistake, name=error.name)
        raise BadInput(mistake) from error


def _is_beside(file: str, module: str | None) -> bool:
    return file.endswith(FILE) and (Path(file).parent / f"{module}.py").is_file()


def _definition_in(module: ModuleType, file: str) -> Definition[Any]:
    kinds = classes_of([module], Definition)
    kinds = [kind for kind in kinds if not any(kind in other.__mro__[1:] for other in kinds)]
    if len(kinds) != 1:
        found = COMMA.join(kind.__name__ for kind in kinds) if kinds else Text("none", "无")
        refuse(file, _NOT_ONE.format(found=found))
    check_class(kinds[0])
    return kinds[0]()


def installed() -> dict[str, Loader]:
    """The games that installed packages offer. None of their code is run yet."""
    from importlib.metadata import entry_points

    return {entry.name: partial(_load_entry, entry) for entry in entry_points(group=GROUP)}


def _load_entry(entry: Any) -> Definition[Any]:
    with _LOADING, _blamed(f"{GROUP}: {entry.name} = {entry.value}"):
        if entry.name in _CHECKING:  # Its own checks ask for it.
            return _CHECKING[entry.name]
        found = entry.load()
        module = found if isinstance(found, ModuleType) else sys.modules[found.__module__]
        folder = Path(module.__file__ or "").parent
        if "." in module.__name__ or hasattr(module, "__path__"):
            AUTHORED[folder] = os.fspath(folder)
        if isinstance(found, type) and issubclass(found, Definition):
            check_class(found)
            definition = found()
        else:
            definition = _definition_in(module, entry.value)
        if definition.name != entry.name:
            names = {"entry": quoted(entry.name), "name": quoted(definition.name)}
            refuse(type(definition), _MISNAMED.format(**names))
        _CHECKING[entry.name] = definition
        try:
            INSTALLED[entry.name] = Loaded(checked(definition), code_digest(definition))
            return definition
        except BaseException:
            del _CHECKING[entry.name]
            withdraw(entry.name)
            offer(entry.name, partial(_load_entry, entry))
            raise
