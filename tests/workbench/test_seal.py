import shutil

import pytest

from mermaid_rules.core.files import shipped
from mermaid_rules.workbench import seal

GAME = "mermaid-island"


@pytest.fixture
def copy(tmp_path, monkeypatch):
    for part in ("specs", "proofs"):
        shutil.copytree(shipped(part, GAME), tmp_path / part / GAME)
    shutil.copytree(seal.PACKAGE / "verify", tmp_path / "verify")
    monkeypatch.setattr(seal, "shipped", tmp_path.joinpath)
    monkeypatch.setattr(seal, "PACKAGE", tmp_path)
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


def test_a_checkout_with_other_line_ends_has_the_same_seal(copy):
    seal.renew(GAME)
    for path in [path for path in copy.rglob("*") if path.is_file()]:
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    seal.is_intact.cache_clear()
    assert seal.is_intact(GAME)
