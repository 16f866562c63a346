"""Samples that rotate: the same at every run on one commit, and others on the next."""

import subprocess
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from mermaid_rules.runtime.digests import package_digest

T = TypeVar("T")


def commit_seed(checkout: Path = Path(__file__).parents[1]) -> str:
    """The start of the id of the commit in hand. With no git, a digest of the package stands in."""
    command = ["git", "rev-parse", "--verify", "HEAD"]
    try:
        found = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return sha256(package_digest().encode()).hexdigest()[:12]
    return found.stdout[:12]


def pick(items: Iterable[T], count: int, seed: str, name: Callable[[T], str] = str) -> list[T]:
    """So many of the items, in their own order. Which depends only on the seed and their names."""
    pool = list(items)
    lots = [sha256(f"{seed}\n{name(item)}".encode()).digest() for item in pool]
    drawn = sorted(range(len(pool)), key=lots.__getitem__)[:count]
    return [pool[place] for place in sorted(drawn)]
