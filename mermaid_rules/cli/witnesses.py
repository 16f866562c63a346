"""Shows a witness in a terminal: its moves, why it makes its point, and the table there."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final, TypeAlias

from mermaid_rules.cli.output import Printer
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.keys import key_text
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text, as_text
from mermaid_rules.drawing.columns import width
from mermaid_rules.verify import wording
from mermaid_rules.verify.improving.wording import length
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.explaining import Explanation, explain_all
from mermaid_rules.workbench.explaining.teller import Teller, teller_of

_Cells: TypeAlias = dict[Text, Text]

_INDENT: Final = 4
_MOST_LINES_DRAWN: Final = 14
_MOVES: Final = key_text("moves")
_FIRST: Final = Text("The game, for {counts}:", "见证对局（{counts}）：")
_ANOTHER: Final = Text("Another game ({n} of {all}):", "另一局（第 {n} 局，共 {all} 局）：")
_RECORDED: Final = Text("{name} ends with {unit} {n}.", "{name} 止于第 {n} {unit}。")
_MOVE: Final = Text("move", "步")


def show_witness(printer: Printer, result: Result, drawn: bool = True) -> None:
    """A result's witness, and then its others. `drawn` is whether each has its picture."""
    teller, games = teller_of(definition_of(result.claim.game)), explain_all(result)
    for number, game in enumerate(games, 1):
        first = _FIRST.format(counts=wording.counts([result.players]))
        printer.say(first if number == 1 else _ANOTHER.format(n=number, all=len(games)), indent=2)
        _show_moves(printer, teller, game)
        origin = result.start and _from_the_record(teller, result.start)
        for note in filter(None, (origin, number == 1 and length(result))):
            printer.say(note, "dim", _INDENT, wrap=True)
        if game.why.en:
            printer.say(game.why, "bold", _INDENT, wrap=True)
        if drawn:
            _show_table(printer, teller, game)


def _show_moves(printer: Printer, teller: Teller, game: Explanation) -> None:
    """The moves as a record has them, so that they can be typed into one."""
    rules, start = teller.definition, game.replay.start
    rounds = rules.record_cells(start, game.replay.actions).rounds
    if all(_MOVES in entry for entry in rounds):  # The default record has no keys of its own.
        moves = COMMA.join(entry[_MOVES] for entry in rounds) if rounds else "-"
        printer.say(moves, indent=_INDENT, wrap=True)
        return
    seats = [as_text(letter(seat)) for seat in range(len(start.scores()))]
    rows = [*_rows(rounds, seats, teller.minor_keys)]
    keys = list(dict.fromkeys(key for _, cells in rows for key in cells))
    in_all = [key for key in keys if all(key in entry for entry in rounds)]
    keys.sort(key=lambda key: (key in seats or key not in in_all, key not in seats))
    lines = ([label, *(cells.get(key, "") for key in keys)] for label, cells in rows)
    printer.table([rules.unit, *keys], lines, indent=_INDENT)


def _rows(
    rounds: Sequence[_Cells], seats: Sequence[Text], minor_keys: Sequence[str]
) -> Iterator[tuple[str, _Cells]]:
    """A row for each round; or where one player moves at a time, for each time round the table.

    Then any other entry of a turn is marked with its player.
    """
    first, row = 1, _Cells()
    for number, (entry, following) in enumerate(zip_longest(rounds, rounds[1:]), 1):
        movers = [seat for seat in seats if seat in entry]
        is_turn = len(movers) == 1 < len(seats)
        for key, cell in entry.items():
            if key.en in minor_keys:
                continue
            if key in seats or not is_turn:
                row[key] = cell
            else:
                marked = COLON.join([movers[0], cell])
                row[key] = SEMICOLON.join([row[key], marked]) if key in row else marked
        later = seats[seats.index(movers[0]) + 1 :] if is_turn else ()
        if not any(seat in (following or ()) for seat in later):
            yield f"{first}-{number}" if first < number else str(number), row
            first, row = number + 1, {}


def _show_table(printer: Printer, teller: Teller, game: Explanation) -> None:
    """The fullest drawing of the deciding step that is compact, if any is."""
    for drawing in teller.drawings(*game.table, printer.language):
        lines = drawing.split("\n")
        if len(lines) <= _MOST_LINES_DRAWN and max(map(width, lines)) <= printer.room(_INDENT):
            printer.verbatim(drawing, indent=_INDENT)
            return


def _from_the_record(teller: Teller, origin: Origin) -> Text | None:
    """How much of a witness is its origin, if that is more than a set-up."""
    rules, game = teller.definition, origin.game
    rounds = rules.record_cells(game.start, game.actions).rounds
    is_listed = any(_MOVES in entry for entry in rounds)
    unit, played = (_MOVE, len(game.actions)) if is_listed else (rules.unit, len(rounds))
    return _RECORDED.format(name=origin.name, unit=unit, n=played) if played else None
