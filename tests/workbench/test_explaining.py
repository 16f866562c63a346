"""The step that decides a witness, the sentence that says why, and their form in a terminal."""

import re
from functools import cache

import pytest

import mermaid_rules as mr
from mermaid_rules import Game, verify
from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.witnesses import show_witness
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.drawing.columns import width
from mermaid_rules.island.pieces import DOCK
from mermaid_rules.language.parser import parse
from mermaid_rules.language.vocabulary import NUMBER, TRUTH
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.witness import best_witness, play
from mermaid_rules.workbench.explaining import explain, explain_all
from mermaid_rules.workbench.explaining.formulas import formula
from mermaid_rules.workbench.explaining.teller import SOME, Fact, teller_of
from tests.authors.support import write_game
from tests.stray import stray
from tests.witness_support import EXAMPLES, HOME, STUCK, TEMPLE, rolled, shown_by, stored


def why(record, **keys):
    return explain(shown_by(record, **keys)).why


def printed(capsys, result, language="en"):
    show_witness(Printer(language), result)
    return capsys.readouterr().out.splitlines()


def played(game, *moves, **terms):
    record = Game(mr.new_game(game, 2, **terms))
    for move in moves:
        record = record.apply(record.state.parse_action(move))
    return record.dumps()


def test_a_trek_decides_and_not_the_water_that_follows_it():
    told = explain(shown_by(TEMPLE, never=HOME))
    assert told.why == Text(
        "In round 6, A treks from 1-3 to the dock. A has been as far as the temple (column 5), is "
        "at the dock, has never been washed away, and has never drifted in a rip current.",
        "第 6 轮，A 从 1-3 跋涉到码头。A 最远到过神殿（第 5 列），在码头，从未被冲走，"
        "从未被离岸流推动。",
    )
    table = told.table.state
    assert (told.seat, table.flooded, table.is_over) == (0, 1, False)
    assert [str(player.place) for player in table.players] == [str(DOCK), "1-3", "1-3"]
    assert Game.loads(TEMPLE).state.flooded == 3


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (
            {"always": "p.hand > 0 and p.carried == 0 and round < 9"},
            "B carries 1 treasure card. The part that fails is `p.carried == 0` (p is B).",
        ),
        (
            {"always": "flooded == 0 and dry >= 5 and monsters < 9"},
            "The water covers 1 column; the island has 4 dry columns (less than 5). "
            "The parts that fail are `flooded == 0` and `dry >= 5`.",
        ),
        (
            {"always": "all(q.hand > 0 and q.column < temple for q in players)"},
            "A is in the temple (column 5); the temple is column 5. "
            "The part that fails is `q.column < temple` (q is A).",
        ),
        (
            {"always": "not p.jumped or (p.hand > 0 and p.column <= 2)"},
            "A has made a prank jump and is in the temple (column 5, more than 2). "
            "The part that fails is `p.column <= 2` (p is A).",
        ),
        (
            {"never": "any(not (q.row >= 0 and q.carried == 0) for q in players)"},
            "B carries 1 treasure card. The part that fails is `q.carried == 0` (q is B).",
        ),
        (
            {"never": 'p.bento > 5 or tide == "shell"'},
            'The tide is shell. What breaks the claim is `tide == "shell"`.',
        ),
        (
            {"given": "round == 4", "never": "ever(not (p.hand > 0 and p.carried == 0))"},
            "In round 2, B carries 1 treasure card. "
            "The part that fails is `p.carried == 0` (p is B) in round 2.",
        ),
        (
            {"given": "round == 3", "always": "ever(p.column > 0 and p.certificates >= 1)"},
            "There has been no round in which A is in a column numbered more than 0 and A holds "
            "at least 1 certificate. The part that fails is `p.certificates >= 1` (p is A).",
        ),
        (
            {"given": "round == 3", "always": "count(rise == 0 and over) > 0"},
            "There has been no round in which the tide card floods nothing and the game is over. "
            "The part that fails is `over`.",
        ),
        (
            {"given": "not (p.hand > 0 and p.carried == 0)", "minimum": "p.column + p.row"},
            "B carries 1 treasure card, is in column 1, and is in row 1; `p.column + p.row` is 2. "
            "The part that fails is `p.carried == 0` (p is B).",
        ),
        (
            {"maximum": 'count(p.played == "prank")'},
            "A plays prank in rounds 3 and 5, which makes 2.",
        ),
        (
            {"possible": "sum(q.column for q in players) > 8"},
            "A is in the temple (column 5); B is in column 1; C is in the temple (column 5); "
            "`sum(q.column for q in players)` is 11 (more than 8).",
        ),
    ],
)
def test_the_reason_gives_the_values_and_only_the_parts_that_fail(keys, reason):
    told = explain(shown_by(TEMPLE, **keys))
    assert told.reason.en == reason
    assert stray(told.why.zh) == []


