"""From a position, each method agrees with a plain list of the games that continue it."""

from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.language.evaluate import CONCRETE, evaluate
from mermaid_rules.language.parser import BARE
from mermaid_rules.ship.verify.layout import cycle_of
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.cycles import picks_of
from mermaid_rules.verify.derive.lasting import lasting
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.moments import ends_round
from mermaid_rules.verify.origin import as_origin
from tests.authors.test_methods import ISLAND, SHIP

pytest.importorskip("z3", reason="the prover needs z3")

CROWDED = ISLAND | {
    "players": [2],
    "hand": {"gather": 1, "trek": 1, "subdue": 0, "prank": 1, "rest": 1},
    "rounds": 4,
    "tides": ISLAND["tides"] | {"calm": 2, "rip": 1},
    "treasure": [{"columns": [1, 2], "cards": [1, 3]}],
    "monsters": dict.fromkeys(ISLAND["monsters"], 0),
    "monster_columns": {"4": []},
}
GAMES = {
    # The game, its players and numbers, its solver's methods, and the rounds that can be listed.
    "solo": ("mermaid-island", 1, ISLAND, ("unrolling",), 3),
    "island": ("mermaid-island", 2, CROWDED, ("unrolling",), 2),
    "ship": ("abandon-ship", 2, SHIP, ("induction",), 2),
    "pig": ("pig", 2, {"goal": 4}, ("induction",), 5),
    "goofspiel": ("goofspiel", 2, {"cards": 3}, ("unrolling", "induction"), 3),
}
WORDS = {
    # For each game: the round's name, truths, and numbers.
    "mermaid-island": (
        "round",
        ("p.washed", "p.jumped", "p.ripped", 'tide == "calm"', 'fired("action.trek", p)',
         'fired("setup.treasure")', 'fired("action.gather")', 'p.played == "rest"',
         "p.column == 0"),
        ("p.reached", "p.score", "p.best_unloaded", "p.carried_points", "p.hand", "flooded"),
    ),
    "abandon-ship": (
        "turn",
        ("idle", "p.active", "p.red", 'red == "drowned"', 'fired("turn.choose", p)',
         'fired("turn.roll")', 'die == "red"', "water > water_before"),
        ("p.cheese", "red_floor", "water", "token", "dice", "p.score"),
    ),
    "pig": ("step", ('fired("bust", p)', 'fired("turn")', "pot > 0"), ("p.score", "pot")),
    "goofspiel": (
        "round",
        ('fired("award", p)', 'fired("tie")', 'fired("prize")', 'fired("bid", p)'),
        ("p.score", "p.cards_left", "prize"),
    ),
}  # fmt: skip


def random_claim(game, rounds, rng):
    """It often looks back, and often asks only about the rounds after so many."""
    counter, truths, numbers = WORDS[game]

    def number(depth):
        return f"count({truth(depth - 1)})" if depth and rng.random() < 0.5 else rng.choice(numbers)

    def truth(depth):
        roll = rng.randrange(6) if depth else 0
        if roll < 2:
            return rng.choice((*truths, "over", "p.wins", f"{counter} == {rounds + 1}"))
        if roll == 2:
            return f"({number(depth)} {rng.choice(('>=', '==', '<'))} {rng.randint(1, 3)})"
        if roll == 3:
            return f"ever({truth(depth - 1)})"
        return f"({truth(depth - 1)} and {rng.choice(('', 'not '))}({truth(depth - 1)}))"

    kind = rng.choice(("never", "always", "possible", "maximum", "minimum"))
    keys = {kind: number(2) if kind.endswith("mum") else truth(2)}
    if "count" in keys[kind] and kind.endswith("mum"):  # In an endless game it has no limit.
        return claim(game, given=f"{counter} <= {rounds + 2}", **keys)
    later = {"given": f"{counter} {rng.choice(('>', '>', '=='))} {rounds + rng.randrange(2)}"}
    return claim(game, **keys, **(later if rng.random() < 0.7 else {}))


def position(name, rng):
    """A random game under a random reading, cut off anywhere; but late, if it has many sequels."""
    game, players, house, _, _ = GAMES[name]
    rules, backend = definition_of(game), backend_of(game)
    reading = {key: rng.choice(list(each.options)) for key, each in rules.spec.rulings.items()}
    scope = Scope(players, rules.edition(Terms(reading, house=house)), 1)
    whole = backend.sample(scope, rng.randrange(10**6))
    ends = [moment.actions for moment in backend.moments(whole)]
    cuts = range(ends[1] if name == "island" and ends[1:] else 0, min(ends[-1], 40) + 1)
    cuts = [n for n in cuts if n in ends] if rng.random() < 0.4 else cuts
    return mr.Game(whole.start, whole.actions[: rng.choice(cuts or [0])])


def continuations(game, rounds):
    """Each game that continues one: to its end, or for so many more rounds."""
    closing, waiting = backend_of(game.start.game).closing, [(game, 0)]
    while waiting:
        game, done = waiting.pop()
        if done == rounds or not game.state.legal_actions():
            yield game
        for action in game.state.legal_actions() if done < rounds else ():
            waiting.append(
                (game.apply(action), done + ends_round(*game.state.step(action), closing))
            )


