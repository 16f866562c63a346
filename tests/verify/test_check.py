"""Verdicts on users' claims, from Python and from the command line."""

import tomllib
from fractions import Fraction

import pytest

from mermaid_rules import BadInput, Game
from mermaid_rules.island.actions import Deal
from mermaid_rules.island.rules import trek as engine_trek
from mermaid_rules.verify import check, claim, load_claims, prover, shipped_claims, witness
from mermaid_rules.verify.derive import unrolling
from mermaid_rules.verify.derive.games import MODELS
from mermaid_rules.verify.logic import circuit

HEAD = 'format = 1\ngame = "mermaid-island"\n'
TRIP = "p.reached == 5 and p.column == 0"


def decide(players=1, options=None, **keys):
    (result,) = check(claim(**keys), players=players, examples=0, **options or {})
    return result


def shipped(name):
    return next(each for each in shipped_claims() if each.id == name)


@pytest.fixture
def claim_file(tmp_path):
    def write(*claims, head=HEAD):
        path = tmp_path / "claims.toml"
        path.write_text(
            head + "".join(f"\n[[claim]]\n{text}\n" for text in claims), encoding="utf-8"
        )
        return path

    return write


@pytest.fixture
def no_samples(monkeypatch):
    monkeypatch.setattr(prover, "samples", lambda *_: ())


@pytest.mark.parametrize(
    ("keys", "verdict", "value", "has_witness"),
    [
        ({"always": "p.hand + p.fatigue >= 5"}, "proved", None, False),
        ({"always": "p.column < 4"}, "refuted", None, True),
        ({"never": "round == 2 and p.column == 4"}, "proved", None, False),
        ({"never": "p.certificates == 2"}, "refuted", None, True),
        ({"possible": TRIP}, "proved", None, True),
        ({"possible": "p.jumped"}, "refuted", None, False),
        ({"possible": "p.certificates == 3 and p.score > 0"}, "refuted", None, False),
        ({"possible": "p.certificates == 2 and p.score < 4"}, "refuted", None, False),
        ({"possible": "p.certificates == 2 and p.score > 9"}, "proved", None, True),
        ({"possible": "p.bento == 1 and not (p.score > 5 or p.reached < 3)"}, "proved", None, True),
        ({"maximum": "p.reached"}, "proved", 5, True),
        ({"maximum": "p.reached", "given": "round == 2", "equals": 3}, "proved", 3, True),
        ({"maximum": "p.bento", "at_least": 2}, "refuted", 1, True),
        ({"maximum": "p.reached", "at_most": 4}, "refuted", 5, True),
        ({"maximum": "-round - 10"}, "proved", -11, True),
        ({"maximum": "sum(1000000 for p in players if p.reached == 5)"}, "proved", 10**6, True),
        ({"minimum": "round", "given": "p.certificates > 0", "equals": 2}, "refuted", 3, True),
        (
            {"probability": "round == 1 and flooded > 0", "equals": "2/3"},
            "proved",
            Fraction(2, 3),
            False,
        ),
        ({"probability": 'tide == "rip"', "at_least": "50%"}, "refuted", ..., False),
        ({"holds": "tide_cards == 12"}, "proved", None, False),
        ({"holds": "tide_cards == 13"}, "refuted", None, False),
    ],
)
def test_each_kind_of_claim(keys, verdict, value, has_witness):
    result = decide(**keys)
    assert (result.verdict, result.witness is not None) == (verdict, has_witness)
    assert value is ... or result.value == value


def test_a_witness_stops_at_the_round_that_shows_the_point_and_states_its_rulings(no_samples):
    result = decide(
        3, {"rulings": {"wash_rounding": "up"}}, possible="round == 2 and p.carried == 1"
    )
    game = Game.loads(result.witness)
    assert game.state.round == 2
    assert len(game.state.players[result.seat].carry) == 1
    rulings = tomllib.loads(result.witness)["rulings"]
    assert (len(rulings), rulings["wash_rounding"]) == (14, "up")


def test_a_bare_p_is_one_player_in_both_given_and_the_expression():
    both = {"given": 'p.character == "otter"', "never": 'p.character == "usagi"'}
    assert decide(3, **both).verdict == "proved"
    assert decide(3, given='p.seat == "A"', always='p.seat == "A"').verdict == "proved"
    assert decide(3, always='p.seat == "A"').verdict == "refuted"


