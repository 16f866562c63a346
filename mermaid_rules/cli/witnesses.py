"""Shows a witness in a terminal."""

import tomllib

from mermaid_rules.cli.output import Printer
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.define import Played
from mermaid_rules.game import Game
from mermaid_rules.verify import wording
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.results import Result

_RECORDED = Text("{name} ends with {unit} {n}.", "{name} 止于第 {n} {unit}。")
_MOVE = Text("move", "步")


def show_witness(printer: Printer, result: Result) -> None:
    """Every move, as its record has it, and then what they mean for the player who matters."""
    assert result.witness
    game, document = Game.loads(result.witness), tomllib.loads(result.witness)
    rules = definition_of(result.claim.game)
    printer.say(
        Text("The game, for {counts}:", "见证对局（{counts}）：").format(
            counts=wording.counts([result.players])
        ),
        indent=2,
    )
    entries = document.get(rules.unit.en, [])
    if "moves" in document:  # The default record has no rounds.
        printer.say(COMMA.join(document["moves"]) or "-", indent=4, wrap=True)
    keys = list(dict.fromkeys(key for entry in entries for key in entry))
    keys.sort(key=lambda key: any(key not in entry for entry in entries))
    rows = (
        [n, *(_plain(entry.get(key, "")) for key in keys)] for n, entry in enumerate(entries, 1)
    )
    if entries:
        printer.table([rules.unit, *keys], rows, indent=4)
    if result.start and (shared := _from_the_record(result.start, rules.unit)):
        printer.say(shared, indent=4)
    if result.seat is not None:
        own = (e for e in game.events() if e.seat == result.seat and not isinstance(e, Played))
        story = [rules.sentence(event, game.start.edition) for event in own if rules.is_told(event)]
        heading = Text("Follow {seat}:", "请看 {seat}：").format(seat=letter(result.seat))
        if not all(line.en.endswith((".", "!", "。", "！")) for line in story):
            who = COLON.join([letter(result.seat), ""])  # The default narration opens with it.
            bare = (Text(t.en.removeprefix(who.en), t.zh.removeprefix(who.zh)) for t in story)
            story = [SEMICOLON.join(bare)]
        if story:
            printer.say(Text(" ", "").join([heading, *story]), indent=4, wrap=True)


def _from_the_record(origin: Origin, unit: Text) -> Text | None:
    """How much of a witness is its origin, if that is more than a set-up."""
    document = tomllib.loads(origin.game.dumps())
    unit, key = (_MOVE, "moves") if "moves" in document else (unit, unit.en)
    played = len(document.get(key, ()))
    return _RECORDED.format(name=origin.name, unit=unit, n=played) if played else None


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_plain(entry)}" for key, entry in value.items())
    return " ".join(map(_plain, value)) if isinstance(value, list) else str(value)
