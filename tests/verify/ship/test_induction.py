"""Induction proves nothing that is false, and says how far it got with the rest."""

from itertools import product
from random import Random

import pytest

from mermaid_rules import BadInput, Game
from mermaid_rules.ship.kit import KIT
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.language.evaluate import CONCRETE, advance
from mermaid_rules.verify.language.parser import parse
from mermaid_rules.verify.language.vocabulary import NUMBER, TRUTH, Frame, Name, Vocabulary
from mermaid_rules.verify.logic.circuit import Circuit, Pick, Run, constant
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.ship import induction, search
from mermaid_rules.verify.ship.model import lemmas, rats
from mermaid_rules.verify.ship.model.box import Box
from mermaid_rules.verify.ship.model.table import without
from mermaid_rules.verify.ship.tally import Tally, algebra
from mermaid_rules.verify.theory import Scope
from tests.verify.ship.conformance import SMALL, edition

z3 = pytest.importorskip("z3", reason="the prover needs z3")
NUMBERS = edition(SMALL).numbers


def decide(budget=25, house=SMALL, **keys):
    (result,) = check(claim("abandon-ship", **keys), players=3, house=house, budget=budget)
    return result


def target(never):
    return claim("abandon-ship", never=never).target()


def lemmas_are_proved():
    return induction.prove_lemmas.__wrapped__(Box, 3, NUMBERS, True, 500).trouble is None


def test_the_lemmas_are_proved():
    assert lemmas_are_proved()


@pytest.mark.parametrize("seed", range(5))
def test_the_lemmas_are_proved_under_house_rules(seed):
    house = KIT.random_house(Random(seed))
    low = {"start_water": seed % 2, "start_floor": 2, "deck_floor": 3 + seed}
    numbers = edition(house | low | {"cheese_floors": [1, 3], "cheese": [1, 2]}).numbers
    assert induction.prove_lemmas(Box, house["players"][0], numbers, True, 500).scripts


@pytest.mark.parametrize(
    ("group", "false"),
    [
        ("of_the_ship", lambda box, table: ~table.drowned["red"]),
        ("of_the_ship", lambda box, table: table.water.at_least(1)),  # Only the base fails.
        ("of_the_seats", lambda table: table.seat[0]),
    ],
)
def test_a_false_lemma_is_not_proved(monkeypatch, group, false):
    true = getattr(lemmas, group)
    monkeypatch.setattr(lemmas, group, lambda *given: true(*given) | {"false": false(*given)})
    assert not lemmas_are_proved()


def test_a_die_that_outstays_its_rat_breaks_the_lemmas(monkeypatch):
    def retire(turn, gone):
        turn.table.fleeing = without(turn.table.fleeing, gone)
        turn.table.treading = without(turn.table.treading, gone)

    monkeypatch.setattr(rats, "retire", retire)
    assert not lemmas_are_proved()


def test_nothing_is_proved_without_the_lemmas(monkeypatch):
    monkeypatch.setattr(search, "prove_lemmas", lambda *_: induction.Lemmas())
    assert decide(budget=2, never="stuck").verdict in ("bounded", "unknown")


@pytest.mark.parametrize(
    "never",
    [
        "turn == 5000",
        "count(idle) > 300",
        "count(idle) - count(not idle) == 250",
        "turn - count(idle) < 3 and turn > 400",
        "max(count(p.active) for p in players) > 150",
        "min(count(p.active) for p in players) - boarded > 150",
        'ever(fired("sink.lone")) and count(idle) > 20 and not fired("sink.lone")',
        'ever(turn == 1) and not fired("setup.ship") and boarded == 3',
        "any(p.score > 9 for p in players)",
    ],
)
def test_no_step_proves_what_only_a_long_game_breaks(never):
    proof = induction.Induction(Box(3, NUMBERS), target(never), edition().rulings.as_dict())
    assert all(proof.step(k, 500).run for k in (0, 1, 2))


def test_a_step_alone_is_no_proof():
    """Only turn 1 reaches the target, so the step holds and the base does not."""
    first = target("turn == 1")
    assert induction.Induction(Box(3, NUMBERS), first, {}).step(1, 25).impossible
    found = search.search(first, Scope(3, edition(SMALL), 25))
    assert found.game and not found.impossible


