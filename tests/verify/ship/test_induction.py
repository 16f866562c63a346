"""Induction proves nothing that is false, and says how far it got with the rest."""

from itertools import product
from random import Random

import attrs
import pytest

from mermaid_rules import BadInput, Game
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.values import FrozenDict, evolve
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.language.parser import parse
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Frame, Name, Vocabulary
from mermaid_rules.ship import invariants
from mermaid_rules.ship.rules import leaving, moving
from mermaid_rules.ship.verify import search
from mermaid_rules.ship.verify.layout import ENGINE, cycle_of, layout
from mermaid_rules.ship.verify.vocabulary import VOCABULARY
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive import induction
from mermaid_rules.verify.derive.cycles import Cycle, Layer
from mermaid_rules.verify.derive.shapes import Between, Just, Subset
from mermaid_rules.verify.derive.tally import Tally, algebra
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.logic.circuit import Circuit, Pick, Run, constant
from mermaid_rules.verify.logic.number import Number
from tests.verify.ship.conformance import SMALL, edition

DEFINITION = definition_of("abandon-ship")
BACKEND = backend_of("abandon-ship")
z3 = pytest.importorskip("z3", reason="the prover needs z3")
SCOPE = Scope(3, edition(SMALL), 500)
TINY = edition(SMALL | {"start_floor": 2, "deck_floor": 4, "cheese_floors": [2, 3, 4]})


def decide(budget=25, house=SMALL, **keys):
    (result,) = check(
        claim("abandon-ship", **keys), players=3, house=house, budget=budget, examples=0
    )
    return result


def target(never):
    return claim("abandon-ship", never=never).target()


def tiny(lemmas=None, midway=(), **shapes):
    """The games on a tiny ship, with other lemmas about it or other shapes."""
    usual = layout(3, TINY.numbers, False)
    layers = [
        Layer({name: shapes.get(name, shape) for name, shape in layer.shapes.items()}, layer.lemmas)
        for layer in usual.layers
    ]
    if lemmas:
        layers[0] = layers[0]._replace(lemmas=lemmas(layers[0].lemmas))
    changed = usual._replace(layers=layers, midway=[*usual.midway, *midway])
    return Cycle(ENGINE, VOCABULARY, changed, 3, TINY)


def found_with(monkeypatch, cycle, never):
    monkeypatch.setattr(search, "cycle_of", lambda _: cycle)
    inquiry = search.Inquiry(target(never), Scope(3, TINY, 500), TINY.rulings.as_dict())
    return inquiry.deepen((0,), 500) or inquiry.so_far()


@pytest.mark.parametrize("seed", range(2))
def test_the_lemmas_are_proved_under_house_rules(seed):
    house = DEFINITION.random_house(Random(seed))
    low = {"start_water": seed % 2, "start_floor": 2, "deck_floor": 3 + seed}
    base = edition(house | low | {"cheese_floors": [1, 3], "cheese": [1, 2]})
    assert induction.prove_lemmas(cycle_of(Scope(house["players"][0], base, 500)), 500).scripts


def few_board(state):
    if len(state.deck) > 2:
        yield "three have boarded"


def one_has_drowned(state):
    if not state.drowned:
        yield "none has drowned"


def few_board_in_all(state):
    if len(state.deck) > hash(2):
        yield "three have boarded"


@pytest.mark.parametrize(
    "changes",
    [
        {"lemmas": lambda true: [*true, few_board]},
        {"lemmas": lambda true: [*true, one_has_drowned]},  # Only the first turn breaks it.
        {"midway": [few_board]},
        {"lemmas": lambda true: true[1:]},
        {"water": Between(0, 2)},
        {"drowned": Subset(("red", "blue"))},
        {"turn": Just(1)},
    ],
    ids=["false", "false at first", "false midway", "missing", "water", "drowned", "turn"],
)
def test_nothing_is_proved_from_a_wrong_lemma_or_shape(monkeypatch, changes):
    found = found_with(monkeypatch, tiny(**changes), "boarded == 4")
    assert not found.impossible and "do not hold" in found.remark.en


