"""Packs a call for another process, which may not yet know the authors' games that it is about.

Such a process could not even unpickle the call. So the call travels as bytes, beside the name,
folder and digest of each game that it mentions, and the worker loads those games first.
"""

import io
import pickle
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, Final, Generic, NamedTuple, TypeVar, cast

from attrs import frozen

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of, loaded_games
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.loading import FOLDERS, INSTALLED, code_digest, load_folder
from mermaid_rules.define.mistakes import AUTHORED
from mermaid_rules.runtime.digests import package_digest

R = TypeVar("R")

OTHER_COPY: Final = Text(
    "a worker's copy of mermaid-rules has other code or data than ours; "
    "install the same one everywhere, and restart what was running before",
    "有工作进程的 mermaid-rules 代码或数据与本机不同；请在各处安装同一份，并重启此前已在运行的进程",
)
_OTHER_GAME: Final = Text(
    "a worker's copy of {game} is not the one that was loaded here; "
    "put the same code at the same path everywhere, and restart what was running before",
    "有工作进程的 {game} 与这里载入的不同；请在各处的同一路径放同一份代码，并重启已在运行的进程",
)
_NOT_LOADED: Final = Text("a worker cannot load {game}: {why}", "工作进程无法载入 {game}：{why}")


class _Origin(NamedTuple):
    """Where an author's game came from, and which code it was then."""

    name: str
    folder: Path | None
    """`None` for a game from an installed package."""
    digest: str


@frozen
class Parcel(Generic[R]):
    """A call that any worker can make, if its code is the same as ours."""

    package: str
    """The digest of our own files."""
    games: tuple[_Origin, ...]
    shown: tuple[tuple[Path, str], ...]
    """The games' folders as the user wrote them, for the places in error messages."""
    call: bytes

    def __call__(self) -> R:
        if self.package != package_digest():
            raise BadInput(OTHER_COPY)
        for origin in self.games:
            _load(origin)
        AUTHORED.update(self.shown)
        return cast(R, pickle.loads(self.call)())


def packed(call: Callable[[], R]) -> Parcel[R]:
    """A call, with just those of the loaded games whose name or code it holds."""
    authors = [game for game in loaded_games() if not game.is_shipped]
    file = io.BytesIO()
    pickler = _Noting(file)
    pickler.dump(call)
    games = tuple(_origin(game) for game in authors if pickler.has_seen(game))
    shown = tuple((each.folder, AUTHORED[each.folder]) for each in games if each.folder)
    return Parcel(package_digest(), games, shown, file.getvalue())


class _Noting(pickle.Pickler):
    """Notes each string that it writes, and the package of each class and function."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._seen: set[str] = set()

    def persistent_id(self, thing: object) -> None:
        if isinstance(thing, str):
            self._seen.add(thing)
        elif isinstance(thing, type | FunctionType):
            self._seen.add(thing.__module__.partition(".")[0])

    def has_seen(self, game: Definition[Any]) -> bool:
        packages = (module.__name__.partition(".")[0] for module in game.modules)
        return not self._seen.isdisjoint([game.name, *packages])


def _origin(game: Definition[Any]) -> _Origin:
    for folder, loaded in tuple(FOLDERS.items()):
        if loaded.definition is game:
            return _Origin(game.name, folder, loaded.digest)
    installed = INSTALLED.get(game.name)
    return _Origin(game.name, None, installed.digest if installed else code_digest(game))


def _load(origin: _Origin) -> None:
    """A game that is loaded already is not read again: what counts is the code that runs."""
    game = next((each for each in loaded_games() if each.name == origin.name), None)
    try:
        game = game or (load_folder(origin.folder) if origin.folder else definition_of(origin.name))
    except BadInput as error:
        raise BadInput(_NOT_LOADED.format(game=origin.name, why=error.message)) from error
    if _origin(game) != origin:
        raise BadInput(_OTHER_GAME.format(game=origin.name))
