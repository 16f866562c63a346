"""Witnesses are short, sensibly played and unlike each other, and honest about their length."""

from itertools import combinations

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules import BadInput, Game
from mermaid_rules.games import SHIPPED
from mermaid_rules.language.evaluate import CONCRETE, evaluate
from mermaid_rules.verify import check, claim, prover, shipped_claims
from mermaid_rules.verify.backend import Earliest, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.export import witness_files
from mermaid_rules.verify.improving import choosing
from mermaid_rules.verify.improving.wording import length, shortfall
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.moments import ends_round
from mermaid_rules.verify.stored import stored_length, stored_results
from mermaid_rules.verify.witness import best_witness, play
from tests.authors.support import PIG, write_game
from tools.witnesses import measure

ISLAND, SHIP = "mermaid-island", "abandon-ship"
TINY_ISLAND = {
    "rounds": 4,
    "columns": 2,
    "rows": 1,
    "trek_steps": 1,
    "treasure": [{"columns": [1, 2], "cards": [1, 1]}],
    "monster_columns": {"3": [], "4": [], "6": []},
    "hand": {"gather": 1, "trek": 2, "subdue": 0, "prank": 0, "rest": 1},
    "tides": dict.fromkeys(("shell", "fish", "dawn", "moonlit", "bento", "mischief", "armor"), 0)
    | {"calm": 4, "normal": 1, "rip": 0, "spring": 0},
}
STAIRS = """
from attrs import evolve, frozen
from mermaid_rules import define

@frozen(slots=False)
class Table(define.State):
    stair: int = 0

    def scores(self):
        return (self.stair,)

@frozen
class Climb(define.Action):
    steps: int

@frozen
class Turn(define.Choice):
    def options(self, state):
        return (Climb(0), Climb(1), Climb(2), Climb(3))

    def answer(self, state, action, tell):
        stair = state.stair + action.steps
        return evolve(state, stair=stair), (Turn(0),) if stair < 20 else ()

class Stairs(define.Definition):
    name, players = "NAME", 1

    def setup(self, players, edition):
        return Table(edition), (Turn(0),)

    def bot(self, view, rng):
        raise RuntimeError("no idea")
"""


def decide(game=ISLAND, players=3, options=None, **keys):
    (result,) = check(claim(game, **keys), players=players, **options or {})
    return result


def shown(result, record):
    """The witness that a record is, by the engine."""
    played = play(backend_of(result.claim.game), Game.loads(record))
    return best_witness(result.claim, [played], result.players, result.start)


def fewest_rounds(result):
    """By plain breadth-first search, for a claim that recalls nothing of earlier rounds."""
    backend, first = backend_of(result.claim.game), Game.loads(result.witness).start
    value = None if result.value is None else result.claim.reported(result.value)
    games = [result.start.game if result.start else Game(first)]
    for _ in range(result.rounds):
        ends, seen = {}, set()
        while games:
            game = games.pop()
            for action in game.state.legal_actions():
                state, events = game.state.step(action)
                if ends_round(state, events, backend.closing):
                    ends.setdefault(state, game.apply(action))
                elif state not in seen:
                    seen.add(state)
                    games.append(game.apply(action))
        games = list(ends.values())
        for game in games:
            frames = [moment.frame for moment in backend.moments(game)]
            if any(evaluate(result.claim.target(value), frames, CONCRETE)):
                return len(frames)
    return None


@pytest.fixture(scope="module")
def certificate():
    return decide(possible="p.certificates > 0")


@pytest.fixture(scope="module")
def stairs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stairs")
    write_game(folder, STAIRS)
    return mr.load_game(folder)


def test_a_certificate_takes_three_rounds_and_no_move_is_wasted(certificate):
    first = decide(possible="p.certificates > 0", options={"examples": 0})
    assert measure(first)[0] > 3 and measure(first)[1] > 0 and not first.shortest
    assert measure(certificate) == (3, 0) and certificate.as_json()["shortest"] is True
    assert length(certificate).en == "No game shows this in fewer than 3 rounds."
    assert length(first).en == "The shortest game that we found; a shorter one may exist."


