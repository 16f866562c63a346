"""A strategy reads every name as a claim would if the round ended now, and never a secret."""

from random import Random

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.language.now import Now
from mermaid_rules.language.parser import parse
from mermaid_rules.language.vocabulary import NUMBER, TRUTH
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.moments import Values, ends_round
from mermaid_rules.verify.policies.knowledge import Reader, Sight
from mermaid_rules.verify.policies.playout import recall, steps
from tests.authors import odd_games
from tests.authors.support import GOOFSPIEL, PIG, write_game
from tests.strategies.support import ISLAND, SHIP, island, named, picks, played, strategy

OVER_TIME = {
    ISLAND: [
        "sum(count(q.played == 'gather') for q in players)",
        "count(ever(q.column == 1 and q != p) and True) for q in players",
        "count(fired('action.trek', p)) + count(fired('tide.flip'))",
    ],
    SHIP: ["count(p.active and die == 'white')", "count(fired('turn.choose', p))"],
    "pig": ["count(fired('bust', p))", "count(pot > 5)"],
}


def expressions(game):
    """Each name, as a number; and some that recall the past."""
    vocabulary = backend_of(game).vocabulary
    names = {**vocabulary.names, **{f"p.{key}": n for key, n in vocabulary.fields.items()}}
    for key, name in names.items():
        if name.type is NUMBER:
            yield key
        elif name.type is TRUTH:
            yield f"sum({key} for q in players)"
        else:
            words = list(dict.fromkeys(name.type.words.values()))[::2]
            yield f"sum({key} in {words} for q in players)"
    yield from (f"sum({e})" if e.endswith("players") else e for e in OVER_TIME[game])


@pytest.mark.parametrize(("game", "picks"), [(ISLAND, 40), (SHIP, 5), ("pig", 30)])
def test_each_name_alone_is_read_as_a_claim_would_read_it_now(game, picks):
    """The claim's side has the true state and every event. Seat B has only what it keeps."""
    mr.load_game(PIG)
    vocabulary, closing = backend_of(game).vocabulary, definition_of(game).closing
    start, bound = mr.new_game(game, 3), (("p", 1),)
    history = list(steps(start, [named("random", game)] * 3, Random(3), picks))
    varied = 0
    for text in expressions(game):
        term = parse(text, vocabulary, NUMBER)
        reader, seen = Reader(game, [term]), set()
        kept, now, earlier, memory = reader.begin(start.view(1)), Now(1, start, start, []), None, {}
        for _, state, events in history:
            kept = reader.notice(kept, state.view(1), [event.redacted(1) for event in events])
            now = now._replace(state=state, events=[*now.events, *events])
            if ends_round(state, events, closing):
                earlier = Values(vocabulary, now, 3, earlier)
                memory = advance(term, earlier.frame, memory, CONCRETE, bound)[1]
                now = Now(now.number + 1, state, state, [])
            if state.actor == 1:
                frame = Values(vocabulary, now, 3, earlier).frame
                truth = advance(term, frame, memory, CONCRETE, bound)[0]
                assert set(Sight(reader, kept, state.view(1)).values(term)) == {truth}, text
                seen.add(truth)
        varied += len(seen) > 1
    assert varied >= 4


def test_a_memory_holds_only_what_is_needed():
    mr.load_game(PIG)
    policy = strategy("pig", "when = \"ever(fired('bust', p))\", pick = 'hold'")
    start = mr.new_game("pig", 2)
    games = [played(start, "roll, die 1, hold" + ", hold, hold" * n) for n in (0, 3)]
    assert len({recall([policy, None], game) for game in games}) == 1
    assert picks(policy, games[0]) == {"hold"}
    assert picks(policy, played(start, "hold, roll, die 1")) == {"roll", "hold"}
    assert not strategy(ISLAND, 'when = "round == 2", maximum = "p.underfoot"').recalls


@pytest.mark.parametrize(
    ("when", "holds", "memories"),
    [
        ("count(fired('bust', p)) in (1, 3)", [1, 3], 5),
        ("2 < count(fired('bust', p)) <= 4", [3, 4], 6),
        ("step == 10", [3], 5),
        ("count(fired('bust', p)) - 5 > 0", [6, 7], 8),
    ],
)
def test_a_count_stops_only_where_no_preference_could_tell(when, holds, memories):
    start = mr.new_game(mr.load_game(PIG), 2)
    policy = strategy("pig", f"when = \"{when}\", pick = 'hold'")
    games = [played(start, "roll, die 1, hold, " * busts) for busts in range(8)]
    assert [n for n, game in enumerate(games) if picks(policy, game, 9) == {"hold"}] == holds
    assert len({recall([policy, None], game) for game in games}) == memories