@pytest.mark.parametrize(
    ("expression", "what"),
    [
        ('p.played == "subdue"', "In round 4, A finds no monster to subdue."),
        ("flooded > 1", "In round 6, column 4 goes under water. Column 3 goes under water."),
        (
            'p.ripped and p.seat == "C"',
            "In round 6, the rip current carries C from 1-3 to the dock.",
        ),
    ],
)
def test_the_deciding_step_is_the_one_that_brings_the_point_about(expression, what):
    assert explain(shown_by(TEMPLE, possible=expression)).what.en == what


def test_a_part_is_quoted_in_chinese_whatever_its_variable():
    told = why(TEMPLE, always="all(甲.hand > 0 and 甲.carried == 0 for 甲 in players)")
    assert told.zh.endswith("`另一人.携带数 == 0`（另一人为 B）。") and stray(told.zh) == []


def test_a_value_that_changes_after_the_picture_is_said_to_be_that_of_the_rounds_end():
    assert why(TEMPLE, possible='tide == "rip" and flooded >= 1').en == (
        "Round 6 opens with the rip tide. "
        "By the round's end, the tide is rip; the water covers 3 columns (at least 1)."
    )


def test_no_step_is_said_to_decide_a_game_that_does_not_show_the_point():
    assert why(TEMPLE, possible="p.bento > 5").en == ""


def test_a_die_that_nobody_used_decides_nothing():
    assert why(rolled(), possible='not fired("sink.lone", p)').en.startswith("In turn 1, A picks")


def test_a_stuck_game_says_which_dice_are_left_whatever_the_claim():
    state = Game.loads(STUCK).state
    for keys in ({"never": "stuck"}, {"possible": "water > 0"}):
        reason = explain(shown_by(STUCK, **keys)).reason.en
        assert (
            f"no die is in play. The dice that are set aside ({', '.join(state.aside)})" in reason
        )
    result = next(r for r in stored() if r.claim.id == "literal-ending-never-sticks")
    state, told = Game.loads(result.witness).state, explain(result)
    assert (state.dice, state.rats, told.table.state) == (("white",), {}, state)
    assert "is the white die, which must move a rat, and no rat is left" in told.why.en
    assert f"{len(state.deck)} on the deck, {len(state.drowned)} drowned" in told.why.en


def test_a_house_rule_moves_the_temple():
    state = mr.new_game(
        "mermaid-island",
        1,
        house={
            "columns": 2,
            "treasure": [{"columns": [1, 2], "cards": [1] * 6}],
            "monster_columns": {"4": [1], "6": [1]},
        },
    )
    game = Game(state)
    while game.state.round < 2 or game.state.tide:
        options = game.state.legal_actions()
        wanted = (a for a in options if re.search("calm|dawn|trek|2-1", str(a)))
        game = game.apply(next(wanted, options[0]))
    assert "the temple (column 2)" in why(game.dumps(), possible="p.reached == temple").en


