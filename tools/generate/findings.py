"""What a generator is given, and what it reports. No generator writes a file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from difflib import unified_diff
from pathlib import Path
from typing import Final, TypeAlias, TypeVar

from attrs import frozen

from tools import rotation

T = TypeVar("T")
ROOT: Final = Path(__file__).resolve().parents[2]


@frozen
class Run:
    """The terms of one run of the command."""

    check: bool
    fresh: bool
    seed: str
    sample: int
    """How many rows of a matrix to solve although their questions are unchanged."""
    inputs: Mapping[str, str]
    """Each game's `cache_key.inputs` from before any work, so that no later edit is vouched for."""
    executor: Executor | None = None
    parts: int = 1
    """A check redoes only one part in so many of the work that rotates."""

    def part_of(self, items: Sequence[T], name: Callable[[T], str] = str) -> list[T]:
        """Those of the items whose turn it is."""
        return rotation.pick(items, -(-len(items) // self.parts), self.seed, name)


@frozen
class Stale:
    """A file that does not hold what it should."""

    path: Path
    reasons: tuple[str, ...]
    text: str | None
    """What it should hold, or `None` if it should go. A check may leave this incomplete."""
    options: tuple[str, ...] = ()
    """What the command needs in order to find this again."""


@frozen
class Fault:
    """Something wrong that no writing can mend."""

    message: str


Findings: TypeAlias = Iterator[Stale | Fault]


def read(path: Path) -> str:
    """A file's text, which is empty if it is missing. Damage shows as a difference."""
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def compare(path: Path, text: str) -> Findings:
    """That the file is stale, with the lines that differ, unless it holds this text."""
    if not path.is_file():
        yield Stale(path, ("it is missing",), text)
    elif (stored := read(path)) != text:
        _, _, *diff = unified_diff(stored.splitlines(True), text.splitlines(True), n=0)
        yield Stale(path, tuple(line.rstrip() for line in diff if line[0] in "+-"), text)