def test_the_same_question_gets_the_same_witness(certificate):
    decide(possible="p.reached == 4")
    assert decide(possible="p.certificates > 0").witness == certificate.witness


@pytest.mark.parametrize("method", [None, "search", "unrolling"])
@pytest.mark.parametrize(
    "keys", [{"possible": "p.column == 2"}, {"never": "p.banked > 0"}, {"maximum": "p.score"}]
)
def test_shortest_agrees_with_a_plain_search_on_a_tiny_island(keys, method):
    result = decide(players=1, options={"house": TINY_ISLAND, "method": method}, **keys)
    assert result.shortest and result.rounds == fewest_rounds(result) > 1


@pytest.mark.parametrize("method", ["search", "unrolling", "induction"])
def test_shortest_agrees_with_a_plain_search_in_an_authors_game(stairs, method):
    """Its bot fails, too, which must not matter."""
    result = decide(stairs, 1, {"method": method}, possible="p.score == 11")
    assert result.shortest and result.rounds == fewest_rounds(result) == 4


def test_from_a_record_only_its_continuations_are_compared(stairs):
    state = mr.new_game(stairs, 1)
    start = Game(state, [state.parse_action("climb 0")] * 2)
    result = decide(stairs, 1, {"start": start, "method": "unrolling"}, possible="p.score == 7")
    assert result.shortest and result.rounds == fewest_rounds(result) == 5
    assert Game.loads(result.witness).actions[:2] == start.actions
    assert length(result).en.startswith("No game that continues the record shows this")


def test_a_rat_boards_in_three_turns_and_a_long_game_is_cut_but_not_called_shortest():
    boarded, over = decide(SHIP, possible="boarded > 0"), decide(SHIP, possible="over")
    assert (measure(boarded), boarded.shortest) == ((3, 0), True)
    first = decide(SHIP, options={"examples": 0}, possible="over")
    assert over.rounds < first.rounds and not over.shortest
    assert "roll" not in boarded.witness + over.witness


@pytest.mark.parametrize("outcome", ["too large", "out of budget", "a wrong game"])
def test_a_solver_that_fails_costs_only_the_proof(outcome, monkeypatch):
    def earliest(self, target, rounds, scope):
        if outcome == "too large":
            raise TooLarge
        return Earliest(0, Game(self.sample(scope, 0).start) if outcome == "a wrong game" else None)

    monkeypatch.setattr(type(backend_of(ISLAND)), "earliest", earliest)
    result = decide(options={"budget": 30}, possible="p.certificates > 0")
    assert (result.verdict, result.shortest) == ("proved", False)
    assert shown(result, result.witness).rounds == result.rounds


def test_a_caller_who_wants_only_the_verdict_does_not_pay(monkeypatch):
    monkeypatch.setattr(prover, "improved", lambda *_: pytest.fail("it was improved"))
    scope = Scope(3, backend_of(ISLAND).definition.standard(), 300)
    assert prover.decide(prover.Job(claim(possible="p.washed"), scope)).witness


def test_a_stored_proof_of_length_serves_only_its_own_question(monkeypatch):
    stored = next(r for r in stored_results(ISLAND) if r.claim.id == "temple-three-treks")
    asked, record, scope = stored.claim, stored.witness, Scope(1, stored.edition, 300)
    assert stored.players == 1 and stored_length(asked, scope, record) is True
    for other in (
        (evolve(asked, expression="p.reached == temple"), scope, record),
        (evolve(asked, is_shipped=False), scope, record),
        (asked, evolve(scope, edition=scope.edition.changed(house={"trek_steps": 3})), record),
        (asked, evolve(scope, edition=scope.edition.changed({"rest_card": "returns"})), record),
        (asked, scope, record.replace("[[round]]", "[[round]] ", 1)),
    ):
        assert stored_length(*other) is None
    (faster,) = check(asked, players=1, house={"trek_steps": 5})
    assert (faster.rounds, faster.shortest) == (1, True) and stored.rounds > 1
    monkeypatch.setattr(prover, "improved", lambda *_: pytest.fail("it was improved again"))
    (again,) = check(asked, players=1)
    assert (again.witness, again.shortest) == (record, True)


