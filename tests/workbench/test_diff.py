"""Where two editions part, against the referee; and the claims that change, against `check`."""

import pytest

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.formats.records import Fault
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.verify import check, shipped_claims
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.ledger import select
from mermaid_rules.workbench.readings import stored
from mermaid_rules.workbench.readings.accounts import differences, fork
from mermaid_rules.workbench.readings.changes import compare
from mermaid_rules.workbench.readings.divergence import divergence

ISLAND = definition_of("mermaid-island")
BOOK = ISLAND.standard()
QUICK = ("--no-claims", "--players", 1, "--workers", 1)


def told(record, rulings):
    replay = ISLAND.referee(parse_toml(record, "record"), Terms(rulings))
    return None if replay.faults else ISLAND.summary(replay.scenes[-1].state)


def house(tmp_path, name, text):
    path = tmp_path / name
    path.write_text(f'format = 1\ngame = "mermaid-island"\n{text}\n', encoding="utf-8")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "option", "players", "rounds", "rule"),
    [
        ("rest_card", "returns", 1, 1, "rest.card"),
        ("rest_card", "fatigued", 3, 2, "rest.card"),
        ("shared_rest", "off", 3, 2, "rest.shared"),
        ("chiikawa", "gives", 3, 3, "character.chiikawa"),
        ("wash_rounding", "up", 1, 2, "flood.loss"),
        ("first_seat", "rotating", 3, 2, "round.resolve"),
        ("usagi_bonus", "card", 3, 3, "character.usagi"),
        ("solo_length", "until_flood", 1, 6, "end.rounds"),
    ],
)
def test_the_shortest_parting(name, option, players, rounds, rule):
    found = divergence((BOOK, BOOK.changed({name: option})), players)
    assert (found.status, found.rounds, found.is_shortest) == ("parts", rounds, True)
    assert (found.rule, found.rulings) == (rule, (name,))
    one, other = {name: getattr(BOOK.rulings, name)}, {name: option}
    assert told(found.record, one) != told(found.record, other)
    shorter = found.record.rpartition("[[round]]")[0]
    assert told(shorter, one) == told(shorter, other) is not None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shared", "change", "players"),
    [
        ({}, {"usagi_bonus": "card"}, 1),
        ({}, {"rest_card": "fatigued"}, 1),
        ({}, {"first_seat": "rotating", "prank_target": "carrier"}, 1),
        ({"shared_rest": "off"}, {"fatigue_timing": "on_reveal", "chiikawa": "gives"}, 3),
        ({"endgame_carry": "half"}, {"final_flood": "ends_at_once"}, 1),
    ],
)
def test_readings_that_never_part(shared, change, players):
    # Three rounds are enough for the island to sink, and later ones are by far the slowest.
    book = BOOK.changed(house={"rounds": 3}) if shared else BOOK
    compared = book.changed(shared), book.changed(shared | change)
    assert divergence(compared, players).status == "same"
    for seed in range(10):
        game = backend_of("mermaid-island").sample(Scope(players, compared[seed % 2], 1), seed)
        assert fork(game.dumps(), compared) is None


def test_no_sampled_game_parts_sooner_than_a_stored_one():
    parted = 0
    for seed in range(8):
        for each in stored.stored_divergences("mermaid-island"):
            found = each.divergence
            assert found.is_shortest
            scope = Scope(found.players, found.compared[seed % 2], 1)
            if other := fork(
                backend_of("mermaid-island").sample(scope, seed).dumps(), found.compared
            ):
                assert other.round >= found.rounds
                parted += 1
    assert parted > 20


def test_no_proof_is_claimed_without_the_budget_for_it(monkeypatch):
    monkeypatch.setattr("mermaid_rules.workbench.readings.divergence.SAMPLES", 2)
    half = BOOK.changed({"endgame_carry": "half"}, house={"rounds": 3})
    found = divergence((half, half.changed({"final_flood": "ends_at_once"})), 1, budget=0.000001)
    assert found.status in ("bounded", "unknown")


@pytest.mark.slow
def test_stored_answers_are_those_of_check():
    claims = select(["two-rests", "one-rest", "two-rests-if-it-returns"], shipped_claims())
    compared = BOOK, BOOK.changed({"rest_card": "returns"})
    found, fresh = compare(claims, compared), compare(claims, compared, fresh=True)
    assert [each.basis for each in found] == ["stored", "stored", "alike"]
    assert [each.basis for each in fresh] == ["decided", "decided", "alike"]
    assert [each.answers for each in found] == [each.answers for each in fresh]
    assert [each.changes for each in found] == [True, True, False]
    (result,) = check(claims[1], players=3, rulings={"rest_card": "returns"}, examples=0)
    assert found[1].answers[1] == (result.verdict, result.value, False, None, 0)


def test_nothing_stored_answers_for_house_numbers():
    compared = BOOK, BOOK.changed(house={"rounds": 3})
    (found,) = compare(select(["six-rounds"], shipped_claims()), compared)
    assert (found.basis, [answer.value for answer in found.answers]) == ("decided", [6, 3])