def best(stated, games):
    """The greatest value of a claim's term where it counts; 0 for a witness of any other kind."""
    found = []
    for frames in games:
        for seat in range(frames[0].players):
            shown = evaluate(stated.showing(), frames, CONCRETE, ((BARE, seat),))
            values = evaluate(stated.term, frames, CONCRETE, ((BARE, seat),))
            found += [n * stated.is_extreme for hit, n in zip(shown, values, strict=True) if hit]
    return max(found, default=None)


def frames_of(game):
    return [moment.frame for moment in backend_of(game.start.game).moments(game)]


def compare(name, seed, claims):
    """Gives how many verdicts were compared that rest on a proof by the solver."""
    rng = Random(seed)
    game, _, _, solvers, depth = GAMES[name]
    start = position(name, rng)
    listed, rounds = list(continuations(start, depth)), len(frames_of(start))
    is_all = not any(each.state.legal_actions() for each in listed)
    listed, proofs = list(map(frames_of, listed)), 0
    for stated in [random_claim(game, rounds, rng) for _ in range(claims)]:
        plain, outcomes, about = best(stated, listed), set(), (name, seed, stated.formula)
        for method in ("search", *solvers):
            (result,) = check(stated, start=start, method=method, budget=20, examples=0)
            if result.verdict in ("bounded", "unknown"):
                assert (method, result.verdict) == ("induction", "bounded"), (about, result.remark)
                within = [frames[: result.depth] for frames in listed]
                assert stated.is_extreme or best(stated, within) is None, about
                continue
            found = None
            if result.witness:
                witness = mr.Game.loads(result.witness)
                assert witness.actions[: len(start.actions)] == start.actions, about
                found = best(stated, [frames_of(witness)])
                assert found is not None, about
                assert result.value == (stated.reported(found) if stated.is_extreme else None)
            if is_all or found is None:
                assert found == plain, (about, method)
            else:
                assert plain is None or found >= plain, (about, method)
            outcomes.add((result.verdict, result.value))
            proofs += result.has_proof and result.method != "search"
        assert len(outcomes) == 1, about
    return proofs


@pytest.mark.parametrize("name", ["solo", "pig"])
def test_the_methods_agree_with_a_list_of_continuations(name):
    assert sum(compare(name, seed, 5) for seed in range(2))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "positions"), [("solo", 6), ("island", 4), ("ship", 2), ("pig", 3), ("goofspiel", 5)]
)
def test_they_agree_from_more_positions(name, positions):
    assert sum(compare(name, seed, 8) for seed in range(2, 2 + positions))


def until(start, is_far_enough):
    """A random game, cut off as soon as it has come far enough."""
    scope = Scope(len(start.scores()), start.edition, 1)
    games = (backend_of(start.game).sample(scope, seed) for seed in range(20))
    cuts = (mr.Game(start, game.actions[:n]) for game in games for n in range(len(game.actions)))
    return next(filter(is_far_enough, cuts))


def verdict(start, method, **keys):
    return check(claim(start.start.game, **keys), start=start, method=method, examples=0)[0].verdict


@pytest.mark.parametrize("method", ["search", "unrolling", "induction"])
def test_a_claim_recalls_the_record_and_the_round_under_way(method):
    start = mr.new_game("goofspiel", 2, house={"cards": 3})
    start = until(start, lambda game: len(game.actions) == 5)  # A has bid in round 2.
    assert verdict(start, method, possible='round == 2 and not fired("prize")') == "refuted"
    assert verdict(start, method, possible='round == 2 and fired("prize")') == "proved"
    assert verdict(start, method, possible='count(fired("prize")) == 3') == "proved"
    assert verdict(start, method, always="ever(round == 1)") == "proved"


@pytest.mark.slow
@pytest.mark.parametrize("method", ["search", "induction"])
def test_a_turn_under_way_began_before_the_position(method):
    start = mr.new_game("abandon-ship", 2, house=SHIP)
    start = until(start, lambda game: game.state.water > game.start.water)
    now = f"turn == {len(frames_of(start)) + 1}"
    assert verdict(start, method, given=now, possible="water > water_before") == "proved"


@pytest.mark.slow
def test_the_ships_induction_knows_what_a_position_has_settled():
    """The turn is beyond every k, so the base cannot show who holds which mission."""
    start = until(mr.new_game("abandon-ship", 2, house=SHIP), frames_of)
    dealt = f'p.{start.state.missions[0][0]} == (p.seat == "A")'
    assert verdict(start, "induction", always=f"turn < 50 or {dealt}") == "proved"


@pytest.mark.slow
def test_the_facts_that_last_are_true_of_the_engines_states():
    """They are guessed from one state alone, so most of the guesses are wrong."""
    origin = as_origin(mr.Game(mr.new_game("abandon-ship", 2, house=SHIP)))
    scope, backend = Scope(2, origin.edition, 20, origin=origin), backend_of("abandon-ship")
    cycle, games = cycle_of(scope), [backend.sample(scope, seed) for seed in range(40)]
    ends = [game.states()[at] for game in games for at, _ in backend.moments(game)]
    states = [state for state in ends if state.legal_actions()]
    facts = lasting(cycle, states[:1], 20).facts
    assert facts is not True
    for state in states:
        options = {}
        for name, shape in (pair for layer in cycle.layers for pair in layer.shapes.items()):
            bits = shape.fit(cycle.machine, getattr(state, name)).bits
            picks = picks_of(cycle.fields[name])
            options |= {pick: [int(bit)] for pick, bit in zip(picks, bits, strict=True)}
        assert Playthrough(options).holds(facts)
