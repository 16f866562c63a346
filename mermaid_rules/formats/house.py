"""House-rule files: rulings, variants and numbers of one's own, with notes on why."""

import os
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.names import fold, quoted
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.toml import load_toml

E = TypeVar("E", bound=Edition[Any, Any])


@frozen
class House(Generic[E]):
    """The content of a house-rule file."""

    edition: E
    rulings: FrozenDict[str, str]
    """The rulings that the file fixes, even to their defaults."""
    notes: FrozenDict[str, Text]
    """Why, by the id of a ruling, variant or rule, or by the key of a number."""


def load_house(path: str | os.PathLike[str], base: E) -> House[E]:
    """Read a house-rule file on top of `base`, or raise `BadInput` with the place and cause."""
    spec, file = base.numbers.spec, load_toml(path)
    game = file.game()
    if game != spec.game:
        other = Text(
            "these house rules are for {game}, but the game is {ours}",
            "这是 {game} 的房规，而当前游戏是 {ours}",
        )
        file.fail(other.format(game=game, ours=spec.game))
    _refuse_strays(file, base)
    entries = file.document(game, optional=("rulings", "variants", "house", "notes"))
    edition = base.changed(entries.get("rulings"), entries.get("variants"), entries.get("house"))
    rulings = spec.read_rulings(entries["rulings"]) if "rulings" in entries else {}
    notes = {}
    if "notes" in entries:
        topics = [
            *spec.rulings,
            *spec.ids("variant"),
            *base.numbers.keys(),
            *edition.numbers.rule_ids,
        ]
        notes = {key: note.text() for key, note in entries["notes"].table(optional=topics).items()}
    return House(edition, FrozenDict(rulings), FrozenDict(notes))


def _refuse_strays(file: Node, base: Edition[Any, Any]) -> None:
    """A known key under the wrong heading is told where it belongs."""
    top = Text("above the first [heading]", "在第一个 [标题] 之前")
    under = Text("under [{heading}]", "在 [{heading}] 之下")
    homes = {"variants": ""} | dict.fromkeys(base.numbers.keys(), "house")
    homes |= dict.fromkeys(base.numbers.spec.rulings, "rulings")
    homes = {fold(key): home for key, home in homes.items()}
    sections = file.entries(lambda key: fold(key.string()))
    for heading, node in (("", file), *sections.items()):
        if heading in ("", "rulings", "house") and isinstance(node.value, Mapping):
            for key in node.value:
                if (home := homes.get(fold(key), heading)) != heading:
                    where = under.format(heading=home) if home else top
                    stray = Text("{key} belongs {where}", "{key} 应写{where}")
                    node.fail(stray.format(key=quoted(key), where=where))
