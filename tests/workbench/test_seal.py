import shutil

import pytest

from mermaid_rules.core.files import shipped
from mermaid_rules.workbench import seal

GAME = "mermaid-island"


@pytest.fixture
def copy(tmp_path, monkeypatch):
    for part in ("specs", "proofs"):
        shutil.copytree(shipped(part, GAME), tmp_path / part / GAME)
    shutil.copytree(seal._PACKAGE / "verify", tmp_path / "verify")
    monkeypatch.setattr(seal, "shipped", tmp_path.joinpath)
    monkeypatch.setattr(seal, "_PACKAGE", tmp_path)
    yield tmp_path
    seal.is_intact.cache_clear()


@pytest.mark.parametrize(
    "file",
    [
        "verify/island/model/water.py",
        f"specs/{GAME}/components.toml",
        f"proofs/{GAME}/1-temple.toml",
        f"proofs/{GAME}/matrix.jsonl",
    ],
)
def test_any_change_breaks_the_seal(copy, file):
    seal.renew(GAME)
    assert seal.is_intact(GAME)
    with (copy / file).open("a") as changed:
        changed.write("\n")
    seal.is_intact.cache_clear()
    assert not seal.is_intact(GAME)
