"""House-rule files as editors write them, and the starter files."""

import tomllib
from pathlib import Path

import pytest
import typer

import mermaid_rules as mr
from mermaid_rules.cli import application
from mermaid_rules.core.document import Node
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.keys import key_text
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify.claim_files import read_claims
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.starters import claims_starter, house_starter

HEAD = 'format = 1\ngame = "mermaid-island"\n'
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def house(tmp_path):
    def write(text, head=HEAD):
        path = tmp_path / "house.toml"
        path.write_text(head + text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("rounds = 8", {"rounds": 8}),
        ("trek_steps = 3\ncarry_limit = 2", {"trek_steps": 3, "carry_limit": 2}),
        ("boat_size = 3", {"boat_size": 3}),
        ("players = 2", {"players": [2]}),
        ('players = "2-4"', {"players": [2, 3, 4]}),
        ('players = [1, "5～6"]', {"players": [1, 5, 6]}),
        ("hand.trek = 2", {"hand": {"trek": 2}}),
        (
            'hand = ["gather", "gather", "trek", "跋涉", "subdue", "rest"]',
            {"hand": {"trek": 2, "prank": 0}},
        ),
        ("[house.tides]\ncalm = 3\nrip = 0", {"tides": {"calm": 3, "rip": 0}}),
        ("monsters = { shark = 2 }", {"monsters": {"shark": 2}}),
        ("monster_columns = [2, 3]", {"monster_columns": {"4": [2, 3], "6": [2, 3]}}),
        ("certificates = 12", {"certificates": {"4": 12, "6": 12}}),
        ("certificate_tiers = { 2 = 4 }", {"certificate_tiers": {"2": 4}}),
        ("reserve = [5, 1]", {"reserve": [1, 5]}),
    ],
)
def test_a_number_as_an_editor_writes_it_reaches_the_game_and_its_record(house, line, changes):
    path = house(f"[house]\n{line}\n")
    players = changes.get("players", [3])[0]
    game = mr.Game(mr.new_game("mermaid-island", players, house=path))
    while not game.state.is_over:
        game = game.apply(game.state.legal_actions()[0])
    assert tomllib.loads(game.dumps())["house"] == changes
    assert mr.Game.loads(game.dumps()).state == game.state


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[house]\nplayers = [3, 7]", "house, players 2: expected a whole number from 1 to 6"),
        ('[house]\nplayers = "2-8"', "house, players: expected a whole number from 1 to 6"),
        ("[house]\nrounds = 13", "house: rounds: 13 rounds need 13 tide cards"),
        ('variants = ["prank_fest"]\n[house]\nrounds = 12', "13 rounds need 13 tide cards"),
        ("[house]\ntides.calm = 24", "house: tides: 35 cards"),
        ("[house]\nhand = []", "a hand needs at least one card"),
        (f"[house]\nhand = {['trek'] * 9}", "house, hand, trek: expected a whole number"),
        ("[house]\nrows = 2", "treasure: columns [1, 2] have 4 cells"),
        ("[house]\nmonster_columns = [1, 1, 1, 1]", "column 1 has no room"),
        ("[house]\ncertificates = 2", "certificates: only 2"),
        ("[house]\nrounds = 99999999999999999999999", "house, rounds: expected"),
        ("[house]\nround = 8", "rounds"),
        ("rounds = 8", "belongs under [house]"),
        ("[rulings]\nrounds = 8", "belongs under [house]"),
        ('[house]\nrest_card = "returns"', "belongs under [rulings]"),
        ('[house]\nvariants = ["silent"]', "belongs above the first"),
        pytest.param("#" * 1_000_001, "larger than 1 MB", id="huge"),
    ],
)
def test_an_impossible_file_is_refused_with_its_place_and_cause(cli, house, text, cause):
    path = house(text)
    run = cli("odds", "--house", path)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith(f"error: {path}: ") and cause in run.err


def test_every_command_that_takes_a_ruling_takes_house_rules():
    commands = typer.main.get_command(application()).commands
    options = {name: {o for p in c.params for o in p.opts} for name, c in commands.items()}
    assert [
        name for name, its in options.items() if "--ruling" in its and "--house" not in its
    ] == []


def switched_on(text):
    """The file as it is, with each one setting uncommented, and with all of them."""
    lines = text.splitlines()
    settings = [n for n, line in enumerate(lines) if line.startswith("# ")]
    for chosen in ([], *([n] for n in settings), settings):
        yield "\n".join(line[1:] if n in chosen else line for n, line in enumerate(lines))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("game", SHIPPED)
def test_starters_are_valid_with_any_line_uncommented(house, game, language):
    rules = definition_of(game)
    usual = rules.standard().numbers.as_table()
    for text in switched_on(house_starter(rules, language)):
        edition, whole = rules.house(house(text, head="")).edition, tomllib.loads(text)
        whole = {key: whole[key_text(key)[language]] for key in ("house", "rulings", "wording")}
        whole["house"] = rules.standard().numbers.house_entries(Node(whole["house"]))
        whole["rulings"] = rules.spec.read_rulings(Node(whole["rulings"]))
        examples = whole["house"].keys() & tools_of(rules).house_examples()
        changes = edition.numbers.changes()
        assert edition.rulings == rules.standard().rulings
        assert examples <= changes.keys() if examples else edition.numbers.as_table() == usual
    assert "tie_break" in examples and len(whole["wording"]) == 1
    assert list(whole["house"]) == list(edition.numbers.keys())
    assert list(whole["rulings"]) == list(rules.spec.rulings)
    for text in switched_on(claims_starter(rules, language)):
        assert len(read_claims(parse_toml(text, "claims.toml"))) >= 2


@pytest.mark.parametrize("game", SHIPPED)
def test_every_number_has_a_rule_to_explain_it(game):
    rules = definition_of(game)
    used = {key for reading in rules.rulebook(rules.standard()).values() for key in reading.numbers}
    assert used == set(rules.standard().numbers.keys())


@pytest.mark.slow
def test_init_writes_over_nothing_unless_told_to(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "claims.toml").write_text("mine")
    run = cli("init")
    assert run.status == 2 and "claims.toml exists" in run.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    run = cli("init", "--force", "--json")
    assert [line["file"] for line in run.lines] == ["house.toml", "claims.toml"]
    run = cli(
        "check", "--claims", "claims.toml", "--house", "house.toml", "--players", 1, "--workers", 1
    )
    assert run.status == 0
    assert cli("init", "--out", "both.toml").status == 2
    assert cli("init", "house", "--out", "no/such/folder.toml").status == 2
    assert cli("init", "house", "--out", "zh.toml", "--lang", "zh").status == 0
    assert "房规" in (tmp_path / "zh.toml").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "shows"),
    [
        (["rulings", "--json"], '"returns"'),
        (["check", "temple-round-trip", "--players", 2, "--json"], '"refuted"'),
        (["replay", EXAMPLES / "book-example.toml"], ": 2 faults"),
    ],
)
def test_the_example_file_changes_what_commands_say(cli, command, shows):
    plain = cli(*command)
    housed = cli(*command, "--house", EXAMPLES / "house.toml")
    assert shows in housed.out and housed.out != plain.out
