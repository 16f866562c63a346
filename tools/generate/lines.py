"""The stored matrix and divergences, as lines of JSON."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mermaid_rules.workbench.readings.stored import Line
from tools.generate.findings import read


def load(path: Path) -> list[Line]:
    """A file's lines, less any that is no JSON object, such as the marks of a merge."""
    lines = []
    for text in read(path).splitlines():
        with suppress(ValueError):
            lines.append(json.loads(text))
    return [line for line in lines if isinstance(line, dict)]


def dump(lines: Iterable[Line]) -> str:
    """The text of a file with these lines."""
    return "".join(f"{json.dumps(line)}\n" for line in lines)


def agree(one: Line, other: Line) -> bool:
    """Whether two lines differ at most in which of several games the solver came upon."""

    def plain(line: Line) -> Line:
        facts = {key: value for key, value in line.items() if key not in ("seat", "rule")}
        return facts | {"witness": bool(line.get("witness"))}

    first, second = (json.loads(json.dumps(line), object_hook=plain) for line in (one, other))
    return bool(first == second)
