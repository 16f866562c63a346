"""The matrix, against `check` under one reading at a time."""

from itertools import product
from random import Random

import pytest
from attrs import evolve

from mermaid_rules import Game
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.games import SHIPPED
from mermaid_rules.island.readings import all_readings
from mermaid_rules.verify import check, claim, shipped_claims
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.workbench.readings import stored, wording
from mermaid_rules.workbench.readings.circuits import reaching, under
from mermaid_rules.workbench.readings.matrix import matrix, shows, why_not_surveyed
from mermaid_rules.workbench.readings.reversal import reversal
from mermaid_rules.workbench.readings.rows import questions
from mermaid_rules.workbench.readings.space import space_of
from tests.verify.conformance import derived
from tools.generate import divergences, rows

ISLAND = definition_of("mermaid-island")
RULINGS = ISLAND.spec.rulings
SHORT = {"rounds": 3, "players": [1, 2]}


def only_free(*names):
    return {name: ruling.default for name, ruling in RULINGS.items() if name not in names}


def readings_of(*names):
    options = product(*(RULINGS[name].options for name in names))
    return [only_free(*names) | dict(zip(names, each, strict=True)) for each in options]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "free", "turns_on"),
    [
        (
            {"given": "round == 1", "maximum": "p.hand", "equals": 5},
            ("fatigue_timing", "shared_rest"),
            ("fatigue_timing", "shared_rest"),
        ),
        (
            {"never": 'round == 2 and fired("flood.loss", p) and p.character == "armor"'},
            ("wash_rounding", "first_seat"),
            ("wash_rounding",),
        ),
        (
            {"given": "p.bento == 2", "minimum": "round", "equals": 2},
            ("rest_card", "shared_rest"),
            ("rest_card", "shared_rest"),
        ),
        (
            {"always": "not over or p.column == 0"},
            ("endgame_carry", "final_flood"),
            ("endgame_carry",),
        ),
        ({"possible": "p.carried == 2"}, ("rip_timing", "dock_passage"), ()),
        (
            {"probability": "round == 4", "equals": 0, "players": [1]},
            ("solo_length", "final_flood"),
            ("solo_length",),
        ),
    ],
)
def test_a_row_agrees_with_check_under_every_reading(keys, free, turns_on):
    each = claim(**{"players": [2]} | keys)
    (row,) = matrix([each], Terms(only_free(*free), house=SHORT))
    assert row.readings == len(readings_of(*free))
    for reading in readings_of(*free):
        (result,) = check(each, rulings=reading, house=SHORT, examples=0)
        outcome = row.under(reading)
        assert (outcome.verdict, outcome.value) == (result.verdict, result.value), reading
        assert bool(outcome.witness) == bool(result.witness)
    assert row.is_decided
    assert set(row.turns_on) == set(turns_on)
    for outcome in filter(lambda o: o.witness, row.outcomes):
        assert Game.loads(outcome.witness).start.edition == row.edition.changed(outcome.changes)


def test_a_flip_that_takes_two_changes_and_the_ranking():
    bento = claim(id="bento", maximum="p.bento", at_most=9)
    dock = claim(
        id="dock",
        possible='round == 1 and fired("rest.shared", p) and p.played != "rest"',
    )
    rows = matrix([bento, dock], Terms(house=SHORT), players=[2])
    assert [row.readings for row in rows] == [82_944] * 2
    assert rows[1].flip.changes == {"fatigue_timing": "on_reveal", "shared_rest": "anywhere"}
    assert rows[0].varies
    assert (rows[0].flip, rows[0].verdict_turns_on) == (None, ())
    ranked = questions(rows)
    assert [len(q.claims) for q in ranked] == sorted((len(q.claims) for q in ranked), reverse=True)
    rest_card = next(q for q in ranked if q.ruling == "rest_card")
    assert "bento" in rest_card.claims
    assert "bento" not in rest_card.verdicts


def test_following_a_run_under_all_readings_agrees_with_one_at_a_time():
    games, rng = derived(2, ISLAND.edition(Terms(house=SHORT))), Random(0)
    space, decisions, varying = space_of(ISLAND.spec), games.unrolling.decisions(), 0
    counts = [games.frames[-1].field(s, name) for s in (0, 1) for name in ("hand", "fatigue")]
    goals = [terms.at_least(count, n) for count in counts for n in (1, 2, 3, 4)]
    for _ in range(4):
        wanted = {d.pick: rng.choices(range(len(d.taken)), k=2) for d in decisions}
        truths = [reaching(games, wanted, [goal], space)[0] for goal in goals]
        varying += sum(0 < readings < space.all for readings in truths)
        for _ in range(8):
            reading = {name: rng.choice(options) for name, options in space.options.items()}
            run, one = under(games, wanted, reading), space.only(reading)
            assert [run.holds(goal) for goal in goals] == [bool(t & one) for t in truths]
    assert varying


