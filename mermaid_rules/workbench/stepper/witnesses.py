"""A verdict's witnesses as HTML."""

from collections.abc import Callable

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Language
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.stepper.markup import stepper
from mermaid_rules.workbench.stepper.steps import steps_of


def witness_html(
    result: Result,
    language: Language,
    name: str,
    rule_url: Callable[[str], str],
    whole_scenes: bool = False,
) -> str:
    """The witness of a result, and its others. `name` is its id, and step N is `NAME-N`."""
    if not result.witness:
        return ""
    definition = definition_of(result.claim.game)
    replay = definition.referee(parse_toml(result.witness, name), Terms())
    steps = steps_of(definition, replay, whole_scenes)
    return stepper(definition, steps, language, name, rule_url, result.seat)
