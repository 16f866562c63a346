"""Words a failed check: which it was, where in the author's code, and a record that shows it."""

from contextlib import suppress
from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Action
from mermaid_rules.define import Definition
from mermaid_rules.define.mistakes import blame, is_authored, place_of
from mermaid_rules.formats.records import format_sections
from mermaid_rules.game import Game
from mermaid_rules.testing.visits import Visit, Wrong


class Failure(Exception):
    """An error in a check, with the game that led to it or else the `record` of its set-up."""

    def __init__(
        self,
        check: str,
        error: Exception,
        visit: Visit | None = None,
        then: tuple[Action, ...] = (),
        record: str = "",
    ) -> None:
        super().__init__(check)
        self.check, self.error, self.visit, self.record = check, error, visit, record
        self.then = error.then if isinstance(error, Wrong) else then
        self.cause = None if isinstance(error, Wrong) else error
        """The error whose traceback is worth showing."""


def message(game: Definition[Any], failure: Failure) -> str:
    """The text of the `AssertionError`."""
    lines = [f"{game.name} fails the {failure.check} check: {_cause(failure.error)}"]
    if record := _record(failure.visit, failure.then) if failure.visit else failure.record:
        lines += ["This record shows it:", "", record.rstrip()]
    return "\n".join(lines)


def _cause(error: Exception) -> str:
    if isinstance(error, Wrong):
        at: Any = error.at
        return f"{place_of(at)}: {error}" if at and is_authored(at) else str(error)
    if isinstance(error, BadInput):  # It gives its own place.
        return str(error)
    return str(blame(error) or f"{type(error).__name__}: {error}")


def _record(visit: Visit, then: tuple[Action, ...]) -> str:
    """A record of the game, and the moves that it leaves out: it may hold only whole rounds."""
    start, actions = visit.start, visit.actions
    text, held = format_sections(start.edition, len(visit.seats)), 0
    with suppress(Exception):  # The fault may keep a record from being written, or read.
        written = visit.game.write_record(start, actions)
        text, held = written, len(Game.loads(written).actions)
    rest = [*actions[held:], *then]
    return f"{text}\n# and then: {', '.join(map(_spelled, rest))}" if rest else text


def _spelled(action: Action) -> str:
    with suppress(Exception):  # Its author's `__str__` may be the fault.
        return str(action)
    return repr(action)
