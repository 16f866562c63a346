"""A proof from a position beside the same from the start: `python benchmarks/position.py`.

Each figure is the CPU time of a whole `check --fresh`, with its solver and start-up. Exits 1 unless
each proof from a late position is the quicker. The ship's need only be about as quick: most of it
is lemmas about any turn.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import mermaid_rules as mr
from mermaid_rules.verify.backends import backend_of

EXAMPLES = Path(__file__).parent.parent / "examples"


class Case(NamedTuple):
    game: mr.Game[Any]
    method: str
    always: str
    """It is true of every game, so that both sides must prove it."""
    rounds: tuple[int, ...]
    """After how many the game is cut off. The last is the late position."""
    most: float = 1
    """The greatest share of the time that the late position may take."""


def played(example: str, **house: int) -> mr.Game[Any]:
    """A random game for two."""
    game, rng = mr.Game(mr.new_game(mr.load_game(EXAMPLES / example), 2, house=house)), Random(0)
    while actions := game.state.legal_actions():
        game = game.apply(rng.choice(actions))
    return game


def cases() -> list[Case]:
    island, ship = (mr.Game.load(EXAMPLES / f"{n}.toml") for n in ("three-players", "ship-game"))
    points = "p.score >= p.banked + p.bento + p.certificates + p.certificates"
    return [
        Case(island, "unrolling", "p.certificates <= 2", (2, 4)),
        Case(island, "unrolling", points, (2, 4)),
        Case(played("goofspiel", cards=5), "search", "p.score <= 14", (1, 2)),
        Case(played("goofspiel", cards=7), "unrolling", "p.score <= 27", (2, 4)),
        Case(ship, "induction", "water >= water_before", (10, 25), most=1.2),
        Case(played("pig"), "induction", "p.score <= 105", (158,)),
    ]


def seconds(case: Case, rounds: int, folder: Path) -> float:
    """To prove the claim after so many rounds; or, with 0, for all games."""
    start, claims, record = case.game.start, folder / "claims.toml", folder / "record.toml"
    name = start.game
    house = ", ".join(f"{key} = {n}" for key, n in start.edition.numbers.changes().items())
    claims.write_text(
        f'format = 1\ngame = "{name}"\n[[claim]]\nid = "it"\nalways = "{case.always}"\n'
        f"players = {len(start.scores())}\nhouse = {{ {house} }}\n"
    )
    flags = ["--claims", claims, "--method", case.method, "--fresh", "--workers", "1", "--json"]
    flags += ["--game", EXAMPLES / name] if (EXAMPLES / name).is_dir() else []
    if rounds:
        ends = [moment.actions for moment in backend_of(name).moments(case.game)]
        mr.Game(start, case.game.actions[: ends[:-1][rounds - 1]]).save(record)
        flags += ["--from", record]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "mermaid_rules", "check", *flags]
    line = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert (line["verdict"], line["method"]) == ("proved", case.method), line
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for case in cases():
            whole = seconds(case, 0, Path(folder))
            print(f"{case.game.start.game}, {case.method}: {case.always}: {whole:.1f} s")
            ratios = [seconds(case, rounds, Path(folder)) / whole for rounds in case.rounds]
            for rounds, ratio in zip(case.rounds, ratios, strict=True):
                print(f"  after {rounds}: {ratio:.2f} of that", flush=True)
            missed |= ratios[-1] > case.most
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
