"""One session, from its greeting to its last save, however it ends."""

import io
import os
import shlex
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Final

from mermaid_rules.cli.comments import Commented
from mermaid_rules.cli.output import UNREADABLE, Printer
from mermaid_rules.cli.playing.match import Match
from mermaid_rules.cli.playing.saving import Saver
from mermaid_rules.cli.playing.terminal import HELP, Terminal
from mermaid_rules.core.state import CHANCE
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.loading import FOLDERS
from mermaid_rules.define.mistakes import AUTHORED

INTERRUPTED: Final = 130
_STUCK: Final = Text("Under these rulings nobody can go on.", "按这些裁定，谁也无法继续。")
_STUCK_ANYWAY: Final = Text("Nobody can go on.", "谁也无法继续。")


class Session:
    """Plays a match and keeps its record. A bare set-up is saved only if a file is named."""

    def __init__(
        self,
        definition: Definition[Any],
        match: Match,
        saver: Saver,
        printer: Printer,
        typed: str | None,
        policies: Sequence[str] = (),
    ) -> None:
        """`typed` is the text of any record that is resumed, and `policies` each `--policy`."""
        self._policies = policies
        self.definition, self.match, self.saver, self.printer = definition, match, saver, printer
        self.terminal = Terminal(definition, match, printer)
        while match.state.actor is CHANCE and not self._is_recordable():
            match.advance()
        self._unplayed = None if saver.wanted else self._record()
        """The record that is not worth a file: a bare set-up, or what was resumed."""
        self._commented = None if typed is None else Commented(definition, typed, self._record())
        self._latest = self._text = ""
        """The record at the last save, and the same with its owner's comments."""

    def run(self) -> int:
        """Play, and return the exit status."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        status = 0
        try:
            if self.match.humans:
                self.printer.say(HELP)
            self.terminal.run(self._save)
        except EOFError:
            pass
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            with suppress(KeyboardInterrupt), _uninterrupted():
                self._save()
        self.terminal.hide()
        return self._take_leave() or status

    def _is_recordable(self) -> bool:
        """Whether set-up is over: a record needs all of it."""
        with suppress(ValueError):
            return bool(self._record())
        return False

    def _record(self, language: Language = "en") -> str:
        return self.definition.write_record(self.match.start, self.match.actions, language)

    def _save(self) -> None:
        if (record := self._record()) != self._unplayed:
            self._unplayed = None
            with _uninterrupted():
                if record != self._latest:
                    self._text = (
                        self._commented.rewritten(record)
                        if self._commented
                        else self._record(self.printer.language)
                    )
                    self._latest = record
                self.saver.save(self._text)

    def _take_leave(self) -> int:
        say, path, state = self.printer.say, self.saver.path, self.match.state
        say()
        if state.is_stuck:
            say(_STUCK if self.definition.spec.rulings else _STUCK_ANYWAY)
        if state.is_over:  # Not sooner: whoever knows the seed can work out every secret.
            say(Text("Seed: {n}.", "随机种子：{n}。").format(n=self.match.seed))
        if self._unplayed is not None:
            say(Text("Nothing new to save.", "没有需要保存的新进度。"))
            return 0
        if path is None:
            say(
                Text(
                    "No file can be written. Keep this record:",
                    "无法写入任何文件，请保存以下记录：",
                )
            )
            self.printer.verbatim(self._text)
            return UNREADABLE
        if self.saver.wanted not in (None, path):
            say(
                Text("{file} could not be written.", "无法写入 {file}。").format(
                    file=self.saver.wanted
                )
            )
        say(Text("Saved in {file}.", "已保存到 {file}。").format(file=path))
        if state.legal_actions():
            words = [*_game_option(self.definition), "--resume", path, "--save", path]
            words += ["--humans", str(self.match.humans)] * (self.match.humans != 1)
            words += [word for policy in self._policies for word in ("--policy", policy)]
            words += ["--lang", "zh"] * (self.printer.language == "zh")
            again = Text(
                "To go on: mermaid-rules play {words}", "继续游戏：mermaid-rules play {words}"
            )
            self.printer.verbatim(again.format(words=shlex.join(words)))
        return 0


def _game_option(definition: Definition[Any]) -> list[str]:
    """A record only names its game, so a game from a folder must be loaded again."""
    folders = (folder for folder, loaded in FOLDERS.items() if loaded.definition is definition)
    given = next((AUTHORED[folder] for folder in folders), None)
    return [] if given is None else ["--game", given if os.sep in given else f"./{given}"]


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the record is safe."""
    pressed = []
    try:
        usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    except ValueError:  # Not the main thread, so no Ctrl-C comes here.
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