@pytest.mark.parametrize(
    "arguments",
    [
        ["wash_rounding"],
        ["Wash_Rounding = UP"],
        ["--ruling", "wash_rounding=up"],
        ["default", "wash_rounding=up"],
        ["wash_rounding=down,first_seat=rotating", "wash_rounding=up, first_seat=rotating"],
    ],
)
def test_ways_to_name_the_sides(cli, arguments):
    run = cli("diff", *arguments, *QUICK, "--json")
    (line,) = run.lines
    assert (run.status, line["rounds"], line["shortest"]) == (0, 2, True)
    assert line["compared"] == ["wash_rounding=down", "wash_rounding=up"]


@pytest.mark.slow
def test_readings_that_part_for_no_small_count_are_tried_for_every_count(cli, tmp_path):
    short = house(tmp_path, "short.toml", "[house]\nrounds = 1")
    lines = cli(
        "diff", "wash_rounding", "--house", short, "--no-claims", "--workers", 1, "--json"
    ).lines
    assert [(line["players"], line["status"]) for line in lines] == [
        (n, "same") for n in (1, 3, 4, 5, 6)
    ]


def test_a_bare_ruling_compares_each_other_option(cli):
    lines = cli("diff", "rest_card", *QUICK, "--json").lines
    assert [(line["compared"][1], line["status"]) for line in lines] == [
        ("rest_card=returns", "parts"),
        ("rest_card=fatigued", "same"),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "nothing to compare"),
        (["wash_rounding=down"], "nothing to compare"),
        (["wash_roundng"], "wash_rounding"),
        (["wash_rounding=sideways"], "sideways"),
        (["wash_rounding", "default"], "write NAME=OPTION"),
        (["default", "default", "default"], "at most two"),
        (["missing.toml"], "missing.toml"),
        (["wash_rounding", "--players", 2], "--players 2"),
        (["wash_rounding", "--budget", 0], "budget"),
    ],
)
def test_bad_arguments_are_refused(cli, arguments, cause):
    run = cli("diff", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_the_game_is_told_side_by_side_with_the_claims_that_change(cli):
    run = cli("diff", "wash_rounding", "--workers", 1)
    assert run.status == 0
    assert "1, 3 players: play can differ in round 2, and no sooner (proved)." in run.out
    assert "The difference comes from rule flood.loss" in run.out
    assert "one-card-is-safe" in run.out
    assert "from the stored results" in run.out
    assert "差别出自这条规则" in cli("diff", "wash_rounding", *QUICK, "--lang", "zh").out


@pytest.mark.parametrize(
    ("text", "status", "rounds"),
    [
        ("[house]\nbento_points = 2", "parts", 1),
        ("[house]\ntrek_steps = 3", "parts", 1),
        ('variants = ["prank_fest"]', "parts", 0),
        ("[house]\nplayers = [3]", "parts", 0),
    ],
)
def test_two_house_files(cli, tmp_path, text, status, rounds):
    files = house(tmp_path, "ours.toml", ""), house(tmp_path, "theirs.toml", text)
    run = cli("diff", *files, *QUICK, "--json")
    assert (run.lines[0]["status"], run.lines[0]["rounds"]) == (status, rounds)
    assert run.status == 0
    assert "The difference comes from rule" in cli("diff", *files, *QUICK).out


def test_other_numbers_with_no_parting_found_are_not_called_the_same(cli, tmp_path):
    short = "[house]\nrounds = 2\n"
    files = house(tmp_path, "a.toml", short), house(tmp_path, "b.toml", short + "boat_size = 9")
    run = cli("diff", *files, *QUICK, "--json")
    assert (run.lines[0]["status"], run.lines[0]["rounds"], run.status) == ("unknown", None, 1)


def test_abandon_ship_is_sampled_and_says_so(cli, monkeypatch):
    monkeypatch.setattr("mermaid_rules.workbench.readings.divergence.SAMPLES", 20)
    ship = ("--game", "abandon-ship", "--no-claims", "--players", 3, "--workers", 1)
    out = cli("diff", "sudden_end", *ship).out
    assert "a shorter game may exist" in out
    assert "Stand-in components" in out
    assert cli("diff", "cheese_taken", *ship, "--json").lines[0]["status"] == "unknown"


def test_without_a_shared_rest_only_the_neighbour_goes_without():
    (found,) = (
        each.divergence
        for each in stored.stored_divergences("mermaid-island")
        if (each.ruling, each.option) == ("shared_rest", "off")
    )
    shared, alone = (account.events for account in fork(found.record, found.compared).accounts)
    rests = [[e for e in events if e.rule == "action.rest"] for events in (shared, alone)]
    assert rests[0] == rests[1] and rests[0][0].cards
    neighbour = next(letter(event.seat) for event in shared if event.rule == "rest.shared")
    changed = differences(fork(found.record, found.compared))
    assert [(seat, key) for seat, key, _, _ in changed] == [(neighbour, "hand")]


@pytest.mark.parametrize("game", ["mermaid-island", "abandon-ship"])
def test_each_side_of_a_comparison_is_a_legal_game(game):
    refused = 0
    for each in stored.stored_divergences(game):
        if each.divergence.record:
            for account in fork(each.divergence.record, each.divergence.compared).accounts:
                definition_of(game).check_state(account.state)
                assert account.summary
                refused += any(isinstance(event, Fault) for event in account.events)
    assert refused > 1