def test_best_play_ends_against_a_strategy_that_counts_in_an_endless_game():
    mr.load_game(PIG)
    asked = {"house": {"goal": 2}, "seat": "A", "best_chance": "p.wins"}
    others = strategy(
        "pig", "when = \"count(fired('bust', p)) < 1\", pick = 'roll'", "pick = 'hold'"
    )
    (result,) = verify.check(verify.claim("pig", others=others, **asked), players=2, budget=1)
    # B rolls until its first bust, and then only holds. So A loses only if A busts and B does not.
    assert (result.verdict, result.value) == ("proved", pytest.approx(1 - 1 / 6 * 5 / 6))


def test_the_last_to_commit_learns_nothing_by_looking_ahead():
    """One step on, every card is face up. This one would copy A's rest, if it could."""
    spy = "any(q.played == 'rest' for q in players if q.seat == 'A') == (p.played == 'rest')"
    policy = strategy(ISLAND, f'want = "{spy}"', 'maximum = "sum(q.bento for q in players)"')
    found = [
        picks(policy, island(f"tide calm, commit {card}, commit trek"), 20)
        for card in ("rest", "trek", "gather")
    ]
    assert found[0] == found[1] == found[2] != picks(named("random"), island("tide calm"))


PEEKS = """

def bid(state: Table, seat: int) -> int:
    return state.bids[seat] if seat < len(state.bids) else 0


Goofspiel.names = (bid,)
"""


@pytest.mark.parametrize(
    "preference",
    [
        'pick = "bid {max(q.bid for q in players) + 1}"',
        'when = "any(q.bid == 1 for q in players)", pick = "bid 2"',
        'when = "ever(any(q.bid < 3 for q in players if q != p))", pick = "bid 2"',
        'maximum = "p.score"',
    ],
)
def test_a_hidden_bid_sways_nothing(tmp_path, preference):
    source = (GOOFSPIEL / "game.py").read_text("utf-8").replace('"goofspiel"', '"NAME"')
    write_game(tmp_path, source + PEEKS)
    start = mr.new_game(mr.load_game(tmp_path), 2, house={"cards": 4})
    policy = strategy(start.game, preference)
    found = [picks(policy, played(start, f"prize 3, bid {card}"), 20) for card in (1, 2, 3, 4)]
    sure = {"bid 4"} if "maximum" in preference else {"bid 1", "bid 2", "bid 3", "bid 4"}
    assert found == [sure] * 4


def test_the_ship_s_missions_and_cheese_sway_nothing():
    rivals = "for q in players if q != p"
    policy = strategy(
        SHIP,
        f'when = "any(q.red {rivals})", minimum = "red_floor"',
        f'maximum = "sum(q.score {rivals}) + sum(to_floor {rivals} and q.blue)"',
    )
    game, swapped = mr.Game(mr.new_game(SHIP, 3)), 0
    for action, state, _ in steps(game.start, [named("random", SHIP)] * 3, Random(1), 9):
        game = game.apply(action)
        if state.actor == 0 and state.legal_actions():
            other = state.view(0).sample(Random(len(game.actions)))
            deals = [
                evolve(a, mission=m) for a, m in zip(game.actions, other.missions, strict=False)
            ]
            twin = mr.Game(game.start, (*deals, *game.actions[3:]))
            assert picks(policy, twin, 2) == picks(policy, game, 2)
            swapped += twin.state != state
    assert swapped >= 3


def test_with_no_guess_what_is_open_is_read_and_a_secret_is_refused(tmp_path):
    extra = "\ndef top(state: Table) -> int: return state.cards[0].rank\nPeeking.names = (top,)\n"
    write_game(tmp_path, odd_games.PEEK + extra)
    game = played(mr.new_game(mr.load_game(tmp_path), 2), "pick (sun 1), pick (moon 2)")
    name = game.start.game
    assert picks(strategy(name, 'when = "p.score == 0", pick = "look yes"'), game) == {"look yes"}
    for preference in ('when = "top == 1", pick = "look no"', 'maximum = "p.score"'):
        with pytest.raises(BadInput, match=r"s\.toml: prefer 1: .* cannot see, .* no `guess`"):
            picks(strategy(name, preference), game)
