"""House-rule files: rulings, variants and numbers of one's own, with notes on why."""

import os

from attrs import fields, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import Table
from mermaid_rules.island.edition import Edition, standard_edition
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import GAME, SPEC


@frozen
class House:
    """The content of a house-rule file."""

    edition: Edition
    rulings: Table[str, str]
    """The rulings that the file fixes, even to their defaults."""
    notes: Table[str, Text]
    """Why, by the id of a ruling, variant or rule, or by the key of a number."""


def load_house(path: str | os.PathLike[str], base: Edition | None = None) -> House:
    """Read a house-rule file on top of `base`, or raise `BadInput` with the place and cause."""
    entries = Node.load(path).document(GAME, optional=("rulings", "variants", "house", "notes"))
    edition = (base or standard_edition()).changed(
        entries.get("rulings"), entries.get("variants"), entries.get("house")
    )
    rulings = SPEC.read_rulings(entries["rulings"]) if "rulings" in entries else {}
    notes = {}
    if "notes" in entries:
        topics = [
            *SPEC.rulings,
            *SPEC.ids("variant"),
            *(f.name for f in fields(Numbers)),
            *SPEC.rules,
        ]
        notes = {key: note.text() for key, note in entries["notes"].table(optional=topics).items()}
    return House(edition, Table(rulings), Table(notes))