def test_no_depth_is_given_where_a_shape_leaves_games_out(monkeypatch):
    found = found_with(monkeypatch, tiny(aside=Subset(())), "aside == 1")
    assert (found.impossible, found.depth) == (False, None)


def test_a_lemma_outside_the_subset_is_not_assumed(monkeypatch):
    cycle = tiny(lambda true: [*true, few_board_in_all])
    assert found_with(monkeypatch, cycle, "treading == 1").impossible
    assert not found_with(monkeypatch, cycle, "boarded == 4").impossible


def test_a_field_with_no_shape_is_refused():
    usual = layout(3, TINY.numbers, False)
    with pytest.raises(NotDerivable, match="`cheese`"):
        Cycle(ENGINE, VOCABULARY, usual._replace(layers=usual.layers[:-1]), 3, TINY)


def keeping_the_die(state, rat, tell):
    return evolve(
        state, rats=FrozenDict({other: n for other, n in state.rats.items() if other != rat})
    )


def test_a_die_that_outstays_its_rat_breaks_the_lemmas(monkeypatch):
    monkeypatch.setattr(leaving, "retire", keeping_the_die)
    assert "do not hold" in induction.prove_lemmas(tiny(), 500).trouble.en


def never_kept(state, die, face, tell):
    return SPEND(state, die, attrs.evolve(face, crossed=False), tell)


SPEND = moving.spend


def test_a_verdict_follows_a_change_to_the_engine(monkeypatch):
    assert found_with(monkeypatch, tiny(), 'fired("face.cross")').game
    monkeypatch.setattr(moving, "spend", never_kept)
    assert found_with(monkeypatch, tiny(), 'fired("face.cross")').impossible


@pytest.mark.parametrize(
    "name",
    ["rats_are_conserved", "dice_leave_with_their_rats", "tokens_are_conserved", "turns_go_round"],
)
def test_the_engines_invariants_are_theorems(name):
    found = BACKEND.breach(getattr(invariants, name), SCOPE)
    assert found.impossible and found.obligations


@invariant
def no_die_is_shown(state):
    if len(state.rolled) == 3:
        yield "three dice are shown"


@invariant
def no_die_comes_back(before, action, after, events):
    if before.aside and len(after.dice) > len(before.dice):
        yield "a die came back"


def test_what_fails_only_in_the_middle_of_a_turn_is_no_theorem():
    states = BACKEND.breach(no_die_is_shown, SCOPE).game.states()
    assert any(list(no_die_is_shown.breaches(state)) for state in states)
    found = BACKEND.breach(no_die_comes_back, SCOPE)
    assert not found.impossible and "does not follow" in found.remark.en


def test_an_invariant_outside_the_subset_is_refused():
    with pytest.raises(NotDerivable):
        BACKEND.breach(invariants.views_keep_secrets, SCOPE)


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
    proof = induction.Induction(cycle_of(SCOPE), target(never), edition().rulings.as_dict())
    assert all(proof.step(k, 500).run for k in (0, 1))


def test_a_step_alone_is_no_proof():
    """Only turn 1 reaches the target, so the step holds and the base does not."""
    first = target("turn == 1")
    assert induction.Induction(cycle_of(SCOPE), first, {}).step(0, 25).impossible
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
        ("not (over and turn <= 2)", 1),
    ],
)
def test_true_claims_with_memory_are_proved(always, k):
    result = decide(always=always, house=SMALL)
    assert result.verdict == "proved" and f"k = {k}," in result.remark.en


@pytest.mark.slow
def test_a_false_claim_beyond_the_search_is_bounded_and_has_no_witness():
    result = decide(budget=2, never="turn == 5000")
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
    game = search.Inquiry(target("stuck"), scope, {}).deepen((0, 8), 500).game
    assert (
        game.state.is_stuck and not mended.items() <= game.start.edition.rulings.as_dict().items()
    )


def test_every_obligation_is_unsat_when_read_afresh():
    found = search.search(
        target("ever(p.cheese > 0) and p.cheese == 0"), Scope(3, edition(SMALL), 500)
    )
    assert found.impossible and len(found.obligations) > 2
    for script in found.obligations:
        solver = z3.Solver()
        solver.from_string(script)
        assert solver.check() == z3.unsat