@pytest.mark.parametrize(
    "text", ["a >= b", "a == b", "a - b > 1", "-a >= -4", "a + b < 7", "b - a + b != 5"]
)
def test_a_tally_allows_whatever_its_number_gives(text):
    names = Vocabulary(dict.fromkeys("ab", Name(NUMBER, NUMBER.name)), {})
    term = parse(text, names, TRUTH)
    for a, b in product(range(8), repeat=2):
        circuit, values = Circuit(), {"a": a, "b": b}
        tallies = {k: Tally(Number.of(min(n, 3)), constant(n >= 3)) for k, n in values.items()}
        bit, _ = advance(term, Frame.of_names(tallies), {}, algebra(circuit))
        ways = product(*{node.nodes for node in circuit.nodes if isinstance(node, Pick)})
        outcomes = {Run(circuit, way)[bit] for way in ways}
        truth, _ = advance(term, Frame.of_names(values), {}, CONCRETE)
        assert outcomes == {truth} if max(a, b) < 3 else truth in outcomes


@pytest.mark.parametrize(
    ("always", "k"),
    [
        ("count(fired('deck.board')) >= 0 and turn >= 1", 0),
        ("count(fired('deck.board')) == boarded", 1),
        ("ever(over) == over", 1),
        ("sum(p.cheese for p in players) + cheese == 3", 0),
        ("not (over and turn <= 2)", 2),
    ],
)
def test_true_claims_with_memory_are_proved(always, k):
    result = decide(always=always, house=SMALL)
    assert result.verdict == "proved" and f"k = {k}," in result.remark.en


def test_a_false_claim_beyond_the_search_is_bounded_and_has_no_witness():
    result = decide(budget=5, never="turn == 5000")
    assert (result.verdict, result.witness) == ("bounded", None)
    assert result.as_json()["depth"] >= 1


def test_a_counterexample_to_induction_is_not_shown():
    """A step may start with a count of four and an empty deck, though no game has that."""
    result = decide(budget=5, never='count(fired("deck.board")) > 4')
    assert (result.verdict, result.witness) == ("bounded", None)


def test_no_budget_is_unknown():
    assert decide(budget=1e-6, never="treading == 1").verdict == "unknown"


def test_a_circuit_that_grows_too_large_gives_no_verdict(monkeypatch):
    inquiry = search.Inquiry(target("turn == 5000"), Scope(3, edition(SMALL), 500), {})
    monkeypatch.setattr("mermaid_rules.verify.logic.circuit.MOST_NODES", 0)
    assert [inquiry.deepen((0, 1), 500) for _ in range(2)] == [None, None]
    assert inquiry.so_far().depth is None


def test_a_claim_about_any_set_is_not_proved_from_the_one_in_use():
    ours = decide(never="pips > 11")
    assert ours.verdict == "proved" and "caveat" in ours.as_json()
    assert decide(budget=5, never="pips > 11", components="any").verdict == "unknown"
    general = decide(never="pips > 60", components="any")
    assert general.verdict == "proved" and "caveat" not in general.as_json()


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("abandon-ship", {"never": "over", "components": "all"}),
        ("abandon-ship", {"holds": "deck_floor == 36", "components": "any"}),
        ("mermaid-island", {"never": "over", "components": "any"}),
    ],
)
def test_components_is_refused_where_it_means_nothing(game, keys):
    with pytest.raises(BadInput, match="components"):
        claim(game, **keys)


def test_a_turn_that_sticks_half_way_is_read_and_replays():
    """The sinking drowns the last rat, so this turn never ends."""
    result = decide(
        budget=500,
        never='stuck and fired("sink.lone") and not fired("turn.order")',
        rulings={"end_trigger": "exactly_two"},
    )
    state = Game.loads(result.witness).state
    assert result.verdict == "refuted" and state.is_stuck and not state.rats


def test_free_rulings_give_one_proof_for_every_reading_or_a_game_under_one():
    tiny = SMALL | {"start_floor": 1, "deck_floor": 2, "cheese_floors": [], "cheese": []}
    scope = Scope(3, edition(tiny | {"places": [1] * 7}), 500)
    mended = {"sink_trigger": "one_or_none", "end_trigger": "two_or_fewer"}
    assert search.Inquiry(target("stuck"), scope, mended).deepen((0,), 500).impossible
    game = search.Inquiry(target("stuck"), scope, {}).deepen((0, 16), 500).game
    assert (
        game.state.is_stuck and not mended.items() <= game.start.edition.rulings.as_dict().items()
    )


def test_every_obligation_is_unsat_when_read_afresh():
    found = search.search(
        target("ever(p.cheese > 0) and p.cheese == 0"), Scope(3, edition(SMALL), 500)
    )
    assert found.impossible and len(found.obligations) == 5
    for script in found.obligations:
        solver = z3.Solver()
        solver.from_string(script)
        assert solver.check() == z3.unsat
