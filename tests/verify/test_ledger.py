"""The shipped claims are whole and well linked. `tools.generate` decides them anew."""

import pytest

from mermaid_rules import Game
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify import shipped_claims
from mermaid_rules.verify.applying import counts_for
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.verify.witness import best_witness, play

pytestmark = pytest.mark.parametrize("game", SHIPPED)


def test_every_claim_is_cited_translated_and_expected(game):
    for claim in shipped_claims(game):
        assert claim.says.en != claim.says.zh, claim.id
        assert "(line" in definition_of(game).spec.cite(claim.source).en, claim.id
        assert set(counts_for(claim, definition_of(game).standard())) <= set(claim.expect), claim.id


def test_every_claim_has_its_expected_verdict_stored_for_every_count(game):
    stored = {(r.claim.id, r.players): r.standing for r in stored_results(game)}
    standard = definition_of(game).standard()
    assert stored == {
        (c.id, n): c.expect[n] for c in shipped_claims(game) for n in counts_for(c, standard)
    }


def test_every_stored_witness_replays_and_shows_its_point_in_its_last_round(game):
    for result in stored_results(game):
        if result.claim.kind == "can_force":  # Its witness is a whole game in which a try fails.
            assert (result.witness is not None) == (result.verdict == "refuted")
            if result.witness:
                played = play(backend_of(game), Game.loads(result.witness))
                assert played.game.state.is_over
                assert not any(played.values(result.claim.showing(), result.claim.seat))
            continue
        assert (result.witness is not None) == (result.grounds in ("witness", "both"))
        if result.witness:
            played = play(backend_of(game), Game.loads(result.witness))
            witness = best_witness(result.claim, [played], result.players)
            assert played.game.start.edition == result.edition
            assert witness.rounds == len(played.moments), result.claim.id
            assert result.value is None or result.claim.reported(witness.value) == result.value


def test_every_unsat_names_a_twin_with_a_witness_for_the_same_count(game):
    results = stored_results(game)
    witnessed = {(r.claim.id, r.players) for r in results if r.witness}
    lonely = [
        (r.claim.id, r.players)
        for r in results
        if r.grounds == "unsat" and (r.claim.twin, r.players) not in witnessed
    ]
    assert lonely == []


def test_every_false_statement_stands_beside_a_proved_one(game):
    results = stored_results(game)
    refuted = {r.claim for r in results if r.verdict == "refuted"}
    doubted = {r.claim.id for r in results if r.verdict != "proved"}
    assert [
        claim.id for claim in refuted if not claim.instead or doubted & set(claim.instead)
    ] == []
