"""Files that pin behaviour. `python -m tools.generate golden` rewrites them; then read the diff."""

import difflib
import os
from itertools import islice
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DRAFTS = os.environ.get("MERMAID_DRAFTS")
"""The folder in which that command collects what each file should hold."""


def read(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""


def assert_golden(path, text):
    """Call this only from a test that is marked `golden`."""
    if DRAFTS:
        draft = Path(DRAFTS, path.resolve().relative_to(ROOT))
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8", newline="\n")
    elif (pinned := read(path)) != text:
        diff = difflib.unified_diff(pinned.splitlines(), text.splitlines(), "pinned", "now", n=1)
        shown = "\n".join(line.rstrip("\n") for line in islice(diff, 60))
        renew = "python -m tools.generate golden"
        pytest.fail(f"{path.name} differs; if that is meant, run `{renew}`\n{shown}")
