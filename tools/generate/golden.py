"""The golden files. The tests marked `golden` work out their texts, and leave them as drafts."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.generate.findings import ROOT, Fault, Findings, Run, compare, read


def generate(run: Run) -> Findings:
    """The games, perft counts, schemas and API, as the code now gives them."""
    tests = [
        str(path)
        for path in sorted(ROOT.glob("tests/**/test_*.py"))
        if "\n@pytest.mark.golden\n" in read(path)
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "golden"]
    with TemporaryDirectory() as folder:
        done = subprocess.run(
            [*command, *tests],
            cwd=ROOT,
            env=os.environ | {"MERMAID_DRAFTS": folder},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            yield Fault(f"the golden tests fail:\n{done.stdout}{done.stderr}")
        drafts = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        print(f"  worked out {len(drafts)} files")
        for draft in drafts:
            yield from compare(ROOT / draft.relative_to(folder), read(draft))
