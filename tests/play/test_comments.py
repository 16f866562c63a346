"""A record that is written again keeps its owner's comments."""

import io
from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules.formats.toml import comments

EXAMPLES = Path(__file__).parents[2] / "examples"
TYPED = """# Friday, at 小王's.
format = 1
game = "mermaid-island"
players = ["海獭"]  # my favourite

[setup]
treasure = [[1, 2, 2, 2, 3], [1, 1, 3, 3, 5], [1, 2, 2, 3, 4]]
monsters = { "3-1" = "crab", "4-3" = "octopus", "5-1" = "seaweed", "5-3" = "octopus" }

# A slow start.
[[round]]
tide = "calm"
A = "跋涉1-1"  # should I have rested?
# To be continued.
"""


@pytest.fixture
def resume(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, typed, *flags):
        Path("g.toml").write_bytes(content)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        done = cli("play", "--seed", 1, "--resume", "g.toml", "--save", "g.toml", *flags)
        assert (done.status, done.err) == (0, "")
        return Path("g.toml").read_text(encoding="utf-8")

    return run


@pytest.mark.parametrize(
    "content", [TYPED.encode(), TYPED.encode("gbk"), f"```toml\n{TYPED}```".encode("utf-16")]
)
def test_new_rounds_follow_what_was_typed(resume, content):
    text = resume(content, "rest\n")
    assert text.startswith(TYPED)
    assert mr.Game.loads(text).state.round == 2


def test_under_other_rulings_the_head_is_written_again_below_its_comments(resume):
    text = resume(TYPED.encode(), "rest\n", "--ruling", "rest_card=returns")
    assert comments(text) == comments(TYPED) and TYPED.partition("# A slow")[2] in text
    assert mr.Game.loads(text).start.edition.rulings.rest_card == "returns"


def test_an_undone_round_leaves_its_comments(resume):
    text = resume(TYPED.encode(), "undo\nundo\nrest\n")
    assert comments(text) == comments(TYPED)
    assert "commit trek" not in map(str, mr.Game.loads(text).actions)


def test_rounds_written_as_one_list_keep_them_too(resume):
    inline = 'round = [{ tide = "calm", A = "trek 1-1" }]  # all in one\n[setup]'
    typed = TYPED.partition("# A slow")[0].replace("[setup]", inline)
    text = resume(typed.encode(), "rest\n")
    assert (comments(text), mr.Game.loads(text).state.round) == (comments(typed), 2)


def test_so_does_a_game_of_abandon_ship(resume):
    typed = (EXAMPLES / "ship-game.toml").read_text(encoding="utf-8")
    typed = "[[turn]]  # noted".join(typed.split("[[turn]]")[:4])
    text = resume(typed.encode(), "", "--humans", 0)
    assert text.startswith(typed.rstrip()) and mr.Game.loads(text).state.is_over


def test_and_a_repaired_record(cli, tmp_path):
    path = tmp_path / "g.toml"
    path.write_text(TYPED.replace("跋涉1-1", "跋涉5-1"), encoding="utf-8")
    assert cli("repair", path, "--out", path, "--force", "--workers", 1, "--changes", 1).status == 0
    assert comments(path.read_text(encoding="utf-8")) == comments(TYPED)
    assert mr.Game.load(path).state.round == 1
