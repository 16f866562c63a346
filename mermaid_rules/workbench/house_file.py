"""Writes an edition as a house-rule file."""

from collections.abc import Mapping, Sequence
from json import dumps
from typing import Any

from attrs import asdict

from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.formats.house import House
from mermaid_rules.formats.records import format_pair
from mermaid_rules.workbench.rewording import toml_value, written_for, written_for_line


def house_file(
    edition: Edition[Any, Any],
    settled: Sequence[str] = (),
    notes: Mapping[str, Text] | None = None,
    worded: House[Any] | None = None,
) -> str:
    """An edition as a house-rule file: its `settled` rulings, and all that is not the default.

    It keeps the wording of the file `worded`, and what that was written for.
    """
    spec = edition.numbers.spec
    rulings = {
        name: option
        for name, option in edition.rulings.as_dict().items()
        if name in settled or option != spec.rulings[name].default
    }
    lines = [format_pair("format", FORMAT), format_pair("game", spec.game)]
    lines += [format_pair("variants", edition.variants)] if edition.variants else []
    for header, entries in (("[rulings]", rulings), ("[house]", edition.numbers.changes())):
        lines += ["", header, *(format_pair(*pair) for pair in entries.items())] if entries else []
    sections = {"[notes]": [_words(*pair) for pair in (notes or {}).items()]}
    if worded and worded.wording:
        grounds = written_for(definition_of(spec.game), worded, edition)
        sections["[wording]"] = [_words(*pair) for pair in worded.wording.items()]
        sections["[written_for]"] = [written_for_line(*pair) for pair in grounds.items()]
    for header, written in sections.items():
        lines += ["", header, *written] if written else []
    return "\n".join(lines) + "\n"


def _words(key: str, text: Text) -> str:
    given = {language: words for language, words in asdict(text).items() if words}
    name = dumps(key) if "." in key else key
    return f"{name} = {toml_value(text.en if text.en == text.zh else given)}"
