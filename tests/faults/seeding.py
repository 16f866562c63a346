"""Seeds each fault in a copy of the project, and sees whether the conformance tests catch it."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
TESTS = ["tests/verify/test_conformance.py", "-k", "engine_games and (crowded or book-1)"]
FAILED = 1


def seeded(fault):
    """The fault's file, with the fault in it. Line breaks in the file do not matter."""
    pattern = r"\s+".join(map(re.escape, fault.right.split()))
    text, found = re.subn(pattern, lambda _: fault.wrong, (ROOT / fault.file).read_text("utf-8"))
    assert found == 1, f"{fault.right!r} stands {found} times in {fault.file}"
    return text


def status(fault=None):
    """pytest's exit status with this fault, or with none."""
    with tempfile.TemporaryDirectory() as folder:
        for part in ("mermaid_rules", "specs", "tests"):
            shutil.copytree(ROOT / part, Path(folder, part))
        shutil.copy(ROOT / "pyproject.toml", folder)
        if fault:
            Path(folder, fault.file).write_text(seeded(fault), "utf-8")
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-x",
            "--tb=no",
            "-p",
            "no:cacheprovider",
            *TESTS,
        ]
        return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode
