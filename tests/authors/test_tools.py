"""The editor's commands, on games that have nothing but their rules."""

import io
import json
import re
import shlex
from itertools import product

import pytest

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.verify import check, claim, load_claims
from mermaid_rules.verify.sampling.estimates import Scores
from mermaid_rules.workbench.readings import default, stored
from mermaid_rules.workbench.readings.accounts import fork
from mermaid_rules.workbench.readings.divergence import divergence
from mermaid_rules.workbench.readings.matrix import matrix
from mermaid_rules.workbench.simulate import simulate
from mermaid_rules.workbench.stepper import stepper, steps_of
from tests.authors.support import GOOFSPIEL, PIG, write_game

HEAD = """
from attrs import evolve, frozen
from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Deadlock, Event, Lottery, Task, put, ruling

YES_NO = {"no": "No.", "yes": "Yes."}
"""

DEBT = (
    HEAD
    + '''
@frozen
class Rulings(define.Rulings):
    double: str = ruling("Does B's borrowing count twice?", YES_NO, rule="borrow")
    loaded: str = ruling("Is the coin loaded?", YES_NO, rule="toss")
    jam: str = ruling("Does a debt of 3 stop the game?", YES_NO, rule="borrow")
    thrift: str = ruling("Does the lowest score win?", YES_NO)
    # MORE

    @property
    def is_thrifty(self):
        return self.thrift == "yes"

@frozen
class Numbers(define.Numbers):
    turns: int = define.number(4, 1, 9, "the turns in all")

@frozen(slots=False)
class Table(define.State):
    cash: tuple[int, ...]
    turn: int = 0

    def scores(self):
        return self.cash

    def winners(self):
        if not self.is_over or len(set(self.cash)) == 1:
            return ()
        best = (min if self.edition.rulings.THRIFT else max)(self.cash)
        return (self.cash.index(best),)

@frozen
class Add(Action):
    amount: int

@frozen
class Back(Action): ...

@frozen
class Coin(Action):
    side: int

@frozen
class Open(Task):
    def run(self, state, tell):
        tell(Event, "open", None)
        return state, (Borrow(0),)

@frozen
class Borrow(Choice):
    """Borrow or repay 1, for {turns} turns in all."""

    def options(self, state):
        return (Add(-1), Add(1), Back())

    def answer(self, state, action, tell):
        rulings, amount = state.edition.rulings, getattr(action, "amount", 0)
        if amount < 0 and self.seat == 1 and rulings.double == "yes":
            amount *= 2
        cash = put(state.cash, self.seat, state.cash[self.seat] + amount)
        state = evolve(state, cash=cash, turn=state.turn + 1)
        if max(cash) > 5:
            tell(Event, "rich", self.seat)
        if min(cash) <= -3 and rulings.jam == "yes":
            return state, (Deadlock(self.seat),)
        if state.turn == state.edition.numbers.turns:
            return state, (Toss(),)
        return state, (Borrow(state.turn % len(cash)),)

@frozen
class Toss(Lottery):
    def tickets(self, state):
        return (Coin(0), Coin(1)) + (Coin(1),) * (state.edition.rulings.loaded == "yes")

    def answer(self, state, action, tell):
        return state, ()

class Debt(define.Definition):
    name = "NAME"
    players = (2, 3)
    rulings, numbers = Rulings, Numbers
    rules = {"manners": "Be kind."}

    def setup(self, players, edition):
        return Table(edition, (0,) * players), (Open(),)
'''
)

SPIN = (
    HEAD
    + """
@frozen(slots=False)
class Table(define.State):
    def scores(self):
        return (0,)

@frozen
class Tick(Action): ...

@frozen
class Spin(Lottery):
    def options(self, state):
        return (Tick(),)

    def answer(self, state, action, tell):
        return state, (Spin(),)

class Endless(define.Definition):
    name = "NAME"
    players = 1

    def setup(self, players, edition):
        return Table(edition), (Spin(),)
"""
)


def debt_game(folder, unread=0, thrift='thrift == "yes"'):
    more = "".join(f'idle_{n}: str = ruling("Why?", YES_NO)\n    ' for n in range(unread))
    write_game(folder, DEBT.replace("# MORE", more).replace("THRIFT", thrift))
    return definition_of(mr.load_game(folder))


@pytest.fixture(scope="module")
def debt(tmp_path_factory):
    return debt_game(tmp_path_factory.mktemp("debt"))


@pytest.fixture(scope="module")
def spin(tmp_path_factory):
    write_game(folder := tmp_path_factory.mktemp("spin"), SPIN)
    return definition_of(mr.load_game(folder))


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def record(game, *moves):
    return f'format = 1\ngame = "{game}"\nplayers = 2\nmoves = {json.dumps(moves)}\n'


def typing(monkeypatch, *lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


# replay


def test_a_game_of_steps_is_told_a_line_a_step_between_two_tables(cli, here):
    (here / "r.toml").write_text(record("pig", "roll", "die 4", "hold", "roll", "hold"))
    run = cli("replay", "r.toml", "--game", PIG)
    assert run.status == 1
    assert run.out.count("banked") == 2
    assert "  2  A: die 4\n  3  A: hold\n     Scores: A 4, B 0\n" in run.out
    assert "rule throw; What the die shows goes into the pot" in run.out


@pytest.mark.parametrize("thrift", ['thrift == "yes"', "is_thrifty"])
def test_a_ruling_that_only_winners_reads_is_seen_to_change_the_winner(cli, here, thrift):
    game = debt_game(here / "debt", thrift=thrift)
    (here / "r.toml").write_text(record(game.name, "add 1", "add -1", "back", "add -1", "coin 0"))
    found = cli("replay", "r.toml", "--readings", "--json").lines[0]["readings"]
    assert (found["total"], found["legal"], found["winner_turns_on"]) == (16, 12, ["thrift"])
    assert found["legal_when"] == [{"jam": ["no"]}, {"double": ["no"]}]


def test_a_file_s_game_is_only_ever_a_name(cli, here):
    write_game(here / "trap", "open('ran', 'w').close()")
    (here / "r.toml").write_text(record("./trap"))
    (here / "h.toml").write_text('format = 1\ngame = "./trap"\n')
    for words in (
        "replay r.toml",
        "play --resume r.toml",
        "diff h.toml",
        "matrix --claims h.toml",
        "dead --house h.toml",
    ):
        assert cli(*words.split()).status == 2
    assert not (here / "ran").exists()


def test_the_stepper_has_every_step_though_states_recur():
    pig = definition_of(mr.load_game(PIG))
    text = record("pig", "hold", "hold", "hold", "roll", "die 1")
    steps = steps_of(pig, pig.referee(parse_toml(text, "record"), Terms()))
    assert [(step.scene, len(step.events)) for step in steps] == [*enumerate([0, 1, 1, 1, 1, 2])]
    assert stepper(pig, steps, "en", "game", str).count('class="stepper-step"') == 6


# play


def test_play_takes_negative_numbers_and_an_option_that_is_named_like_a_command(
    cli, here, debt, monkeypatch
):
    typing(monkeypatch, "ADD -1", "undo", "-1", "back")
    assert cli("play", "--game", debt.name, "--players", 2, "--save", "r.toml").status == 0
    assert list(map(str, mr.Game.load("r.toml").actions[0:3:2])) == ["add -1", "back"]


def test_two_people_keep_their_bids_secret_and_can_go_on_later(cli, here, monkeypatch):
    typing(monkeypatch, "", "bid 13", "", "quit")
    run = cli("play", "--game", GOOFSPIEL, "--players", 2, "--humans", 2, "--seed", 1)
    seen_by_b = run.out.partition("Pass the keyboard to B")[2]
    assert "A: Bid (in secret)" in seen_by_b
    assert not re.search("A: (bid )?13", seen_by_b)
    again = shlex.split(run.out.partition("To go on: mermaid-rules ")[2])
    assert again[1] == "--game"
    typing(monkeypatch, "", "bid 2", "", "quit")
    assert "bids (13 2)" in cli(*again).out


def test_a_bot_s_illegal_pick_is_laid_at_its_line(cli, here):
    bot = "\n    def bot(self, view, rng):\n        return Add(7)\n"
    write_game(here / "debt", DEBT.replace("THRIFT", "is_thrifty") + bot)
    run = cli("simulate", "--game", "./debt", "--games", 1, "--workers", 1)
    assert run.status == 2
    assert re.search(r"game\.py:\d+: .*add 7", run.err)


# matrix


@pytest.mark.parametrize(
    "asked",
    [
        {"minimum": "p.score"},
        {"maximum": "p.score", "given": "p.wins"},
        {"possible": "p.wins and p.score == -4"},
        {"always": "p.score > -3"},
    ],
)
def test_the_matrix_says_under_each_reading_what_check_says(debt, asked):
    asked = claim(debt.name, **asked)
    (row,) = matrix([asked])
    assert row.readings == 16
    for options in product(("no", "yes"), repeat=4):
        reading = dict(zip(debt.spec.rulings, options, strict=True))
        (result,) = check(asked, players=2, rulings=reading, examples=0)
        outcome = row.under(reading)
        assert outcome.is_decided
        assert (outcome.verdict, outcome.value) == (result.verdict, result.value)


def test_rulings_that_are_never_read_take_no_proofs_of_their_own(tmp_path, monkeypatch):
    game, jobs, decide = debt_game(tmp_path, unread=8), [], default.decide
    monkeypatch.setattr(default, "decide", lambda job: jobs.append(job) or decide(job))
    (row,) = matrix([claim(game.name, minimum="p.score")])
    assert (row.readings, row.turns_on, row.is_decided) == (4096, ("double",), True)
    assert len(jobs) <= 16


def test_too_many_readings_are_refused(cli, here, debt, monkeypatch):
    game = debt_game(here, unread=40)
    with pytest.raises(BadInput, match="too many to go through; fix some rulings"):
        matrix([claim(game.name, minimum="p.score")])
    assert cli("diff", "double", "--game", game.name, "--workers", 1).status == 0
    monkeypatch.setattr(default, "MOST_PROOFS", 2)
    with pytest.raises(BadInput, match="16 readings are too many"):
        matrix([claim(debt.name, never="p.score > 9")])


def test_nothing_is_stored_for_an_author_s_game(debt):
    assert stored.stored_rows(debt.name) == stored.stored_divergences(debt.name) == ()


# diff


def first_difference(game, compared):
    """The fewest steps after which two editions differ, by following every line of play."""
    layer, steps = [[game.start(2, side) for side in compared]], 0
    while layer:
        if any(game.summary(one) != game.summary(other) for one, other in layer):
            return steps
        steps += 1
        if any(set(one.legal_actions()) != set(other.legal_actions()) for one, other in layer):
            return steps
        layer = [[s.apply(a) for s in pair] for pair in layer for a in pair[0].legal_actions()]
    return None


@pytest.mark.parametrize("base", [{}, {"double": "yes"}])
@pytest.mark.parametrize("name", ["loaded", "jam", "thrift"])
def test_a_divergence_is_the_shortest_or_there_is_none(debt, base, name):
    compared = debt.standard().changed(base), debt.standard().changed(base | {name: "yes"})
    found = divergence(compared, 2)
    assert found.rounds == first_difference(debt, compared)
    if found.rounds is None:
        assert found.status == "same"
        assert ("odds" in str(found.remark)) == (name == "loaded")
    else:
        assert (found.is_shortest, found.rulings) == (True, (name,))
        assert len(mr.Game.loads(found.record).actions) == found.rounds


def test_a_search_that_is_cut_off_proves_nothing_and_still_finds_a_short_game(debt, monkeypatch):
    monkeypatch.setattr("mermaid_rules.workbench.readings.divergence.SAMPLES", 2)
    pig = definition_of(mr.load_game(PIG)).standard()
    compared = pig, pig.changed({"ending": "last_turn"})
    found = divergence(compared, 2, budget=1)
    assert (found.rounds, found.is_shortest, found.rule) == (35, False, "end")
    assert fork(found.record, compared).round == 35
    same = debt.standard(), debt.standard().changed({"loaded": "yes"})
    assert divergence(same, 2, budget=0.02).status == "bounded"


def test_diff_takes_house_files_and_counts_rounds(cli, here):
    (here / "a.toml").write_text('format = 1\ngame = "goofspiel"\n[house]\nplayers = [3]\n')
    quick = ("--game", GOOFSPIEL, "--no-claims", "--workers", 1)
    assert "2 players: the set-up is already different." in cli("diff", "a.toml", *quick).out
    out = cli("diff", "tie", *quick).out
    assert "play can differ in round 1, and no sooner (proved)" in out
    assert re.search(r"= +prize: 0 +prize: 1\n +The difference comes from rule tie: Tie\.\n", out)


# dead


def test_dead_judges_just_the_rules_that_an_event_names(cli, debt):
    options = ("--game", debt.name, "--players", 2)
    lines = {line["id"]: line["status"] for line in cli("dead", *options, "--json").lines}
    assert lines == {"open": "live", "borrow": "live", "toss": "live", "rich": "dead"}
    assert "Not judged, since no event names it: manners." in cli("dead", *options).out


# simulate


def test_simulate_counts_stuck_games_draws_and_wins_that_are_not_by_score(debt):
    edition = debt.standard().changed({"thrift": "yes", "jam": "yes", "double": "yes"})
    run = simulate(edition, 2, policies="random", games=300)
    assert run.stuck == run.unfinished > 0
    assert run.unwon > 0 == run.ties
    assert sum(seat.wins for seat in run.seats) == run.winning.size == run.finished - run.unwon
    assert run.winning.mean().value < run.mean.value < 0
    assert run.scores.typical[0] < 0


def test_negative_and_scattered_scores_read_well():
    scores = Scores({-7: 1, -5: 3, -2: 1})
    assert (scores.span(), scores.mean().points()) == ("-7..-2", "-4.80 (-7.02..-2.58)")
    bands = Scores(dict.fromkeys(range(-10, 120), 1)).bands()
    assert (len(bands), bands["-10..-6"], bands["115-119"]) == (26, 5, 5)


# a game with no rulings, numbers, claims, choices or end


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("rulings", 0, "has no rulings."),
        ("matrix", 2, "has no claims"),
        ("diff", 2, "has no rulings, so"),
        ("dead", 0, "Live: 1."),
        ("simulate --games 1 --workers 1", 0, "1 game got stuck or passed 2000 turns"),
        ("simulate --character otter --workers 1", 2, "has no characters"),
        ("play --character otter", 2, "has no characters"),
    ],
)
def test_a_bare_game(cli, here, spin, words, status, said):
    run = cli(*words.split(), "--game", spin.name)
    assert run.status == status
    assert said in run.out + run.err


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_setting_of_the_starter_files_can_be_switched_on(cli, here, debt, spin, lang):
    for game in (debt.name, spin.name, mr.load_game(PIG)):
        assert cli("init", "--game", game, "--lang", lang, "--force").status == 0
        for path in (here / "house.toml", here / "claims.toml"):
            path.write_text(re.sub("(?m)^# ", "", path.read_text("utf-8")), "utf-8")
        seat = {"en": "-p.seat", "zh": "-玩家.座位"}[lang]
        example = {} if game == debt.name else {"tie_break": [seat]}
        rules = definition_of(game)
        assert rules.house("house.toml").edition == rules.standard().changed(house=example)
        assert {each.game for each in load_claims("claims.toml")} == {game}
