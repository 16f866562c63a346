"""The shipped claims about Abandon Ship, and the games that are stored for them."""

import pytest

from mermaid_rules import Game
from mermaid_rules.ship.verify import hunt
from mermaid_rules.verify import check, shipped_claims
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.verify.witness import best_witness, play
from tests.verify.ship.conformance import SMALL, Follower, edition

BACKEND = backend_of("abandon-ship")
pytest.importorskip("z3", reason="the prover needs z3")
CLAIMS = {claim.id: claim for claim in shipped_claims("abandon-ship")}
STORED = {(result.claim.id, result.players): result for result in stored_results("abandon-ship")}


def game(name, players=3):
    return Game.loads(STORED[name, players].witness)


def test_each_unsat_has_a_twin_and_each_false_claim_a_true_one():
    assert {name for name, _ in STORED} == set(CLAIMS)
    for (_, players), result in STORED.items():
        assert result.verdict == result.expected
        if result.grounds == "unsat":
            assert STORED[result.claim.twin, players].witness
        if result.verdict == "refuted":
            assert {STORED[name, players].verdict for name in result.claim.instead} == {"proved"}


def test_every_stored_witness_makes_its_point():
    for (name, players), result in STORED.items():
        if result.witness:
            witness = best_witness(result.claim, [play(BACKEND, game(name, players))], players)
            assert witness.value == result.value


def test_the_circuit_follows_the_stored_witnesses():
    follower = Follower(3, edition())
    names = [
        name for name in CLAIMS if name.endswith("sticks") or name.startswith(("book", "endless"))
    ]
    assert {"no die", "no rat"} <= set().union(*(follower.follow(game(name)) for name in names))


def test_the_literal_rulings_fail_as_the_ledger_says():
    no_die, no_rat = (game(f"literal-{x}-never-sticks").state for x in ("sinking", "ending"))
    assert no_die.is_stuck and no_die.rats and not no_die.dice
    assert no_rat.is_stuck and no_rat.dice and not no_rat.rats
    skipped = game("literal-ending-never-skipped").state
    assert len(skipped.rats) == 1 and not skipped.is_over


@pytest.mark.parametrize("players", range(3, 8))
def test_the_endless_game_comes_back_to_the_same_state(players):
    once = game("endless-game", players)
    cycle = once.actions[players:]
    assert cycle and once.state == once.states()[players]
    assert Game(once.state, cycle * 3).state == once.state


def test_steered_play_finds_a_game_that_a_few_samples_do_not():
    claim = CLAIMS["three-to-one"]
    found = hunt.hunt(claim.target(), BACKEND.definition.start(3, edition()), 30_000)
    assert len(found.state.rescued) == 1 and found.state.is_over


def test_a_ruling_and_a_house_change_the_verdict():
    stuck, skipped = CLAIMS["never-stuck"], CLAIMS["ending-never-skipped"]
    (literal,) = check(stuck, players=3, rulings={"sink_trigger": "exactly_one"}, examples=0)
    (longer,) = check(
        skipped, players=3, house=SMALL | {"places": [0, 5, 3, 2, 1], "last_rats": 1}, examples=0
    )
    assert (literal.verdict, longer.verdict) == ("refuted", "refuted")


def test_check_decides_the_first_file_and_writes_its_obligations(cli, tmp_path):
    run = cli(
        *("check", "--game", "abandon-ship", "--players", "3", "--workers", "1", "--json"),
        *("--smt2", str(tmp_path)),
    )
    assert run.status == 0
    assert [(line["verdict"], "caveat" in line) for line in run.lines] == [
        *[("refuted", True)] * 3,
        *[("proved", False)] * 2,
    ]
    assert len(list(tmp_path.glob("never-stuck-3.*.smt2"))) == 14
