"""`invariants.jsonl`: which of the engine's invariants are proved, for each player count."""

import json
import re
import tomllib
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Final

from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.runtime import sources
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify.theorems import (
    Theorem,
    attempt,
    invariants,
    stored_theorems,
    theorems_path,
)
from tools import rotation
from tools.generate.findings import Fault, Findings, Run, Stale, compare, read

MOST_SAMPLED_PLAYERS: Final = 3
"""Larger tables take too long for a sample, and are left to `--fresh`."""
_PROSE: Final = ("errata.toml", "rules.toml", "source.toml")


def generate(game: str, run: Run) -> Findings:
    """While the file's key is that of the engine, one theorem is proved again; else all are.

    A check only says that the key is out of date. `--fresh` proves them all.
    """
    path, engine = theorems_path(game), engine_digest(game)
    names = [each.name for group in invariants(game).values() for each in group]
    counts = list(definition_of(game).counts(definition_of(game).standard()))
    if not run.fresh:
        stored = _stored(game)
        is_whole = [(t.invariant, t.players) for t in stored] == [
            (name, count) for name in names for count in counts
        ]
        if is_whole and read(path) == text(engine, stored):
            reasons = _sample(game, stored, run)
        else:
            reasons = ["it is missing or damaged, or the engine has changed"]
        if reasons and run.check:
            yield Stale(path, (*reasons,), None, ("--fresh",))
        if run.check or not reasons:
            return
    tables = sweep(partial(attempt, game, names=names), counts[::-1], run.executor)
    found = [theorem for row in zip(*[*tables][::-1], strict=True) for theorem in row]
    print(f"  proved {sum(each.is_proved for each in found)} of {len(found)}")
    for each in found:
        if each.is_broken:
            yield Fault(f"{_name(each)}: the prover has a game that breaks it")
    yield from compare(path, text(engine, found))


def text(engine: str, theorems: Sequence[Theorem]) -> str:
    """A file's text. Its key covers the engine, the theorems, and each line that those cite."""
    body = "".join(f"{json.dumps(each.as_json(), ensure_ascii=False)}\n" for each in theorems)
    places = sorted(set(re.findall(rf"({PACKAGE.name}/[\w/]+\.py):(\d+)", body)))
    cited = [read(PACKAGE.parent / file).splitlines()[int(n) - 1 : int(n)] for file, n in places]
    key = sha256(json.dumps([engine, body, cited]).encode()).hexdigest()
    return f"{json.dumps({'key': key})}\n{body}"


def engine_digest(game: str) -> str:
    """A digest of what the theorems are about: the rules, the invariants, and the game's data.

    The prover is left out, since a theorem stays true when that changes.
    """
    home, everything = SHIPPED[game], sources.modules(PACKAGE)
    own = (f"{home}.", f"{PACKAGE.name}.core.")
    files = {name: file for name, file in everything.items() if name.startswith(own)}
    del files[f"{home}.definition"]  # No rule uses it, and it leads to the bot and the tools.
    roots = [name for name in files if name.startswith((f"{home}.rules", f"{home}.invariants"))]
    code = sources.closure(files, roots)
    data = {
        file.name: tomllib.loads(read(file))
        for file in sorted(shipped("specs", game).glob("*.toml"), key=lambda file: file.name)
        if file.name not in _PROSE
    }
    return sha256(json.dumps([code, data], default=str).encode()).hexdigest()


def _stored(game: str) -> list[Theorem]:
    try:
        return stored_theorems(game)
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _sample(game: str, stored: Sequence[Theorem], run: Run) -> list[str]:
    small = [each for each in stored if each.players <= MOST_SAMPLED_PLAYERS]
    pool = [each for each in small if each.is_proved] or small
    reasons = []
    for old in rotation.pick(pool, min(run.sample, 1), run.seed, _name):
        print(f"  sample of {len(pool)}, with --seed {run.seed}: {_name(old)}")
        (new,) = attempt(game, old.players, [old.invariant])
        if new.is_proved != old.is_proved:
            reasons.append(f"{_name(old)}: tried afresh, it comes out differently")
    return reasons


def _name(theorem: Theorem) -> str:
    return f"{theorem.invariant} for {theorem.players}"
