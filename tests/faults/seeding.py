"""Copies of the project, with a fault in them or with none."""

import re
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
PARTS = ("mermaid_rules", "specs", "proofs", "examples", "docs", "tests", "pyproject.toml")


class Misfit(Exception):
    """A fault no longer applies to its file."""


def seeded(fault, root=ROOT):
    """The text of the fault's file, with the fault in it."""
    path = root / fault.file
    if not path.is_file():
        raise Misfit(f"{fault.name}: there is no {fault.file}")
    before = path.read_text("utf-8")
    pattern = r"\s+".join(map(re.escape, fault.right.split()))
    after, found = re.subn(pattern, lambda _: fault.wrong, before)
    if found != 1:
        raise Misfit(f"{fault.name}: {fault.right!r} stands {found} times in {fault.file}")
    if after.split() == before.split():
        raise Misfit(f"{fault.name}: {fault.wrong!r} changes nothing in {fault.file}")
    try:
        compile(after, fault.file, "exec")
    except SyntaxError as error:
        raise Misfit(f"{fault.name}: {fault.wrong!r} is not Python: {error}") from error
    return after


def misfits(faults, root=ROOT):
    """Why each fault that does not apply does not."""
    for fault in faults:
        try:
            seeded(fault, root)
        except Misfit as misfit:
            yield str(misfit)


@contextmanager
def copy_of(root, fault=None):
    """A temporary copy of the project at `root`, which is only read."""
    with tempfile.TemporaryDirectory(prefix="faults-") as name:
        folder = Path(name)
        for part in PARTS:
            if (root / part).is_dir():
                shutil.copytree(root / part, folder / part, ignore=shutil.ignore_patterns("_build"))
            elif (root / part).exists():
                shutil.copy2(root / part, folder)
        if fault:
            path = folder / fault.file
            path.write_text(seeded(fault, root), "utf-8")
            # Bytecode passes for fresh while its source has the same size and the same second.
            for bytecode in path.parent.glob(f"__pycache__/{path.stem}.*"):
                bytecode.unlink()
        yield folder
