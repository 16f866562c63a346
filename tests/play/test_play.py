import io
import re
from pathlib import Path
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.cli.playing import answers
from mermaid_rules.cli.playing.match import Match
from mermaid_rules.core.text import Text
from mermaid_rules.ship.bot import choose
from mermaid_rules.ship.pieces import DICE
from tests.data.samples import each_game, states

EXAMPLES = Path(__file__).parents[2] / "examples"
ALWAYS_FIRST = "1\n" * 2000


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(typed, *flags):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return cli("play", "--seed", "1", *flags)

    return run


def files():
    return sorted(path.name for path in Path().iterdir())


@each_game
@pytest.mark.parametrize(("humans", "lang"), [(0, "en"), (1, "zh"), (3, "en")])
def test_a_whole_game_leaves_a_legal_record(play, game, humans, lang):
    run = play(ALWAYS_FIRST, "--game", game, "--humans", humans, "--lang", lang)
    assert (run.status, run.err, files()) == (0, "", [f"{game}-1.toml"])
    assert mr.Game.load(files()[0]).state.is_over
    assert files()[0] in run.out
    assert set(re.findall("([A-G])> ", run.out)) == set("ABC"[:humans])
    if lang == "zh":
        assert re.findall("[a-z]{3,}", run.out.replace(files()[0], "")) == []


def test_solo_with_a_character(play):
    assert play(ALWAYS_FIRST, "--character", "海獭", "--save", "g.toml").status == 0
    state = mr.Game.load("g.toml").state
    assert ([p.character for p in state.players], state.is_over) == (["otter"], True)


@each_game
def test_undo_and_resuming_change_no_luck(play, game):
    flags = ["--game", game, "--save"]
    play(ALWAYS_FIRST, *flags, "straight.toml")
    run = play("undo\n1\n1\n2\nUNDO\n撤销\n" + ALWAYS_FIRST, *flags, "undone.toml")
    assert run.out.count("There is nothing to undo.") == 1
    assert run.out.count("taken back") == 2
    run = play("1\n1\n1\nquit\n1\n", *flags, "parts.toml")
    assert not mr.Game.load("parts.toml").state.is_over
    assert play(ALWAYS_FIRST, *run.out.partition("mermaid-rules play")[2].split()).status == 0
    assert len({Path(name).read_text() for name in files()}) == 1


def test_the_seed_decides_the_game(play):
    for seed in (1, 2):
        play("", "--seed", seed, "--save", f"{seed}.toml")
    assert mr.Game.load("1.toml").state != mr.Game.load("2.toml").state


def test_a_record_resumes_under_its_own_terms(play):
    Path("house.toml").write_text('format = 1\ngame = "mermaid-island"\n[house]\nrounds = 2\n')
    terms = ["--house", "house.toml", "--ruling", "rest_card=returns", "--variant", "small_boat"]
    play("rest\n", "--save", "g.toml", *terms)
    Path("house.toml").unlink()
    before = Path("g.toml").read_text()
    assert play("rest\n", "--resume", "g.toml").status == 0
    game = mr.Game.load("mermaid-island-1.toml")
    assert (game.state.is_over, game.state.round, game.state.players[0].bento) == (True, 2, 2)
    assert game.start == mr.Game.loads(before).start
    assert Path("g.toml").read_text() == before


def test_the_end_of_input_keeps_the_finished_rounds_and_other_games_files(play):
    Path("mermaid-island-1.toml").write_text("someone else's")
    run = play("rest\ngather\ntrek\n")
    assert (run.status, Path("mermaid-island-1.toml").read_text()) == (0, "someone else's")
    assert mr.Game.load("mermaid-island-2.toml").state.round == 2


def test_no_file_is_made_if_nothing_would_be_lost(play):
    assert "Nothing new to save." in play("trek\n").out
    assert play("", "--resume", EXAMPLES / "three-players.toml").status == 0
    assert files() == []


def test_a_file_that_exists_is_replaced_only_on_request(play):
    Path("g.toml").write_text("precious")
    run = play(ALWAYS_FIRST, "--save", "g.toml")
    assert (run.status, "already exists" in run.err) == (2, True)
    assert (files(), Path("g.toml").read_text()) == (["g.toml"], "precious")
    assert play("rest\n", "--save", "g.toml", "--overwrite").status == 0
    assert mr.Game.load("g.toml").state.round == 1


def test_if_the_named_file_fails_the_record_goes_elsewhere(cli, play, monkeypatch):
    class Typist(io.StringIO):
        def readline(self):
            if Path("folder").exists():
                Path("folder/g.toml").unlink()
                Path("folder").rmdir()
            return super().readline()

    Path("folder").mkdir()
    monkeypatch.setattr("sys.stdin", Typist("rest\n"))
    run = cli("play", "--seed", "1", "--save", "folder/g.toml")
    assert "folder/g.toml could not be written." in run.out
    assert mr.Game.load("mermaid-island-1.toml").state.round == 1