def test_the_example_games_are_told_by_their_own_names():
    pig = played(mr.load_game(EXAMPLES / "pig"), "roll", "die 4", "roll", "die 5", "hold")
    assert why(pig, always="pot <= goal and p.banked < 9") == Text(
        "In step 5, A: hold. A's banked is 9. The part that fails is `p.banked < 9` (p is A).",
        "第 5 步，A：停手。A 的已存分为 9。不成立的部分是 `玩家.已存分 < 9`（玩家为 A）。",
    )
    cards = played(
        mr.load_game(EXAMPLES / "goofspiel"), "prize 3", "bid 1", "bid 2", house={"cards": 3}
    )
    told = explain(shown_by(cards, possible="p.score >= 2 and p.cards_left == 2")).reason
    assert told.en == (
        "B has 3 points (at least 2); B's cards left (the cards in the player's hand) is 2."
    )
    assert stray(told.zh) == []


JAM = '''
from attrs import evolve, frozen
from mermaid_rules import define

@frozen(slots=False)
class Table(define.State):
    doors: int = 0
    def scores(self): return (0, 0)

@frozen
class Push(define.Action): ...

@frozen
class Door(define.Choice):
    """Push the door."""
    def options(self, state): return (Push(),)
    def answer(self, state, action, tell): return evolve(state, doors=1), (Slam(), Exit(1))

@frozen
class Slam(define.Task):
    def run(self, state, tell):
        tell(define.Event, "door", None)
        return evolve(state, doors=2), ()

@frozen
class Exit(define.Deadlock):
    """Leave by a door."""

class Jam(define.Definition):
    name = "NAME"
    def setup(self, players, edition): return Table(edition), (Door(0),)
'''


def test_an_authors_stuck_game_names_the_rule_that_allows_no_move(tmp_path):
    write_game(tmp_path, JAM)
    record = played(mr.load_game(tmp_path), "push")
    told = explain(shown_by(record, never="stuck"))
    assert told.reason.en == "The game is stuck: B must act, but the rule “Exit” allows no move."
    between = told.beats[0].after.state
    assert (between.doors, "next" in str(between)) == (1, False)


def test_an_authors_own_picture_gets_only_states_that_a_game_stops_in(tmp_path):
    write_game(tmp_path, JAM + "    def draw(self, position, language): return 'a'\n")
    record = played(mr.load_game(tmp_path), "push")
    beats = explain(shown_by(record, never="stuck")).beats
    assert [beat.after.state for beat in beats] == [Game.loads(record).state]


def test_each_of_the_others_has_its_own_player_and_step(capsys):
    other = (EXAMPLES / "three-players.toml").read_text(encoding="utf-8")
    result = shown_by(TEMPLE, (other,), possible="p.carried > 0")
    assert [told.seat for told in explain_all(result)] == [1, 0]
    lines = printed(capsys, result)
    assert "  Another game (2 of 2):" in lines
    assert sum("carries 1 treasure card" in line for line in lines) == 2


@cache
def one_for_each_claim():
    return list({result.claim.id: result for result in reversed(stored())}.values())


def check_told(result):
    told, game = explain(result), Game.loads(result.witness)
    assert told.what.en and told.reason.en, result.claim.id
    assert stray(told.why.zh) == [] and "{" not in told.why.en
    assert told.beats[-1].after.state == game.state
    played_out = play(backend_of(result.claim.game), game)
    if result.claim.kind == "can_force" and result.verdict == "refuted":
        assert told.beat == told.beats[-1]
    else:
        assert told.beat.scene == best_witness(result.claim, [played_out], result.players).rounds
    assert result.seat in (None, told.seat)


def test_a_stored_witness_of_each_claim_is_explained():
    for result in one_for_each_claim():
        check_told(result)


@pytest.mark.slow
def test_every_stored_witness_is_explained():
    for result in stored():
        check_told(result)


