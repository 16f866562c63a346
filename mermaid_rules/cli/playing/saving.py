"""Keeps the record of a game on disk as it goes, and never over a file that is not its own."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.formats.files import probe, write_text


def check_target(path: str, may_replace: bool) -> None:
    """Raise `BadInput` now, before anyone plays, if the record could not go to `path`."""
    probe(path)
    if os.path.lexists(path) and not may_replace:
        wrong = Text(
            "{path}: already exists; name it in --resume too to go on with it, or add --force",
            "{path}：文件已存在；要接着玩请同时用 --resume 指定它，要覆盖请加 --force",
        )
        raise BadInput(wrong.format(path=path))


class Saver:
    """Writes to `wanted`, or if that is `None` or fails, to a new file named after the game."""

    def __init__(self, game: str, wanted: str | None, may_replace: bool) -> None:
        self._game, self.wanted = game, wanted
        self._ours = wanted if may_replace else None
        self._written: str | None = None
        self.path: str | None = None
        """Where the latest record is, if it is anywhere."""

    def save(self, record: str) -> None:
        """Put the record somewhere, if there is anywhere. `path` says where."""
        if record == self._written:
            return
        self.path = self._written = None
        for place in (self._own, self._named, self._here, self._temporary):
            with suppress(OSError):
                if (path := place()) and self._write(path, record):
                    self._ours = self.path = path
                    self._written = record
                    return

    def _write(self, path: str, record: str) -> bool:
        try:
            write_text(path, record)
        except BadInput:
            if path != self._ours:
                Path(path).unlink()  # The empty file with which we claimed the name.
            return False
        return True

    def _own(self) -> str | None:
        return self._ours

    def _named(self) -> str | None:
        return _claim(self.wanted) if self.wanted and self.wanted != self._ours else None

    def _here(self) -> str:
        number = 0
        while True:
            number += 1
            with suppress(FileExistsError):
                return _claim(f"{self._game}-{number}.toml")

    def _temporary(self) -> str:
        handle, path = tempfile.mkstemp(".toml", f"{self._game}-")
        os.close(handle)
        return path


def _claim(path: str) -> str:
    """Create a file, and fail if it exists: another game may be saving beside this one."""
    Path(path).touch(exist_ok=False)
    return path