@pytest.mark.slow
def test_too_small_a_budget_gives_unknown_and_never_a_verdict(cli):
    run = cli("matrix", "three-certificates", "--budget", "0.001", "--json")
    (line,) = run.lines
    assert (run.status, line["same"]) == (1, None)
    assert [(o["verdict"], o["readings"]) for o in line["outcomes"]] == [("unknown", 82_944)]


def test_a_game_that_does_not_replay_gives_unknown(monkeypatch):
    monkeypatch.setattr(
        all_readings._Search, "game", lambda self, _: Game(ISLAND.start(2, self.games.edition))
    )
    (row,) = matrix([claim(possible="p.bento == 1")], Terms(house=SHORT), players=[2])
    assert [outcome.verdict for outcome in row.outcomes] == ["unknown"]


def test_the_command_shows_the_flip_and_its_witness(cli):
    run = cli("matrix", "two-rests")
    assert run.status == 0
    assert "Under 82,944 readings, for 3 players." in run.out
    assert "Fewest changes that flip it: rest_card=returns." in run.out
    assert "The game, for 3 players" in run.out
    assert "Where does a played rest card go?" in run.out


def test_the_game_that_is_shown_for_a_flip_is_shortened_and_still_makes_its_point():
    row = next(r for r in stored.stored_rows("mermaid-island") if r.claim.id == "gambling-costs")
    shown = reversal(row)
    scope = Scope(3, shown.edition, 1)
    old, new = (shows(each.witness, row.claim, scope, None) for each in (row.outcomes[0], shown))
    assert (shown.verdict, shown.rounds, shown.seat) == ("refuted", new.rounds, new.seat)
    assert new.rounds < old.rounds


@pytest.mark.slow
def test_a_spare_game_serves_the_readings_that_the_shorter_witness_misses():
    (each,) = (c for c in shipped_claims("abandon-ship") if c.id == "best-score")
    (row,) = matrix([each])
    assert [(o.verdict, o.value, o.readings) for o in row.outcomes] == [("proved", 20, 64)]


def test_rulings_of_a_house_file_and_the_command_line_stay_fixed(cli, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('format = 1\ngame = "mermaid-island"\n[rulings]\nrest_card = "spent"\n')
    run = cli(
        "matrix", "two-rests", "--house", house, "--ruling", "first_seat=fixed", "--lang", "zh"
    )
    assert "全部 13,824 种读法下均为已否证" in run.out


@pytest.mark.slow
def test_abandon_ship_skips_its_ending_under_the_literal_ruling():
    (each,) = (c for c in shipped_claims("abandon-ship") if c.id == "ending-never-skipped")
    each = evolve(each, any_components=False)
    (row,) = matrix([each], Terms({"second_sinking": "stays", "tokens_out": "reshuffle"}))
    assert row.outcomes[0].verdict == "proved"
    assert row.flip.changes == {"end_trigger": "exactly_two"}
    assert Game.loads(row.flip.witness).start.edition.rulings.end_trigger == "exactly_two"


@pytest.mark.parametrize("game", SHIPPED)
def test_what_is_stored_is_whole_and_its_games_replay(game):
    spec = definition_of(game).spec
    surveyed = [each for each in shipped_claims(game) if not why_not_surveyed(each)]
    assert [row.claim for row in stored.stored_rows(game)] == surveyed
    assert [(each.ruling, each.option) for each in stored.stored_divergences(game)] == [
        (ruling.id, option) for ruling in spec.rulings.values() for option in [*ruling.options][1:]
    ]
    assert [row.claim.id for row in stored.stored_rows(game) if not rows.replays(row)] == []
    assert [each for each in stored.stored_divergences(game) if not divergences.replays(each)] == []
    verdicts = {(r.claim, r.players): (r.verdict, r.value) for r in stored_results(game)}
    for row in stored.stored_rows(game):
        assert (row.outcomes[0].verdict, row.outcomes[0].value) == verdicts[row.claim, row.players]


def test_a_stored_row_is_used_only_for_the_very_same_question(monkeypatch):
    claims = {each.id: each for each in shipped_claims()}
    assert stored.current_row(claims["two-rests"], 3).turns_on
    assert stored.current_row(claims["two-rests"], 4) is None
    assert stored.current_row(evolve(claims["two-rests"], expression="true"), 3) is None
    stored.question.cache_clear()
    monkeypatch.setattr(stored.cache_key, "is_current", lambda _: False)
    assert stored.current_row(claims["two-rests"], 3).turns_on
    stored.question.cache_clear()
    monkeypatch.setattr(all_readings, "_goals", lambda *_: {0: False})
    assert stored.current_row(claims["two-rests"], 3) is None
    stored.question.cache_clear()


@pytest.mark.slow
def test_a_verdict_that_rests_on_an_impossible_given_is_marked():
    asked = claim(given='fired("trek.dock", p)', always="p.score == 99")
    (row,) = matrix([asked], Terms(house=SHORT), players=[1])
    assert [(o.verdict, o.vacuous) for o in row.outcomes] == [("refuted", False), ("proved", True)]
    said = wording.outcome(row.outcomes[1], Text("round", "轮"), row.edition.numbers.spec)
    assert "`given` is never met" in said.en
