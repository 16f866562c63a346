"""A verdict's witnesses as HTML: for each, the step that decides it, and then every step."""

from collections.abc import Callable
from typing import Final

from markupsafe import Markup

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import GAP, Language, Text
from mermaid_rules.verify.improving.wording import length
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.explaining import Explanation, explain_all
from mermaid_rules.workbench.explaining.teller import teller_of
from mermaid_rules.workbench.stepper.markup import record_link, render, stepper
from mermaid_rules.workbench.stepper.steps import witness_steps

_FOLLOW: Final = Text("Follow {seat}.", "请看 {seat}。")
_SAVE: Final = Text("Save the record", "保存记录")


def witness_html(
    result: Result,
    language: Language,
    name: str,
    rule_url: Callable[[str], str],
    whole_scenes: bool = False,
) -> str:
    """The witness of a result, and its others; nothing if it has none.

    `name` is the id of its stepper, and every other id begins with that. Step `NAME-N` is the Nth
    action, or with `whole_scenes` the start of the Nth round.
    """
    definition = definition_of(result.claim.game)
    stem = "".join(c if c.isalnum() else "-" for c in result.claim.id)

    def game(number: int, told: Explanation) -> dict[str, object]:
        own = name if number == 1 else f"{name}-other{number}"
        steps = witness_steps(definition, told.replay, told.beats, told.beat, whole_scenes)
        follow = None if told.seat is None else _FOLLOW.format(seat=letter(told.seat))
        notes = filter(None, (follow, length(result) if number == 1 else None))
        return {
            "name": own,
            "picture": Markup(teller_of(definition).svg(*told.table, language)),
            "why": told.why[language].split("`"),
            "notes": GAP.join(notes)[language],
            "stepper": Markup(stepper(definition, steps, language, own, rule_url, told.seat)),
            "link": Markup(record_link(told.record, f"{stem}.{number}.toml", _SAVE[language])),
        }

    games = [game(*numbered) for numbered in enumerate(explain_all(result), 1)]
    return render("witness", language, first=games[0], others=games[1:]) if games else ""
