"""Writes an edition as a house-rule file."""

from collections.abc import Mapping, Sequence
from json import dumps
from typing import Any

from mermaid_rules.core.document import FORMAT
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.text import Text
from mermaid_rules.formats.records import format_pair


def house_file(
    edition: Edition[Any, Any], settled: Sequence[str] = (), notes: Mapping[str, Text] | None = None
) -> str:
    """An edition as a house-rule file: its `settled` rulings, and all that is not the default."""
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
    lines += ["", "[notes]"] if notes else []
    for key, note in (notes or {}).items():
        en, zh = (
            dumps(t, ensure_ascii=False).replace("\x7f", "\\u007f") for t in (note.en, note.zh)
        )
        name = dumps(key) if "." in key else key
        lines.append(f"{name} = {en}" if en == zh else f"{name} = {{ en = {en}, zh = {zh} }}")
    return "\n".join(lines) + "\n"
