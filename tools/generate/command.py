"""The command line: runs the generators, then reports or writes what they find."""

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final

from mermaid_rules.core.errors import BadInput
from mermaid_rules.games import SHIPPED
from mermaid_rules.runtime.workers import workers
from mermaid_rules.workbench import cache_key
from tools import rotation
from tools.generate import divergences, figures, golden, keys, theorems, verdicts
from tools.generate.findings import ROOT, Fault, Findings, Run, Stale
from tools.generate.writing import write

PROGRAM: Final = "python -m tools.generate"
BY_GAME: Final[dict[str, Callable[[str, Run], Findings]]] = {
    "key": keys.generate,
    "verdicts": verdicts.generate,
    "matrix": keys.with_matrix,
    "divergences": divergences.generate,
    "invariants": theorems.generate,
    "statements": figures.statements,
    "ratings": figures.solo_ratings,
}
NAMES: Final = ("golden", *BY_GAME)
SLOW: Final = ("ratings",)
"""A check takes these only if they are named, or with `--fresh`."""
SAMPLE: Final = 3
_SHOWN: Final = 8
_WIDTH: Final = 160


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status: 1 if a check finds a stale file, or if there is a fault; 2 on bad input."""
    options = _parse(arguments)
    try:
        return _run(options)
    except (BadInput, OSError) as error:
        print(f"{error}\nNothing was written.", file=sys.stderr)
        return 2


def _parse(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(PROGRAM, description="Write the generated files that are stale.")
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(NAMES)}")
    add("--check", action="store_true", help="write nothing, and fail if a file is stale")
    add(
        "--fresh",
        action="store_true",
        help="solve every row and invariant, and check the ratings too",
    )
    add("--game", choices=list(SHIPPED), help="only this game's files in proofs/")
    add("--seed", help="picks the sample of rows (default: from the commit's id)")
    add("--sample", type=int, default=SAMPLE, metavar="N", help=f"its size (default: {SAMPLE})")
    add("--parts", type=int, default=1, metavar="N", help="check only one part in N of some files")
    add("--workers", type=int, metavar="N", help="processes (default: one a core)")
    options = parser.parse_intermixed_args(arguments)
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"nothing is called {unknown[0]!r}; choose from {', '.join(NAMES)}")
    if options.sample < 0:
        parser.error("--sample cannot be negative")
    if options.parts < 1 or (options.parts > 1 and (options.fresh or not options.check)):
        parser.error("--parts must be positive, and is only for --check without --fresh")
    return options


def _run(options: Namespace) -> int:
    games = [options.game] if options.game else list(SHIPPED)
    inputs = {game: cache_key.inputs(game) for game in games}
    seed = rotation.commit_seed() if options.seed is None else options.seed
    complaints: list[str] = []
    renewed: list[Stale] = []
    with workers(options.workers) as executor:
        run = Run(
            options.check, options.fresh, seed, options.sample, inputs, executor, options.parts
        )
        for words, generate in _steps(_names(options), games):
            print(words, flush=True)
            began, found = time.monotonic(), list(generate(run))
            print(f"  {time.monotonic() - began:.0f} s", flush=True)
            stale = [each for each in found if isinstance(each, Stale)]
            faults = [f"{words}: {each.message}" for each in found if isinstance(each, Fault)]
            complaints += faults
            if run.check:
                complaints += [_complaint(each, words) for each in stale]
            elif faults:
                complaints.append(f"{words}: so none of its files was written")
            else:
                renewed += stale
    write(renewed)  # Not sooner: a worker refuses its work once the package's data has changed.
    for each in renewed:
        print("removed" if each.text is None else "wrote", os.path.relpath(each.path, ROOT))
    if complaints:
        print(*complaints, sep="\n", file=sys.stderr)
    elif not renewed:
        print("Nothing is stale.")
    return 1 if complaints else 0


def _names(options: Namespace) -> list[str]:
    names = [name for name in NAMES if name in (options.names or NAMES)]
    if options.check and not (options.names or options.fresh):
        print(f"left to --fresh, as they take minutes: {', '.join(SLOW)}")
        names = [name for name in names if name not in SLOW]
    if "matrix" in names:  # Its key is checked with it, and written by it.
        names = [*["key"] * options.check, *(name for name in names if name != "key")]
    return names


def _steps(
    names: Sequence[str], games: Sequence[str]
) -> Iterator[tuple[str, Callable[[Run], Findings]]]:
    """Each piece of work, with the arguments that ask for it alone."""
    for name in names:
        if name == "golden":
            yield name, golden.generate
        else:
            yield from ((f"{name} --game {game}", partial(BY_GAME[name], game)) for game in games)


def _complaint(stale: Stale, words: str) -> str:
    reasons = [reason[:_WIDTH] for reason in stale.reasons[:_SHOWN]]
    if len(stale.reasons) > _SHOWN:
        reasons.append(f"and {len(stale.reasons) - _SHOWN} more")
    command = " ".join([PROGRAM, words, *stale.options])
    head = f"stale: {os.path.relpath(stale.path, ROOT)}"
    return "\n  ".join([head, *reasons, f"renew it with: {command}"])