def test_ever_sees_rounds_that_given_leaves_out():
    assert (
        decide(given="round == 3", always="count(True) == 3 and ever(round == 1)").verdict
        == "proved"
    )


@pytest.mark.parametrize(
    ("kind", "text", "verdict"),
    [
        ("never", "True", "proved"),
        ("always", "False", "proved"),
        ("possible", "True", "refuted"),
        ("maximum", "round", "refuted"),
    ],
)
def test_a_given_that_never_holds_earns_a_warning(kind, text, verdict):
    result = decide(given="p.certificates == 3", **{kind: text})
    assert (result.verdict, result.value) == (verdict, None)
    assert "`given` never holds" in result.as_json()["warning"]


def test_a_given_that_holds_only_rarely_earns_none():
    assert decide(given=TRIP, always="p.washed").warnings == ()


def test_a_twin_without_a_witness_earns_a_warning():
    lonely = claim(id="a", never="p.jumped", twin="b")
    first, _ = check([lonely, claim(id="b", possible="p.jumped")], players=1)
    assert "twin 'b' has no witness" in str(first.warnings[0])
    assert check(claim(never="p.jumped", twin="temple-washed-home"), players=1)[0].warnings == ()


def test_a_claims_own_rulings_win_and_variants_add_up():
    twice = {"possible": 'count(p.played == "rest") == 2'}
    assert decide(1, {"rulings": {"rest_card": "returns"}}, **twice).verdict == "proved"
    own = decide(
        1,
        {"rulings": {"rest_card": "returns"}, "variants": ["silent"]},
        rulings={"rest_card": "spent"},
        variants=["small_boat"],
        **twice,
    )
    assert (own.verdict, own.edition.variants) == ("refuted", ("silent", "small_boat"))


def test_the_prover_obeys_house_rules_and_the_witness_carries_them():
    (result,) = check(shipped("temple-round-trip"), players=1, house={"trek_steps": 5})
    assert result.verdict == "refuted"
    assert tomllib.loads(result.witness)["house"] == {"trek_steps": 5}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "verdicts"),
    [
        ({"rulings": {"fatigue_timing": "on_reveal"}, "players": [3, 4]}, ["proved", "refuted"]),
        ({"variants": ["prank_fest"], "players": [1, 3]}, ["proved", "refuted"]),
    ],
)
def test_the_temple_proof_turns_on_a_ruling_and_a_variant(options, verdicts):
    assert [r.verdict for r in check(shipped("temple-round-trip"), **options)] == verdicts


@pytest.mark.parametrize("keys", [{"never": f"{TRIP} and not p.washed"}, {"maximum": "p.score"}])
@pytest.mark.slow
def test_out_of_budget_is_unknown(keys):
    result = decide(1, {"budget": 0.001}, **keys)
    assert (result.verdict, result.value, result.witness, result.is_finding) == (
        "unknown",
        None,
        None,
        True,
    )


def test_a_game_that_passes_a_stated_figure_refutes_it_even_out_of_budget():
    result = decide(1, {"budget": 0.001}, maximum="p.score", at_most=1)
    assert (result.verdict, result.value) == ("refuted", None)
    assert Game.loads(result.witness).state.scores()[0] > 1
    short = {"budget": 0.001, "house": {"rounds": 3}}
    assert decide(1, short, maximum="p.score", at_least=30).verdict == "unknown"
    assert decide(1, {"budget": 0.001}, minimum="-p.score", equals=-1).verdict == "refuted"


def test_a_question_too_large_to_build_is_unknown(monkeypatch):
    monkeypatch.setattr(circuit, "MOST_NODES", 1000)
    options = {"house": {"rounds": 5}, "budget": 10}  # A brief search follows, on this budget.
    assert decide(1, options, never="p.score > 50").verdict == "unknown"


def test_a_game_of_the_circuit_that_the_engine_refuses_is_unknown(monkeypatch, no_samples):
    monkeypatch.setattr(unrolling, "actions", lambda *_: [Deal(99)])
    result = decide(never="round == 1 and p.column == 2")
    assert (result.verdict, result.witness) == ("unknown", None)


