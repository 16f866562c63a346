"""Writes an edition as a house-rule file."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import asdict

from mermaid_rules.core import choices
from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.keys import key_text
from mermaid_rules.core.settings import edition_rule_name, house_in_chinese
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.house import House
from mermaid_rules.formats.records import format_pair
from mermaid_rules.workbench.naming import setting_called
from mermaid_rules.workbench.rewording import toml_key, toml_value, written_for, written_for_line


def house_file(
    edition: Edition[Any, Any],
    settled: Sequence[str] = (),
    notes: Mapping[str, Text] | None = None,
    worded: House[Any] | None = None,
    language: Language = "en",
) -> str:
    """An edition as a house-rule file: its `settled` rulings, and all that is not the default.

    It keeps the wording of the file `worded`, and what that was written for.
    """
    spec, numbers = edition.numbers.spec, edition.numbers.changes()
    rulings = {
        name: option
        for name, option in edition.rulings.as_dict().items()
        if name in settled or option != spec.rulings[name].default
    }
    if language == "zh":
        rulings = choices.rulings_in_chinese(spec, rulings)
        numbers = house_in_chinese(edition.numbers, numbers)
    lines = head(definition_of(spec.game), language)
    if variants := [choices.variant_name(spec, each)[language] for each in edition.variants]:
        lines.append(format_pair(key_text("variants")[language], variants))
    sections = {
        "rulings": [format_pair(*pair) for pair in rulings.items()],
        "house": [format_pair(*pair) for pair in numbers.items()],
        "notes": [_words(_topic(edition, k), v, language) for k, v in (notes or {}).items()],
    }
    if worded and worded.wording:
        grounds = written_for(definition_of(spec.game), worded, edition)
        sections["wording"] = [
            _words(edition_rule_name(edition.numbers, rule), text, language)
            for rule, text in worded.wording.items()
        ]
        sections["written_for"] = [
            written_for_line(edition, *pair)[language] for pair in grounds.items()
        ]
    for key, written in sections.items():
        lines += ["", heading(key, language), *written] if written else []
    return "\n".join(lines) + "\n"


def head(definition: Definition[Any], language: Language) -> list[str]:
    """The lines with which any file begins. An author's game may have to be found by its id."""
    game = choices.game_name(definition.spec)[language if definition.is_shipped else "en"]
    return [format_pair(key_text(k)[language], v) for k, v in (("format", FORMAT), ("game", game))]


def heading(key: str, language: Language) -> str:
    """The line that opens a table."""
    return f"[{toml_key(key_text(key)[language])}]"


def _topic(edition: Edition[Any, Any], key: str) -> Text:
    name = setting_called(edition, key)
    return edition_rule_name(edition.numbers, key) if name.zh == key else name


def _words(key: Text, text: Text, language: Language) -> str:
    given = {key_text(each)[language]: words for each, words in asdict(text).items() if words}
    return f"{toml_key(key[language])} = {toml_value(text.en if text.en == text.zh else given)}"
