"""Renews a set of files together."""

from collections.abc import Iterable
from pathlib import Path

from mermaid_rules.formats.files import write_text
from tools.generate.findings import Stale


def write(stale: Iterable[Stale]) -> None:
    """Renew every file or none: on any failure, those already renewed are put back."""
    before: dict[Path, bytes | None] = {}
    try:
        for each in stale:
            old = each.path.read_bytes() if each.path.is_file() else None
            if each.text is None:
                each.path.unlink()
            else:
                each.path.parent.mkdir(parents=True, exist_ok=True)
                write_text(each.path, each.text)
            before.setdefault(each.path, old)
    except BaseException:
        for path, data in before.items():
            if data is None:
                path.unlink()
            else:
                path.write_bytes(data)
        raise
