"""Each example is followed, move for move, beside OpenSpiel's own game of that name."""

import re
from random import Random

import pytest

import mermaid_rules as mr
from tests.authors.support import GOOFSPIEL, PIG

pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")


class Differs(AssertionError):
    """The two games have parted."""


def same(what, ours, theirs):
    if ours != theirs:
        raise Differs(f"{what}: {ours} here, {theirs} in OpenSpiel")


def compare_options(ours, actor, ids, odds, text_of):
    """`text_of` gives our text for one of OpenSpiel's ids."""
    same("the actor", ours.actor, actor)
    same("the legal actions", sorted(map(str, ours.legal_actions())), sorted(map(text_of, ids)))
    chances = {str(action): float(chance) for action, chance in ours.chances()}
    same("the odds", chances, pytest.approx({text_of(id): chance for id, chance in odds}))


def compare_standing(ours, theirs, heading):
    """OpenSpiel gives the scores only in a state's text, and the winners only by their pay."""
    scores = re.search(rf"{heading}: ([\d ]+)", str(theirs))[1].split()
    same("the scores", ours.scores(), tuple(map(int, scores)))
    same("the end", ours.is_over, theirs.is_terminal())
    pay = theirs.returns()
    best = tuple(seat for seat, paid in enumerate(pay) if paid == max(pay))
    same("the winners", ours.winners(), best if theirs.is_terminal() else ())


def follow_pig(players, goal, seed, **rulings):
    """Gives how often a player had to hold. OpenSpiel's horizon is put out of reach."""
    ours = mr.new_game(mr.load_game(PIG), players, rulings=rulings, house={"goal": goal})
    game = pyspiel.load_game("pig", {"players": players, "winscore": goal, "horizon": 10**9})
    theirs, rng, forced = game.new_initial_state(), Random(seed), 0
    daring = rng.uniform(0.5, 0.9)
    while compare_standing(ours, theirs, "Scores") or not theirs.is_terminal():
        ids = theirs.legal_actions()
        if theirs.is_chance_node():
            text_of, id = (lambda id: f"die {id + 1}"), rng.choice(ids)
            compare_options(ours, mr.CHANCE, ids, theirs.chance_outcomes(), text_of)
        else:
            text_of, id = ("roll", "hold").__getitem__, ids[0 if rng.random() < daring else -1]
            compare_options(ours, theirs.current_player(), ids, [], text_of)
            forced += len(ids) == 1
        theirs.apply_action(id)
        ours = ours.apply(ours.parse_action(text_of(id)))
        same("the pot", ours.pot, int(re.search(r"Turn total: (\d+)", str(theirs))[1]))
    return forced


def follow_goofspiel(players, cards, seed, **rulings):
    """Gives our last state. A round of bids is one step in OpenSpiel, and one a seat in ours."""
    ours = mr.new_game(mr.load_game(GOOFSPIEL), players, rulings=rulings, house={"cards": cards})
    game = pyspiel.load_game("goofspiel", {"players": players, "num_cards": cards})
    theirs, rng = game.new_initial_state(), Random(seed)

    def step(actor, verb, ids, odds=()):
        nonlocal ours
        compare_options(ours, actor, ids, odds, lambda id: f"{verb} {id + 1}")
        id = rng.choice(ids)
        ours = ours.apply(ours.parse_action(f"{verb} {id + 1}"))
        return id

    while not theirs.is_terminal():
        compare_standing(ours, theirs, "Points")
        prizes = theirs.legal_actions()
        theirs.apply_action(prize := step(mr.CHANCE, "prize", prizes, theirs.chance_outcomes()))
        hands, bids = [theirs.legal_actions(seat) for seat in range(players)], []
        for seat, hand in enumerate(hands):
            compare_standing(ours, theirs, "Points")
            bids.append(step(seat, "bid", hand))
        theirs.apply_actions(bids)
    if cards > 1:  # OpenSpiel has played the last round by itself, with the cards that were left.
        (last,) = set(prizes) - {prize}
        step(mr.CHANCE, "prize", [last], [(last, 1)])
        for seat, hand in enumerate(hands):
            step(seat, "bid", [card for card in hand if card != bids[seat]])
    compare_standing(ours, theirs, "Points")
    return ours


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize(("goal", "games"), [(1, 10), (7, 10), (30, 10), (100, 3)])
def test_pig_is_openspiels_pig(players, goal, games):
    assert all(follow_pig(players, goal, seed) == 1 for seed in range(games))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("cards", [1, 2, 4, 7, 13])
def test_goofspiel_is_openspiels_goofspiel(players, cards):
    ends = [follow_goofspiel(players, cards, seed) for seed in range(15)]
    assert any(sum(end.scores()) < sum(range(cards + 1)) for end in ends), "no bids were tied"


def test_a_last_turn_in_pig_is_caught():
    with pytest.raises(Differs, match="the end: False here, True in OpenSpiel"):
        follow_pig(2, 30, 0, ending="last_turn")


def test_a_prize_that_is_carried_over_is_caught():
    with pytest.raises(Differs, match="the scores"):
        for seed in range(5):
            follow_goofspiel(2, 7, seed, tie="carry_over")
