"""Files that pin behaviour. `REGENERATE=1 pytest ...` rewrites them; then read `git diff`."""

import difflib
import os
from itertools import islice

import pytest

REGENERATE = os.environ.get("REGENERATE") == "1"


def read(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""


def assert_golden(path, text):
    if REGENERATE:
        path.write_text(text, encoding="utf-8", newline="\n")
    elif (pinned := read(path)) != text:
        diff = difflib.unified_diff(pinned.splitlines(), text.splitlines(), "pinned", "now", n=1)
        shown = "\n".join(line.rstrip("\n") for line in islice(diff, 60))
        pytest.fail(f"{path.name} differs; if that is meant, rerun with REGENERATE=1\n{shown}")
