"""What the tools call a game, a rule or a setting. The English is the id; both can be typed."""

from typing import Any, Final

from mermaid_rules.core import choices
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.settings import edition_rule_name, number_name
from mermaid_rules.core.text import Text

_CITED: Final = Text("rule {name}", "规则“{name}”")


def game_called(game: str) -> Text:
    """A game, by its id."""
    return choices.game_name(definition_of(game).spec)


def rule_cited(edition: Edition[Any, Any], rule: str) -> Text:
    """As in `rule trek.dock`."""
    return _CITED.format(name=edition_rule_name(edition.numbers, rule))


def setting_called(edition: Edition[Any, Any], key: str) -> Text:
    """A ruling, a variant or a number, such as `hand.trek`."""
    spec = edition.numbers.spec
    if key in spec.rulings:
        return choices.ruling_name(spec, key)
    if key in spec.ids("variant"):
        return choices.variant_name(spec, key)
    return number_name(edition.numbers, key)
