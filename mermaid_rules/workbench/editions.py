"""The editions that `simulate --compare` and `simulate --vary` ask for, each with its name."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.names import fold, quoted, tidy
from mermaid_rules.core.settings import number_name
from mermaid_rules.core.text import SPACE, Text, as_text
from mermaid_rules.define import Definition
from mermaid_rules.workbench.repair.changes import Change, changed, read_ranges

MOST: Final = 12
"""The editions that one table may have."""

_STANDARD: Final = Text("standard", "标准")
_COUNT: Final = Text(
    "a comparison takes 2 to {most} editions, and this gives {n}",
    "比较须有 2 至 {most} 个版本，而这里有 {n} 个",
)


class Named(NamedTuple):
    name: Text
    edition: Edition[Any, Any]


def of_files(rules: Definition[Any], terms: Terms, files: Sequence[str]) -> list[Named]:
    """The edition of `terms`; then for each file, that with the file as its only house rules.

    The word `standard` stands for none.
    """
    is_word = [fold(file) in (_STANDARD.en, _STANDARD.zh) for file in files]
    houses = [terms.house, *(None if word else f for f, word in zip(files, is_word, strict=True))]
    _require_few(len(houses), "--compare")
    paths = [Path(str(house)) for house in houses]
    is_clear = len({path.name for path in paths}) == len(set(paths))
    return [
        Named(
            _STANDARD if house is None else as_text(path.name if is_clear else house),
            rules.edition(evolve(terms, house=house)),
        )
        for house, path in zip(houses, paths, strict=True)
    ]


def of_range(base: Edition[Any, Any], written: str) -> list[Named]:
    """An edition for each value of one number: from `rounds=5..8`, or a list, `rounds=6,4,8`."""
    name, equals, listed = tidy(written).partition("=")
    values: list[int] = []
    for part in re.split("[,、]", listed):
        (span,) = read_ranges([f"{name}{equals}{part.strip()}"], base.numbers, "--vary")
        values += range(span.least, span.most + 1)
    values, old = list(dict.fromkeys(values)), base.numbers.wholes()[span.key]
    _require_few(len(values), f"--vary {quoted(written)}")
    editions = []
    for value in values:
        label = Text("=", "=").join([number_name(base.numbers, span.key), value])
        with Node(None, path=(SPACE.join(["--vary", label]),)).blamed():
            edition = changed(base, [Change("number", span.key, old, value)])
        editions.append(Named(label, edition))
    return editions


def _require_few(count: int, flag: str) -> None:
    if not 2 <= count <= MOST:
        Node(count, path=(flag,)).fail(_COUNT.format(most=MOST, n=count))
