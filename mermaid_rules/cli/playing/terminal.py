"""The conversation with the people at the keyboard."""

import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, Final, cast

from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.playing import answers
from mermaid_rules.cli.playing.match import Match
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.state import Action, Seat, letter
from mermaid_rules.core.text import Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.workbench.naming import rule_cited

HELP: Final = Text(
    "Type an option's number or its words; or undo, help or quit.",
    "请输入选项的编号或文字；也可输入“撤销”“帮助”或“退出”。",
)
MOST_UNASKED: Final = 10_000
"""The steps in a row that may pass with no person asked. Some house rules let no game end."""

_ENDLESS = Text(
    "Stopped after {n} steps in which nobody was asked: under these rules the game may never end.",
    "已连续 {n} 步无需任何人选择，就此停下：按这套规则游戏可能永不结束。",
)
_ONLOOKER: Final = -1
"""A seat that is told nobody's secrets."""
_CLEAR: Final = "\x1b[H\x1b[2J\x1b[3J"
_TALLEST_SCREEN: Final = 200


class Terminal:
    """Plays a match to its end. Raises `EOFError` if the people quit, or their input ends."""

    def __init__(self, definition: Definition[Any], match: Match, printer: Printer) -> None:
        self.definition, self.match, self.printer = definition, match, printer
        self._told = dict.fromkeys([_ONLOOKER, *range(match.humans)], len(match.actions))
        """How many steps each person has been told of."""
        self._holder: Seat | None = None
        """Whose secrets may be on the screen."""

    def run(self, save: Callable[[], None]) -> None:
        """`save` is called before every wait for a person."""
        match, unasked = self.match, 0
        while match.state.legal_actions() and unasked < MOST_UNASKED:
            if (seat := match.chooser(match.state)) is None:
                match.advance()
                unasked += 1
            else:
                save()
                self._turn(seat)
                unasked = 0
        self.hide()
        self._show(0 if match.humans == 1 else _ONLOOKER, max(self._told.values()))
        if match.state.legal_actions():
            self.printer.say(_ENDLESS.format(n=MOST_UNASKED), "yellow")

    def hide(self) -> None:
        """If people share the screen, take from it whatever the last of them saw and typed."""
        if self._holder is not None:
            self._holder = None
            if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
                print(_CLEAR, end="", flush=True)
            elif sys.stdin and sys.stdin.isatty():
                print("\n" * _TALLEST_SCREEN, end="", flush=True)

    def _turn(self, seat: Seat) -> None:
        if self.match.humans > 1 and self._holder != seat:
            self.hide()
            handover = Text(
                "Pass the keyboard to {who}, and press Enter.", "请交给 {who}，然后按回车。"
            )
            self.printer.say(handover.format(who=letter(seat)), "bold")
            if answers.order(self._read("")) == "undo":
                self._undo()
                return
            self._holder = seat
        self._show(seat, self._told[seat])
        view, definition = self.match.state.view(seat), self.match.definition
        labels = {
            action: definition.label(view, action) for action in self.match.state.legal_actions()
        }
        self._ask(seat, definition.question(view), labels)

    def _show(self, seat: Seat, since: int) -> None:
        edition = cast(Any, self.match.start).edition
        for event in self.match.events(since):
            self.printer.say(self.definition.sentence(event.redacted(seat), edition), indent=2)
        self._told[seat] = len(self.match.actions)
        self.printer.say()
        state = self.match.state
        seen = state if seat == _ONLOOKER else state.view(seat)
        self.printer.verbatim(self.definition.draw(seen, self.printer.language))
        self.printer.say()

    def _ask(self, seat: Seat, question: Text, labels: dict[Action, Text]) -> None:
        self._menu(question, labels)
        while True:
            typed = self._read(f"{letter(seat)}> ", labels)
            if (order := answers.order(typed, labels)) == "undo":
                if self._undo():
                    return
            elif order == "help":
                self.printer.say(HELP)
                self._menu(question, labels)
            elif typed.strip():
                try:
                    self.match.apply(answers.pick(typed, self.match.state, labels))
                    return
                except IllegalAction as error:
                    why = Text("{reason} ({rule})", "{reason}（{rule}）")
                    rule = rule_cited(cast(Any, self.match.start).edition, error.rule)
                    self.printer.say(why.format(reason=error.reason, rule=rule), "red")
                except BadInput as error:
                    self.printer.say(error.message, "red")
                self.printer.say(HELP)

    def _menu(self, question: Text, labels: dict[Action, Text]) -> None:
        self.printer.say(question, "bold")
        for number, label in enumerate(labels.values(), 1):
            self.printer.say(
                Text("{n}. {label}", "{n}. {label}").format(n=number, label=label), indent=2
            )

    def _undo(self) -> bool:
        if not self.match.undo():
            self.printer.say(Text("There is nothing to undo.", "没有可撤销的选择。"))
            return False
        self._told = {seat: min(told, len(self.match.actions)) for seat, told in self._told.items()}
        self.printer.say(Text("The last choice is taken back.", "已撤销上一次选择。"))
        return True

    def _read(self, prompt: str, options: Mapping[Action, Text] | None = None) -> str:
        """A line. There is no `readline` here, whose history would keep a secret for the next."""
        print(prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            print(flush=True)
        if not line or answers.order(line, options) == "quit":
            raise EOFError
        return line
