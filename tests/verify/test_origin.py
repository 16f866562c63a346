"""From a position, each method agrees with a plain list of the games that continue it."""

from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.ship.verify import search
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.lasting import lasting
from mermaid_rules.verify.language.evaluate import CONCRETE, evaluate
from mermaid_rules.verify.language.parser import BARE
from mermaid_rules.verify.moments import ends_round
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
            (result,) = check(stated, start=start, method=method, budget=20)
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


@pytest.mark.parametrize("name", ["solo", "pig", "goofspiel"])
def test_the_methods_agree_with_a_list_of_continuations(name):
    assert sum(compare(name, seed, 5) for seed in range(2))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "positions"), [("solo", 6), ("island", 4), ("ship", 2), ("pig", 3), ("goofspiel", 5)]
)
def test_they_agree_from_more_positions(name, positions):
    assert sum(compare(name, seed, 8) for seed in range(2, 2 + positions))


def agrees(start, method, **keys):
    """The verdict of a method, which must be that of a search."""
    stated = claim(start.start.game, **keys)
    ours, plain = (check(stated, start=start, method=m, budget=20)[0] for m in (method, "search"))
    assert (ours.verdict, ours.value) == (plain.verdict, plain.value), (keys, ours.remark)
    return ours.verdict


@pytest.mark.slow
def test_the_ship_keeps_only_the_facts_that_last(monkeypatch):
    """The facts are guessed from the first state alone, so most of the guesses are wrong."""
    monkeypatch.setattr(search, "lasting", lambda c, seen, budget: lasting(c, seen[:1], budget))
    start = mr.Game(mr.new_game("abandon-ship", 2, house=SHIP))
    while not frames_of(start):
        start = start.apply(start.state.legal_actions()[0])
    first = start.state.missions[0][0]
    assert agrees(start, "induction", always=f'p.{first} == (p.seat == "A")') == "proved"
    for late in ("water > 0", "p.cheese > 0", 'red != "fleeing"', "over"):
        assert agrees(start, "induction", never=late, given="turn > 4") == "refuted"
    for seat in "AB":
        agrees(start, "induction", possible=f'p.seat == "{seat}" and p.cheese > 0')