def test_a_game_of_the_circuit_that_shows_something_else_in_the_engine_is_unknown(
    monkeypatch, no_samples
):
    target = 'round == 1 and p.played == "trek" and p.column == 2'
    assert decide(possible=target).verdict == "proved"  # The circuit is kept; the engine changes.
    monkeypatch.setattr(engine_trek, "arrive", lambda state, *_: state)
    assert decide(possible=target).verdict == "unknown"


@pytest.mark.parametrize("stored", ["another claim's", "illegal", "unreadable"])
def test_a_stored_witness_is_replayed_and_never_trusted(stored, monkeypatch, tmp_path):
    record = prover.witness_path(shipped("temple-washed-home"), 1).read_text(encoding="utf-8")
    walked = record[: record.index("[[round]]")] + "".join(
        f'[[round]]\ntide = "{tide}"\nA = "trek {place}"\n'
        for tide, place in (("calm", "5-1"), ("dawn", "dock"))
    )
    path = tmp_path / "witness.toml"
    path.write_text({"illegal": walked, "unreadable": "[["}.get(stored, record), encoding="utf-8")
    monkeypatch.setattr(prover, "witness_path", lambda *_: path)
    (result,) = check(shipped("temple-round-trip"), players=1)
    assert (result.verdict, result.witness) == ("proved", None)


def test_fresh_leaves_stored_witnesses_aside(monkeypatch):
    monkeypatch.setattr(prover, "witness_path", lambda *_: pytest.fail("a stored witness was read"))
    (result,) = check(shipped("temple-washed-home"), players=1, fresh=True)
    assert result.verdict == "proved"


def test_an_answer_does_not_depend_on_earlier_questions(no_samples):
    witness.samples.cache_clear()
    MODELS.clear()
    first = decide(possible=TRIP).witness
    decide(possible="p.score > 3 and p.reached == 4")
    assert decide(possible=TRIP).witness == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('id = "a"', "claim 'a': give exactly one of always, never"),
        ('id = "a"\nnever = "over"\nalways = "over"', "give exactly one of"),
        ('never = "over"', "claim 1: 'id' is missing"),
        ('id = "a"\nnevr = "over"', "unknown key 'nevr'; did you mean 'never'?"),
        ('id = "a"\nnever = true', "claim 'a', never: expected text in quotes"),
        ('id = "a"\nnever = "over"\nequals = 1', "`never` takes no `equals`"),
        ('id = "a"\nprobability = "over"\ngiven = "over"', "`probability` takes no `given`"),
        ('id = "a"\nprobability = "over"\nequals = "3/2"', "expected a chance from 0 to 1"),
        ('id = "a"\nprobability = "over"\nequals = "1/0"', "expected a chance from 0 to 1"),
        ('id = "a"\nmaximum = "round"\nequals = "x"', "expected a whole number"),
        ('id = "a"\nnever = "over"\nexpect = "provd"', "did you mean 'proved'?"),
        (
            'id = "a"\nnever = "over"\nplayers = [3]\nexpect = { 4 = "proved" }',
            "not among the claim's players",
        ),
        ('id = "a"\nnever = "over"\nplayers = []', "expected 1 to"),
        ('id = "a"\nnever = "over"\nplayers = [2]', "the game is for 1, 3, 4, 5, 6 players, not 2"),
        ('id = "a"\nnever = "over"\nrulings = { rest_card = "spnt" }', "did you mean 'spent'?"),
        ('id = "a"\nnever = "over"\nvariants = ["prankfist"]', "did you mean 'prank_fest'?"),
        ('id = "a"\nnever = "over"\ntwin = "crown-hom"', "did you mean 'crown-home'?"),
        ('id = "a"\nnever = "over"\ngiven = "rond > 1"', "claim 'a', given: line 1, column 1"),
        (
            'id = "a"\nnever = "over"\n[[claim]]\nid = "a"\nnever = "over"',
            "another claim has this id",
        ),
    ],
)
def test_a_faulty_claim_file_is_refused_with_its_place(cli, claim_file, text, cause):
    path = claim_file(text)
    run = cli("check", "--claims", path, "--json")
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith(f"error: {path}: ")
    assert cause in run.err


def test_a_claim_file_as_people_type_it(claim_file):
    clean = load_claims(
        claim_file(
            'id = "a"\nsays = "甲，乙"\nplayers = [1]\nnever = "p.score > 20"\nexpect = "proved"'
        )
    )
    typed = 'ID ＝ “a”\r\nSays = "甲，乙"\r\nplayers = ［１］\r\n'
    typed += 'NEVER = "p.score > 20"\r\nexpect = " Proved "'
    assert load_claims(claim_file(typed, head="\ufeff" + HEAD)) == clean