def test_if_no_file_can_be_written_the_record_is_printed(play, monkeypatch, tmp_path):
    def full(path, text):
        raise mr.BadInput("no space left")

    monkeypatch.setattr("mermaid_rules.cli.playing.saving.write_text", full)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    run = play("rest\n")
    assert (run.status, files()) == (2, [])
    assert mr.Game.loads(run.out.partition("Keep this record:")[2]).state.round == 1


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--players", "2"], 2, "not 2"),
        (["--players", "3", "--humans", "4"], 2, "--humans: expected a whole number from 0 to 3"),
        (["--players", "3", "--character", "otter"], 2, "one for each seat"),
        (["--save", "nowhere/g.toml"], 2, "cannot be written"),
        (["--save", ".", "--overwrite"], 2, "cannot be written"),
        (["--resume", "none.toml"], 2, "cannot be read"),
        (["--resume", EXAMPLES / "three-players.toml", "--players", "3"], 2, "the record says"),
        (["--resume", EXAMPLES / "book-example.toml"], 1, "round 2: C has no trek card in hand"),
    ],
)
def test_what_is_wrong_is_said_before_anyone_plays(play, flags, status, message):
    run = play(ALWAYS_FIRST, *flags)
    assert (run.status, run.out, files()) == (status, "", [])
    assert message in run.err


def test_a_slip_is_explained_and_asked_again(play):
    out = play("0\n\ntrekk\n\x1b[2J\nhelp\ntrek\nmove 5-1\nm\n2 - 1\n").out
    assert "numbered 1 to 5" in out
    assert "\x1b" not in out
    assert "(rule action.trek)" in out
    assert "'m' could be move dock, move 1-1" in out
    assert "A treks from the dock to 2-1." in out


@pytest.mark.parametrize(
    "typed", ["5", "５．", " Commit  TREK ", "trek", "tr", "跋涉", "暗置 跋涉"]
)
def test_ways_to_type_an_option(typed):
    match = Match(mr.new_game("mermaid-island", 3), (), 1, 0)
    while match.chooser(match.state) is None:
        match.advance()
    state = match.state
    labels = {a: match.definition.label(state.view(0), a) for a in state.legal_actions()}
    assert str(answers.pick(typed, state, labels)) == "commit trek"


@each_game
def test_every_option_can_be_typed_as_it_is_shown(game):
    definition = Match(mr.new_game(game, 3), (), 1, 0).definition
    for state in states(game):
        if isinstance(state.actor, int) and state.legal_actions():
            view = state.view(state.actor)
            assert isinstance(definition.question(view), Text)
            labels = {action: definition.label(view, action) for action in state.legal_actions()}
            for action, label in list(labels.items())[::-3]:
                for typed in (label.en, label.zh, str(action)):
                    assert answers.pick(typed, state, labels) == action


def test_in_hot_seat_nothing_that_is_printed_depends_on_a_face_down_card(play):
    screens = {play(f"\n{card}\n\n", "--humans", "3").out for card in ("trek", "rest", "prank")}
    [screen] = screens
    assert "A lays a card face down." in screen.partition("Pass the keyboard to B")[2]


def test_undo_in_hot_seat_hands_the_keyboard_back(play):
    out = play("\ntrek\n\nundo\n\nrest\n", "--humans", "2").out
    assert re.findall("keyboard to (.)", out)[:3] == ["A", "B", "A"]
    assert "trek face down" not in out


def test_in_hot_seat_each_person_is_shown_their_own_mission_alone(play):
    out = play("\n1\n" * 12, "--game", "abandon-ship", "--humans", "3").out
    missions = mr.Game.load(files()[0]).state.missions
    screens = re.findall("(?s)keyboard to (.)(.*?)(?=Pass the|$)", out)[:12]
    assert "".join(who for who, _ in screens) == "ABC" * 4
    for who, screen in screens:
        for other, mission in zip("ABC", missions, strict=True):
            assert ("/".join(mission) in screen) == (other == who)
    assert [re.findall("(.)'s mission", screen) for _, screen in screens[:4]] == [
        ["A"],
        ["B"],
        ["C"],
        [],
    ]


def test_the_ship_bot_beats_random_play():
    rng, margin = Random(0), 0
    for number in range(30):
        state, seat = mr.new_game("abandon-ship", 3), number % 3
        while actions := state.legal_actions():
            ours = state.actor == seat
            state = state.apply(choose(state.view(seat), rng) if ours else rng.choice(actions))
        margin += state.scores()[seat] - (sum(state.scores()) - state.scores()[seat]) / 2
    assert margin / 30 > 2


def test_a_game_that_cannot_end_is_stopped_and_saved(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("mermaid_rules.cli.playing.terminal.MOST_UNASKED", 200)
    dice = "".join(f'dice.{die} = ["(anchor)x"]\n' for die in DICE)
    house, saved = tmp_path / "house.toml", tmp_path / "saved.toml"
    house.write_text(f'format = 1\ngame = "abandon-ship"\n[house]\n{dice}')
    run = cli("play", "--game", "abandon-ship", "--humans", 0, "--house", house, "--save", saved)
    assert run.status == 0 and "Stopped after 200 steps" in run.out
    assert mr.Game.load(saved).state.legal_actions()
