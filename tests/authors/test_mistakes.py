"""Each mistake is made in the starter, and must be laid at the line that the case names."""
# ruff: noqa: E501

import io
import re
import subprocess
import sys

import pytest

import mermaid_rules as mr
from mermaid_rules.workbench.game_starter import game_starter
from tests.authors.support import PIG, write_game

STATE = "@frozen(slots=False)\nclass Ladder"
TURN = "return state, (Turn((seat + 1) % len(state.rung)),)"
SETUP = "return Ladder(edition, rung=(0,) * players), (Turn(0),)"
FIELD = "    rung: tuple[int, ...]  # One for each seat.\n"
NAME = '    name = "NAME"\n'

# What is replaced, by what, the text of the line to blame, and part of the message.
# fmt: off
MISTAKES = {
    "syntax": ("if action == Leap():", "if action == Leap()", "if action == Leap()", "SyntaxError"),
    "import": ("from typing import Literal", "from typing import Literally", "Literally", "ImportError"),
    "exit": ("from typing import Literal", "raise SystemExit(4)", "SystemExit", "SystemExit: 4"),
    "no name": (NAME, "", "class Game", "give the game a name"),
    "bad name": ('"NAME"', '"My Game"', "My Game", "lower-case"),
    "taken name": ('"NAME"', '"abandon-ship"', "abandon-ship", "already called 'abandon-ship'"),
    "misspelt setting": ("players = (2, 3)", "player = (2, 3)", "player = (", "did you mean 'players'"),
    "reserved": ("def setup(", "def start(", "def start(", "'start' is used by the library"),
    "no setup": ("def setup(", "def begin(", "class Game", "needs the method `setup`"),
    "no players": ("players = (2, 3)", "players = ()", "players = ()", "a count from 1 to 26"),
    "closing": (NAME, NAME + "    closing = (Event)\n", "closing", "a tuple of event classes"),
    "slots": (STATE, "@frozen\nclass Ladder", "@frozen\nclass Ladder", "@frozen(slots=False)"),
    "undecorated": ("@frozen\nclass Die", "class Die", "class Die", "put @frozen"),
    "bare rulings": ("@frozen\nclass Rulings", "class Rulings", "class Rulings", "put @frozen"),
    "own equality": (FIELD, FIELD + "    def __eq__(self, other): return True\n    __hash__ = object.__hash__\n", STATE, "all of its fields"),
    "uncompared": (FIELD, FIELD + "    x: int = __import__('attrs').field(default=0, eq=False)\n", STATE, "all of its fields"),
    "no options": ("def options(self, state: Ladder) -> tuple[Die", "def option(self, state: Ladder) -> tuple[Die", "@frozen\nclass Roll", "needs the method `options`"),
    "no answer": ("def answer(self, state: Ladder, action: Die", "def reply(self, state: Ladder, action: Die", "@frozen\nclass Roll", "needs the method `answer`"),
    "parameters": ("action: Die, tell: Tell)", "action: Die)", "action: Die)", "def answer(self, state, action, tell)"),
    "bot's parameters": (NAME, NAME + "    def bot(self, view): ...\n", "def bot", "def bot(self, view, rng)"),
    "property": ("    def scores(", "    @property\n    def scores(", "def scores", "a plain method"),
    "field for method": (FIELD, FIELD + "    step: int = 0\n", "step: int", "`step` is used by the library"),
    "field for property": (FIELD, FIELD + "    actor: int = 0\n", "actor: int", "`actor` is used by the library"),
    "own end": (FIELD, FIELD + "    is_over = property(lambda self: 8 in self.rung)\n", "is_over", "leave no task"),
    "early winners": (FIELD, FIELD + "    def winners(self): return (0,)\n", "def winners", "until `self.is_over`"),
    "one winner": (FIELD, FIELD + "    def winners(self): return 0\n", "def winners", "a tuple of seats"),
    "printed picture": (NAME, NAME + "    def draw(self, position, language): ...\n", "def draw", "must return text"),
    "number for text": ("    face: int\n", "    face: int\n    def __str__(self): return self.face\n", "__str__", "must return text"),
    "told seat": ('"move", seat, state.rung[seat])', '"move", state.rung, seat)', "@frozen\nclass ", "for its seat"),
    "bare tag": ('@rule("move")', "@rule", "@rule", "give the rule's id"),
    "no scores": ("def scores(", "def score(", STATE, "`scores` must return"),
    "short scores": ("return self.rung", "return self.rung[:1]", "def scores", "each of the 2 seats"),
    "plain number": ('define.number(8, 2, 50, "the rung that wins")', "8", "top: int", "= number(...)"),
    "number's range": ("number(8, 2, 50", "number(80, 2, 50", "top: int", "the default in range"),
    "number's name": ("    top: int =", "    players: int = define.number(1, 1, 2)\n    top: int =", "players: int = define", "already the name"),
    "one option": (', "wasted": "No: you stay where you are."', "", "overshoot: Literal", "two or more options"),
    "literal": ('Literal["counts", "wasted"]', 'Literal["counts", "waste"]', "overshoot: Literal", "its type lists"),
    "ruling's rule": ('rule="move"', 'rule="mvoe"', "overshoot: Literal", "did you mean 'move'"),
    "placeholder": ("{top}", "{tops}", '@rule("move")', "did you mean 'top'"),
    "condition": ("{top}", "{if tops}{top}{end}", '@rule("move")', "did you mean 'top'"),
    "open clause": ("{top}", "{if top}{top}", '@rule("move")', "has no {end}"),
    "told id": ('tell(Moved, "move"', 'tell(Moved, "moves"', '"moves"', "did you mean 'move'"),
    "built id": ('tell(Moved, "move"', 'tell(Moved, "move" + "d"', "@frozen\nclass ", "unknown rule 'moved'"),
    "told event": ('tell(Moved, "move", seat, state.rung[seat])', 'tell(Moved("move", seat, 1))', "tell(Moved(", "TypeError"),
    "invariant": ('yield f"the rungs are {state.rung}"', "return False", "@define.invariant", "must `yield`"),
    "no tasks": (SETUP, "return Ladder(edition, rung=(0,) * players)", "def setup", "but it returned state"),
    "list of tasks": (SETUP, SETUP.replace("(Turn(0),)", "[Turn(0)]"), "def setup", "returned (state, [Turn(seat=0)])"),
    "class for task": ("(Roll(self.seat),)", "(Roll,)", "action: Climb | Leap, tell", "the class Roll, with no ()"),
    "class for action": ("return Climb(), Leap()", "return Climb, Leap", "-> tuple[Climb | Leap", "a tuple of actions"),
    "list in state": (FIELD, FIELD + "    log: tuple = ([],)\n", "log: tuple", "holds a list"),
    "private": (FIELD, FIELD + "    card: int = define.private(0)\n", "card: int", "use hidden()"),
    "seat": (TURN, "return state, (Turn(seat + 1),)", "@frozen\nclass Turn", "asks seat 2"),
    "twice": ("return Die(1), Die(2)", "return Die(2), Die(2)", "@frozen\nclass Roll", "offers 'die 2' twice"),
    "raises": ("top = state.edition.numbers.top", "top = state.edition.numbers.tpo", "tpo", "in move: AttributeError"),
    "field": ("evolve(state, rung=", "evolve(state, rungs=", "rungs=", "in move: TypeError"),
    "impure": ("state.rung[self.seat] + 1, tell", "next(COUNT) % 2, tell", "@frozen\nclass Turn", "two different results"),
}
# fmt: on


def starter(tmp_path):
    name, files = game_starter(tmp_path / "x", "en")
    return files["game.py"].replace(f'"{name}"', '"NAME"') + "COUNT = iter(range(999))\n"


@pytest.mark.parametrize("case", MISTAKES)
def test_a_mistake_is_laid_at_its_line(case, tmp_path, cli):
    right, wrong, blamed, cause = MISTAKES[case]
    source = starter(tmp_path)
    assert right in source
    source = source.replace(right, wrong, 1)
    write_game(tmp_path, source)
    run = cli("rulings", "--game", tmp_path)
    file, line, said = run.err.removeprefix("error: ").split(":", 2)
    assert (run.status, file) == (2, str(tmp_path / "game.py"))
    assert cause in " ".join(said.split())
    shown = source.split("\n")[int(line) - 1 :][: blamed.count("\n") + 1]
    assert blamed in "\n".join(shown)


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("narrate(self, event): ...", "`narrate` returned nothing for a Played"),
        ("guess(self, view, rng): return view", "`guess` must return None, or a state"),
    ],
)
def test_a_wrong_result_in_play_is_laid_at_its_method(method, cause, tmp_path, cli, monkeypatch):
    write_game(tmp_path, starter(tmp_path).replace(NAME, f"{NAME}    def {method}\n"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("climb\n"))
    run = cli("play", "--game", tmp_path, "--seed", 1)
    assert run.status == 2 and re.search(rf"game\.py:\d+: {cause}", " ".join(run.err.split()))


def test_a_neighbour_that_is_not_found_is_pointed_out(tmp_path):
    write_game(tmp_path, "import my_cards", **{"my_cards.py": ""})
    with pytest.raises(mr.BadInput, match=r"game\.py:1: .*write `from \. import my_cards`"):
        mr.load_game(tmp_path)


def test_tasks_that_never_end_are_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("mermaid_rules.define.stepping.MOST_TASKS", 50)
    loop = "@frozen\nclass Loop(define.Task):\n    def run(self, s, tell): return s, (self,)\n"
    write_game(tmp_path, starter(tmp_path).replace("(Turn(0),)", "(Loop(),)") + loop)
    with pytest.raises(mr.BadInput, match=r"game\.py:\d+: Loop .* go round for ever"):
        mr.load_game(tmp_path)


def test_an_error_that_the_trial_misses_is_laid_at_its_line_in_play(tmp_path):
    source = starter(tmp_path).replace("min(goal, top)", "min(goal, top * top // (top - 2))")
    write_game(tmp_path, source)
    state = mr.new_game(mr.load_game(tmp_path), 2, house={"top": 2})
    with pytest.raises(mr.BadInput, match=r"game\.py:\d+: in move: ZeroDivisionError") as raised:
        state.apply(state.parse_action("climb"))
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_a_game_that_was_refused_can_be_mended_and_loaded(tmp_path):
    write_game(tmp_path, starter(tmp_path).replace("{top}", "{pot}"))
    with pytest.raises(mr.BadInput):
        mr.load_game(tmp_path)
    assert write_game(tmp_path, starter(tmp_path)) == mr.load_game(tmp_path)


def test_a_loaded_game_that_is_edited_is_not_passed_off_as_the_new_one(tmp_path):
    name = write_game(tmp_path, starter(tmp_path))
    assert mr.load_game(tmp_path) == mr.load_game(tmp_path / "game.py") == name
    write_game(tmp_path, starter(tmp_path))
    with pytest.raises(mr.BadInput, match="changed since it was loaded"):
        mr.load_game(tmp_path)


@pytest.mark.parametrize(
    ("source", "cause"),
    [(None, "has no game.py"), ("", "found none"), ("two", "found Game, Other")],
)
def test_a_folder_must_have_one_definition(source, cause, tmp_path):
    if source == "two":
        source = starter(tmp_path) + "class Other(define.Definition): name = 'other'\n"
    if source is not None:
        write_game(tmp_path, source)
    with pytest.raises(mr.BadInput, match=cause):
        mr.load_game(tmp_path)


def test_a_game_may_have_modules_of_its_own(tmp_path):
    rules, definition = starter(tmp_path).split("class Game")
    write_game(tmp_path, f"from .rules import *\nclass Game{definition}", **{"rules.py": rules})
    state = mr.new_game(mr.load_game(tmp_path), 2)
    assert state.apply(state.parse_action("climb")).scores() == (1, 0)


def test_no_file_and_no_name_makes_us_load_code(tmp_path, cli):
    write_game(tmp_path / "trap", f"open({str(tmp_path / 'sprung')!r}, 'w')")
    record = tmp_path / "record.toml"
    record.write_text(f"format = 1\ngame = '{tmp_path / 'trap'}'\nplayers = 2\n")
    assert "unknown game" in cli("replay", record).err
    with pytest.raises(mr.BadInput, match="FOLDER, or load_game"):
        mr.new_game(str(tmp_path / "trap"), 2)
    assert not (tmp_path / "sprung").exists()


def test_an_installed_package_offers_a_game(tmp_path):
    write_game(tmp_path / "piggy", (PIG / "game.py").read_text(), **{"__init__.py": ""})
    info = tmp_path / "piggy-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: piggy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[mermaid_rules.games]\npig = piggy.game:Pig\nhog = piggy.game\nlost = nowhere:Game\n"
    )
    program = f"""
import sys
sys.path.append({str(tmp_path)!r})
import mermaid_rules as mr
mr.new_game("abandon-ship", 3)
assert "piggy" not in sys.modules
print(mr.Game.loads('format = 1\\ngame = "pig"\\nplayers = 2\\nmoves = ["roll", "die 4"]').state.pot)
for name in ("hog", "lost", "lost"):
    try:
        mr.new_game(name, 2)
    except mr.BadInput as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    pot, hog, lost, again = done.stdout.splitlines()
    assert pot == "4"
    assert "the entry point is called 'hog', but the game 'pig'" in hog
    assert lost == again and "lost = nowhere:Game: ModuleNotFoundError" in lost