def test_json_lines_and_exit_status(cli, claim_file):
    path = claim_file(
        'id = "a"\nplayers = [1, 3]\nnever = "p.jumped"\nexpect = { 1 = "proved" }',
        'id = "b"\nplayers = [1]\nprobability = "round == 1 and flooded == 2"',
    )
    run = cli("check", "--claims", path, "--json", "--workers", 1)
    assert run.status == 0
    assert run.lines[0] == {
        "claim": "a",
        "players": 1,
        "verdict": "proved",
        "value": None,
        "witness": None,
        "method": "unrolling",
    }
    assert [(line["verdict"], line["value"]) for line in run.lines[1:]] == [
        ("refuted", None),
        ("proved", "1/6"),
    ]
    assert len(cli("check", "a", "--claims", path, "--players", 3, "--json").lines) == 1
    assert (
        cli(
            "check", "a", "--claims", path, "--players", 1, "--budget", 1e-9, "--variant", "silent"
        ).status
        == 0
    )
    surprise = cli(
        "check",
        "--claims",
        claim_file('id = "a"\nplayers = [3]\nnever = "p.jumped"\nexpect = "proved"'),
    )
    assert surprise.status == 1
    assert "! Expected: proved." in surprise.out


def test_unknown_exits_1(cli):
    run = cli(
        "check", "temple-round-trip", "--players", 1, "--budget", 0.001, "--json", "--workers", 1
    )
    assert (run.status, run.lines[0]["verdict"]) == (1, "unknown")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["temple-round-trp"], "did you mean 'temple-round-trip'?"),
        (["--players", 2], "not 2"),
        (["--budget", 0], "budget"),
        (["--budget", "nan"], "budget"),
        (["--ruling", "rest_card"], "as in rest_card=fatigued"),
        (["--ruling", "向上取整", "--ruling", "wash_rounding=down"], "is given two options"),
        (["--ruling", "向上取整", "--game", "abandon-ship"], "is no choice"),
        (["--claims", "missing.toml"], "missing.toml: cannot be read"),
        (["--smt2", __file__], "cannot be used as a folder"),
    ],
)
def test_bad_arguments(cli, arguments, cause):
    run = cli("check", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_bad_arguments_from_python():
    for options in ({"players": 2}, {"players": "3x"}, {"budget": -1}, {"variants": "silent"}):
        with pytest.raises(BadInput):
            check(claim(never="over"), **options)


def test_the_output_for_a_person(cli):
    names = ["temple-round-trip", "temple-needs-the-tide", "temple-jump-home"]
    run = cli("check", *names, "--players", 3, "--workers", 1)
    assert run.status == 0
    said = " ".join(run.out.split())
    assert "Nobody walks to the temple and back unaided" in said
    assert "A proof covers every set-up" in said
    assert "proved for 3 players: no game breaks it." in said
    assert "refuted for 3 players" in said
    assert "No game shows this in fewer than 6 rounds." in said
    assert said.index("What the book gets wrong") < said.index("True: A prank jump")
    assert (
        "规则书说错了什么"
        in cli("check", *names[1:], "--players", 3, "--workers", 1, "--lang", "zh").out
    )


def test_a_users_words_stay_text(cli, claim_file, tmp_path):
    path = claim_file(
        'id = "../[red]x"\nsays = "[bold]\\u001b[2J {id} :smile:"\nplayers = [1]\npossible = "over"'
    )
    run = cli("check", "--claims", path, "--witnesses", tmp_path / "out")
    assert "../[red]x: [bold]\\x1b[2J {id} :smile:" in run.out
    (record,) = (tmp_path / "out").iterdir()
    assert Game.load(record).state.is_over


def test_the_vocabulary_lists_every_name(cli):
    names = {line["name"] for line in cli("check", "--vocabulary", "--json").lines}
    assert {
        "round",
        "tide",
        "p.carried_points",
        "p.jumped",
        "ever(x)",
        "action.gather",
        "tide_cards",
    } <= names
    assert "棋子停留过的最远的列" in cli("check", "--vocabulary", "--lang", "zh").out
