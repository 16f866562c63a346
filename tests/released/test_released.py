"""The files in the folders here were written by the first release. Never write them again."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.verify import load_claims
from mermaid_rules.workbench.vectors.check import check

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
GAMES = {
    "mermaid-island": {"scores": (5, 1, 0), "step": 31, "vectors": 7},
    "abandon-ship": {"scores": (2, 8, 7), "step": 113, "vectors": 8},
}


def open_everything(game):
    folder, known = HERE / game, GAMES[game]
    played = mr.Game.load(folder / "record.toml")
    assert played.state.scores() == known["scores"]
    assert definition_of(game).house(folder / "house.toml").edition == played.start.edition
    assert [claim.game for claim in load_claims(folder / "claims.toml")] == [game] * 3

    documents = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
    loaded = {kind: data.from_data(document) for kind, document in documents.items()}
    for document in documents.values():
        jsonschema.validate(document, data.schema(game))
    state = loaded["state"]
    assert state.edition == played.start.edition
    assert state.scores() == played.states()[known["step"] + 1].scores()
    assert state.view(1) == loaded["view"]
    assert state.step(loaded["action"])[1][0] == loaded["event"]

    vectors = (folder / "vectors.jsonl").read_bytes()
    assert check(vectors) == (known["vectors"], known["vectors"], None)
    header, first, *_ = map(json.loads, vectors.splitlines())
    first["next"]["agenda"] = "wrong"
    finding = check(f"{json.dumps(header)}\n{json.dumps(first)}".encode()).finding
    assert finding.difference.at == "next.agenda"
    return state.edition


@pytest.mark.parametrize("game", GAMES)
def test_they_open(game):
    open_everything(game)


NEW_RULING = """
[[ruling]]
id = "later"
source = "L1"
question = { en = "?", zh = "？" }
evidence = { en = ".", zh = "。" }
options.as_before = { en = ".", zh = "。" }
options.otherwise = { en = ".", zh = "。" }
"""
AFTER_THE_CHANGE = """
from tests.released.test_released import GAMES, open_everything
for game in GAMES:
    edition = open_everything(game)
    print(edition.rulings.later, edition.numbers.bonus)
"""


def test_they_open_when_each_game_has_gained_a_ruling_and_a_number(tmp_path):
    def edit(path, pattern, new):
        text, count = re.subn(pattern, new, path.read_text(encoding="utf-8"), count=1)
        assert count == 1
        path.write_text(text, encoding="utf-8")

    for name in ("mermaid_rules", "specs", "proofs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for game in GAMES:
        specs, code = (
            tmp_path / "specs" / game,
            tmp_path.joinpath(*definition_of(game).package.split(".")),
        )
        edit(specs / "rulings.toml", r"\Z", NEW_RULING)
        edit(specs / "components.toml", r"\A", "bonus = 4\n")
        edit(code / "edition.py", r"(?m)^(?=    \w+: Literal)", "    later: str\n")
        edit(
            code / "numbers.py", r"(?m)^(?=    players:)", "    bonus: int = number(whole(0, 9))\n"
        )
    run = subprocess.run(
        [sys.executable, "-c", AFTER_THE_CHANGE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (run.stderr, run.stdout) == ("", "as_before 4\n" * 2)