@pytest.mark.parametrize("game", ["mermaid-island", "abandon-ship"])
def test_every_name_of_a_shipped_game_has_words_of_its_own(game):
    definition = definition_of(game)
    teller, vocabulary = teller_of(definition), definition.claim_vocabulary
    state = Game.loads(TEMPLE if game == "mermaid-island" else STUCK).state
    for seat, names in ((None, vocabulary.names), (0, vocabulary.fields)):
        for name, entry in names.items():
            if name == definition.unit.en:
                continue
            kind = entry.type
            values = {NUMBER: [0, 1, 2, SOME], TRUTH: [False, True]}.get(kind)
            values = values or set(kind.words.values())
            said = [teller.clause(Fact(name, entry, seat, value, state)) for value in values]
            assert len({each.en for each in said}) == len({each.zh for each in said}) == len(values)
            assert stray(" ".join(each.zh for each in said)) == [], name


def test_a_formula_that_is_written_again_means_the_same():
    extra = [
        "-(p.hand - (1 - round)) > min(q.row for q in players if q != p if q.hand > 2)",
        'not (p.washed or over) == (p.played not in ("trek", "rest")) and 1 < round <= 3',
        "sum(q.jumped for q in players) != max(r.row + q.row for q in players for r in players)",
    ]
    claims = [(verify.claim(possible=text), TEMPLE) for text in extra]
    for claim, record in claims + [(r.claim, r.witness) for r in one_for_each_claim()]:
        backend = backend_of(claim.game)
        again = parse(
            formula(claim.term), backend.vocabulary, NUMBER if claim.is_extreme else TRUTH
        )
        game = play(backend, Game.loads(record))
        assert game.values(again, 0) == game.values(claim.term, 0), claim.expression


@pytest.mark.parametrize("language", ["en", "zh"])
def test_six_rounds_fit_in_a_terminal_with_their_picture(capsys, language):
    lines = printed(capsys, shown_by(TEMPLE, never=HOME), language)
    assert len(lines) <= 23 and max(map(width, lines)) <= 100
    assert any(line.endswith({"en": "5 temple", "zh": "5 神殿"}[language]) for line in lines)


def test_the_picture_can_be_left_out(capsys):
    show_witness(Printer("en"), shown_by(TEMPLE, never=HOME), drawn=False)
    assert capsys.readouterr().out.endswith("drifted in a rip current.\n")


def test_a_chinese_table_has_no_english_and_can_be_typed_back(capsys):
    lines = printed(capsys, shown_by(TEMPLE, never=HOME), "zh")
    assert stray("\n".join(lines)) == []
    (_, *keys), _, *rows = (re.split(" {3,}", line.strip()) for line in lines[1:9])
    rounds = "".join(
        '[["轮"]]\n' + "".join(f'"{k}" = "{cell}"\n' for k, cell in zip(keys, row[1:], strict=True))
        for row in rows
    )
    typed = re.sub(r"round = \[.*?\n\]\n", "", TEMPLE, flags=re.DOTALL) + rounds
    assert Game.loads(typed) == Game.loads(TEMPLE)


def test_the_ship_is_told_by_its_moves_with_a_row_for_each_time_round_the_table(capsys):
    result = shown_by(rolled(), possible="turn == 7")
    game = Game.loads(result.witness)
    turns = definition_of("abandon-ship").record_cells(game.start, game.actions).rounds
    moves = [cell.en for turn in turns for key, cell in turn.items() if key.en in "ABCDEFG"]
    lines = printed(capsys, result)
    rows = [re.split(" {3,}", line.strip()) for line in lines if re.match(r" +\d+-\d+ ", line)]
    cells = [cell for row in rows for cell in row[1:] if not re.match("[A-G]: |[0-9]", cell)]
    assert cells == moves[: len(cells)] and len(moves) - len(cells) <= 1
    assert "roll = " in result.witness and "roll" not in lines[1]
    assert len(lines) <= len(turns) // result.players + 24
    assert stray("\n".join(printed(capsys, result, "zh"))) == []


@pytest.mark.parametrize("name", ["momonga-fifth-card", "moonlit-fifth-card"])
def test_room_for_a_card_is_pictured_with_the_card_taken(name):
    told = explain(next(r for r in stored() if (r.claim.id, r.players) == (name, 3)))
    assert len(told.table.state.players[told.beat.events[0].seat].carry) == 5
    assert re.search(r"more room\. . (gathers|steals) a card", told.why.en)