def test_a_witness_that_is_too_long_is_not_proved_shortest(certificate):
    scope = Scope(3, certificate.edition, 300)
    first = decide(possible="p.certificates > 0", options={"examples": 0})
    assert choosing.is_shortest(certificate.claim, shown(certificate, certificate.witness), scope)
    assert not choosing.is_shortest(first.claim, shown(first, first.witness), scope)


@pytest.mark.parametrize("game", SHIPPED)
def test_stored_witnesses_are_keyed_and_waste_few_moves(game):
    results = [r for r in stored_results(game) if r.grounds in ("witness", "both")]
    for r in results:
        scope = Scope(r.players, r.edition, 300)
        assert stored_length(r.claim, scope, r.witness) is r.shortest, r.claim.id
    measures = [measure(r) for r in results if r.players <= 3]
    assert sum(wasted for _, wasted in measures) <= len(measures) / 3


def test_the_walk_home_from_the_temple_is_plain_to_see():
    asked = next(each for each in shipped_claims() if each.id == "temple-needs-the-tide")
    (result,) = check(asked, players=3)
    rules = {event.rule for event in Game.loads(result.witness).events()}
    assert measure(result)[1] == 0 and result.shortest and "tide.rip" not in rules


@pytest.mark.parametrize(
    ("played", "rules"),
    [
        ("subdue", ["subdue.nothing"]),
        ("trek dock", ["action.trek"]),
        ("gather", ["gather.empty"]),
        ("trek 1-1", []),
        ("rest", []),
    ],
)
def test_what_counts_as_a_wasted_move(played, rules):
    record = next(r.witness for r in stored_results(ISLAND) if r.players == 1 and r.witness)
    head = record[: record.index("[[round]]")]
    game = Game.loads(f'{head}[[round]]\ntide = "calm"\nA = "{played}"\n')
    assert [event.rule for event in backend_of(ISLAND).wasted(game.events())] == rules


@pytest.mark.slow
def test_other_witnesses_take_other_routes(certificate, tmp_path):
    result = decide(possible="p.certificates > 0", options={"examples": 3})
    assert result.witness == certificate.witness and shortfall(result, 3) is None
    routes = []
    for record in (result.witness, *result.others):
        found = shown(result, record)
        own = {event.rule for event in found.game.events() if event.seat == found.seat}
        routes.append(own & {"action.trek", "prank.step", "action.prank", "action.rest"})
    assert len(routes) == 3 and all(a != b for a, b in combinations(routes, 2))
    assert result.as_json()["others"] == list(result.others)
    names = [path.name for path in witness_files([result], str(tmp_path))]
    assert names == ["claim-3.toml", "claim-3.2.toml", "claim-3.3.toml"]


def test_the_same_moves_in_another_order_are_not_another_witness():
    pig = mr.load_game(PIG)
    result = decide(pig, 2, {"examples": 10, "budget": 20}, possible="p.score == 5")
    rolls = [
        sorted(action.face for action in Game.loads(record).actions if hasattr(action, "face"))
        for record in (result.witness, *result.others)
    ]
    assert rolls == [[5], [2, 3]]
    assert "Of the 10 different games" in shortfall(result, 10).en


@pytest.mark.parametrize("examples", [-1, 11, 2.5])
def test_a_bad_number_of_examples_is_refused(examples):
    with pytest.raises(BadInput, match="examples"):
        decide(possible="True", options={"examples": examples})
