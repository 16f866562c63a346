"""Under new cards and any order of resolution, each way to decide claims agrees with the engine."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules import BadInput
from mermaid_rules.island.adjustments import ADJUSTABLE
from mermaid_rules.island.pieces import SPEC, Place, Treasure
from mermaid_rules.island.rules.ending import last_round
from mermaid_rules.island.solo.search import Search
from mermaid_rules.island.solo.turns import between_rounds
from mermaid_rules.island.state import with_player
from mermaid_rules.island.verify.backend import IslandBackend
from mermaid_rules.verify import check, claim, load_claims, shipped_claims
from mermaid_rules.workbench.readings.divergence import divergence
from mermaid_rules.workbench.solve import LIMIT, random_setup
from tests.best_play import support
from tests.best_play.test_against_plain import OTHERS, QUESTIONS, crowded_scores
from tests.verify.conformance import DEFINITION, assert_same, derived, edition, follow, steered_game
from tests.verify.new_cards import BY_TIDE, EXAMPLE, card, cast_with_the_crane, small_with_new_cards
from tests.workbench.test_solve import plain_expectimax, played

SLOW = pytest.mark.slow
TINY = {
    "players": [1, 2],
    "rounds": 2,
    "columns": 3,
    "rows": 1,
    "treasure": [{"columns": [1, 2, 3], "cards": [1, 1, 1]}],
    "monster_columns": [],
    "tides": dict.fromkeys(SPEC.ids("tide"), 0) | {"calm": 2},
}
HOUSE = """format = 1
game = "mermaid-island"
[house]
rounds = 2
[house.new_tides.clam]
name = { en = "Clam [bold]{x}", zh = "蛤潮" }
copies = 4
adjust = { die = -2 }
[house.new_characters.crane]
name = { en = "Crane", zh = "白鹤" }
adjust = { ferocity = { eel = -2 } }
[house.new_monsters.eel]
name = { en = "Eel", zh = "海鳗" }
copies = 2
ferocity = 5
"""


@pytest.fixture
def house(tmp_path):
    (path := tmp_path / "house.toml").write_text(HOUSE, encoding="utf-8")
    return path


@pytest.fixture
def claims(tmp_path):
    def write(*tables):
        body = "".join(f'[[claim]]\nid = "c{n}"\n{table}\n' for n, table in enumerate(tables))
        path = tmp_path / "claims.toml"
        path.write_text(f'format = 1\ngame = "mermaid-island"\n{body}', encoding="utf-8")
        return path

    return write


def test_five_seeds_adjust_every_number_by_either_kind_of_card():
    editions = [small_with_new_cards(seed).numbers for seed in range(5)]
    fog = {n.partition(".")[0] for each in editions for n in each.tide_adjustments["fog"]}
    crane = {n.partition(".")[0] for e in editions for n in e.character_adjustments["crane"]}
    assert (fog, crane) == (set(BY_TIDE), set(ADJUSTABLE))


def compare_circuit(seed, games=6):
    """Gives the rules that fired."""
    rules, players, rng = small_with_new_cards(seed), 1 + seed % 3, Random(seed)
    every, fired = derived(players, rules), set()
    for number in range(games):
        cast = cast_with_the_crane(rng, players) if number % 3 else None
        game = steered_game(players, rules, number, cast)
        run, _ = follow(every, game)
        assert_same(every, run, game)
        assert every.game(run) == game
        fired |= {event.rule for event in game.events()}
    return fired


@pytest.mark.parametrize("seeds", [[6], pytest.param([0, 1, 2, 3, 4], marks=SLOW)])
def test_the_circuit_has_the_engines_games(seeds):
    assert {"tide.fog", "character.crane"} <= set().union(*map(compare_circuit, seeds))


def compare_solo(seed):
    rng, rules = Random(seed), small_with_new_cards(seed)
    character = rng.choice(["crane", "crane", "crane", "momonga", "otter"])
    start = random_setup(rules, character, seed)
    cards = [Treasure(rng.randint(1, 4)) for _ in range(3)]
    carry = tuple(sorted(cards[: rng.randint(0, 2)]))
    boat = tuple(cards[2:])[: rules.adjusted("boat_size", character)]
    start = with_player(start, 0, place=Place(1, 1), carry=carry, boat=boat)
    search, plain = Search(rules, character, LIMIT), plain_expectimax()
    states = played(start, rng).states()
    late = [state for state in states if state.round > last_round(state) - 3] or states[-1:]
    assert [search.value(state) for state in late] == list(map(plain, late))
    return plain(late[0])


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 20), marks=SLOW)])
def test_the_solo_search_equals_plain_expectimax(seeds):
    assert len(set(map(compare_solo, seeds))) > 2


def late_game(seed, players, rounds_left):
    rng, rules = Random(seed), small_with_new_cards(seed)
    for left in range(rounds_left, 10):  # The flood may always come before the last round.
        for _ in range(5):
            start = DEFINITION.start(cast_with_the_crane(rng, players), rules)
            game = support.played(
                start, rng, lambda s, n=left: between_rounds(s) and s.round >= last_round(s) - n
            )
            if not game.state.is_over:
                return game
    raise AssertionError(seed)


def compare_last_round(seed, tables=4):
    island = late_game(seed, 3, 1).state
    return crowded_scores(evolve(island, round=last_round(island) - 1), Random(seed), tables)


@SLOW
def test_best_play_forgets_nothing_that_scores_in_a_crowded_last_round():
    assert len(set().union(*map(compare_last_round, range(10)))) > 5


ASKED = [
    *QUESTIONS,
    'over and count(fired("character.crane", p)) > 0',
    'fired("tide.fog") and tide != "haze"',
    'tide == "haze" and p.score > 1',
    'fired("tide.moonlit") or fired("carry.limit") or fired("boat.limit")',
]


def compare_question(seed, players, rounds_left):
    game, expression = late_game(seed, players, rounds_left), ASKED[seed % len(ASKED)]
    asked = game, expression, seed % players, OTHERS[seed % 4]
    quick = support.worth(support.ask(*asked))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(IslandBackend, "shortcuts", lambda *_: None)
        assert quick == support.worth(support.ask(*asked)), (seed, expression)
    return quick


@SLOW
@pytest.mark.parametrize(("players", "rounds_left"), [(1, 2), (2, 1)])
def test_best_play_forgets_nothing_that_a_claim_reads(players, rounds_left):
    seeds = range(len(ASKED), 2 * len(ASKED))
    assert {compare_question(seed, players, rounds_left) for seed in seeds} >= {0, 1}


def test_a_card_picked_up_before_the_pranks_can_be_stolen_in_the_last_round():
    def chance(order):
        rules = TINY | {"resolution": order, "hand": ["trek", "gather", "prank"]}
        start = mr.new_game(
            "mermaid-island", ["usagi", "otter"], house=rules, rulings={"endgame_carry": "kept"}
        )
        steps = "deal 1, deal 1, deal 1, tide calm, commit trek, commit trek"
        game = support.after(mr.Game(start), f"{steps}, move 2-1, move 2-1")
        return support.worth(support.ask(game, "p.score >= 2", others="helpful"))

    assert chance(["rest", "trek", "prank", "subdue", "gather"]) == 0
    assert chance(["gather", "rest", "trek", "prank", "subdue"]) == 1


def compare_odds(seed):
    rules = small_with_new_cards(seed)
    floods, orders = (
        rules.numbers.tide_columns,
        Counter(permutations(rules.tide_deck, rules.rounds)),
    )

    def is_met(order):
        water = 0
        for tide in order:
            if (water := water + floods[tide]) > 0 and tide == "fog":
                return True
            if water >= rules.numbers.columns:
                break
        return False

    asked = claim(probability='tide == "新fog" and flooded > 0')
    (result,) = check(
        asked, players=2, house=rules.numbers.changes(), variants=rules.variants, examples=0
    )
    assert result.value == Fraction(sum(n for o, n in orders.items() if is_met(o)), orders.total())
    return result.value


def test_a_tides_odds_are_those_of_a_list_of_every_order():
    assert len(set(map(compare_odds, range(6)))) > 2


def test_odds_has_the_rolls_with_new_cards(cli, house):
    asked = "odds", "--players", 3, "--house", house, "--seen", "蛤潮"
    (line,) = cli(*asked, "--json").lines
    assert line["seen"] == ["clam"]
    assert line["subdue"]["eel"] == {
        "none": "1/3",
        "armor": "1/2",
        "tide": "1/2",
        "both": "2/3",
        "tide.clam": "0",
        "character.armor+tide.clam": "1/4",
        "character.crane": "2/3",
        "character.crane+tide.armor": "5/6",
        "character.crane+tide.clam": "1/2",
    }
    assert "Clam [bold]{x}" in cli(*asked).out


@pytest.mark.parametrize("method", ["unrolling", "search"])
@pytest.mark.parametrize(
    "cards",
    [
        {"new_tides": card("gale", floods=0, adjust={"trek_steps": 1})},
        {"new_characters": card("crane", adjust={"trek_steps": 1})},
    ],
)
def test_a_claim_about_all_games_covers_each_new_card(cards, method):
    asked = claim(never="round == 1 and p.reached == temple")
    rules = TINY | {"rounds": 1}
    assert check(asked, players=1, house=rules, method=method, examples=0)[0].verdict == "proved"
    (result,) = check(asked, players=1, house=rules | cards, method=method, examples=0)
    assert result.verdict == "refuted"
    fired = {event.rule for event in mr.Game.loads(result.witness).events()}
    assert fired & {"tide.gale", "character.crane"}


def test_the_order_of_resolution_changes_a_verdict():
    asked = claim(possible='fired("prank.steal")')
    assert check(asked, players=2, house=TINY, examples=0)[0].verdict == "refuted"
    late_pranks = TINY | {"resolution": ["rest", "trek", "subdue", "gather", "prank"]}
    assert check(asked, players=2, house=late_pranks, examples=0)[0].verdict == "proved"


@SLOW
def test_a_tide_with_two_more_steps_refutes_the_temples_theorem():
    (asked,) = [each for each in shipped_claims() if each.id == "temple-round-trip"]
    gale = {"new_tides": card("gale", copies=2, floods=0, adjust={"trek_steps": 2})}
    (result,) = check(evolve(asked, twin=None), players=1, house=gale, examples=0)
    events = mr.Game.loads(result.witness).events()
    assert result.verdict == "refuted" and "tide.gale" in {event.rule for event in events}


def test_a_claim_file_names_the_cards_of_the_house_rules(cli, house, claims):
    file = claims(
        "probability = 'round == 1 and tide == \"蛤潮\"'\nequals = '1/4'",
        "holds = 'clam_tides == 4 and eel_cards == 2 and beats_eel == 2'",
        "possible = 'p.character == \"白鹤\" and tide == \"CLAM\"'\nrequires = 'clam_tides > 0'",
        "frequency = 'p.character == \"Crane\"'\ngames = 40\npolicy = 'random'",
        "holds = 'True'\nrequires = 'eel_cards > 2'",
    )
    run = cli("check", "--claims", file, "--house", house, "--players", 1, "--json", "--workers", 1)
    assert [line["verdict"] for line in run.lines] == [*["proved"] * 3, "sampled"]
    assert 0 < run.lines[3]["value"] < 1 and "Eel cards: 2" in run.err
    run = cli("check", "--claims", file)
    assert (run.status, run.out) == (2, "")
    assert "claim 'c0', probability: line 1, column 24: unknown tide card '蛤潮'" in run.err


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"never": 'tide == "foggy"'}, "did you mean 'fog'"),
        ({"never": "over", "given": 'p.character == "heron"'}, "given: line 1, column 16: unknown"),
        ({"never": 'fired("tide.storm", p)'}, "unknown rule 'tide.storm'"),
        ({"holds": "whale_cards > 0"}, "unknown name 'whale_cards'"),
    ],
)
def test_a_name_that_the_edition_lacks_is_refused_when_the_claim_is_checked(keys, cause):
    asked = claim(**keys)
    with pytest.raises(BadInput, match=cause):
        check(asked, house=EXAMPLE)


def test_a_typo_is_refused_at_once_unless_the_claim_has_that_card(claims):
    with pytest.raises(BadInput, match="did you mean 'calm'"):
        load_claims(claims("never = 'tide == \"clam\"'"))
    own = claim(probability='round == 1 and tide == "clam"', house={"new_tides": card("clam")})
    assert check(own, players=1)[0].value == Fraction(1, 13)


def test_a_strategy_names_new_cards(tmp_path):
    (file := tmp_path / "idle.toml").write_text(
        'format = 1\ngame = "mermaid-island"\notherwise = "random"\n[[prefer]]\n'
        "when = 'tide == \"海雾\" and not fired(\"tide.fog\")'\npick = 'commit rest'\n",
        encoding="utf-8",
    )
    keys = {"given": "round == 1", "policy": str(file), "games": 60}
    rests = [
        claim(frequency=f'tide == "fog" and p.played {op} "rest"', **keys) for op in ("==", "!=")
    ]
    always, never = check(rests, players=1, house=EXAMPLE | {"rounds": 1})
    assert always.value > never.value == 0
    with pytest.raises(BadInput, match=r"idle.toml: prefer 1, when: .* unknown tide card '海雾'"):
        check(claim(frequency="over", **keys), players=1)


def test_a_tie_break_names_a_new_character():
    rules = TINY | {"rounds": 1, "new_characters": card("crane")}
    alone = claim(
        given="p.wins and p.character == 'crane'", always="sum(q.wins for q in players) == 1"
    )
    assert check(alone, players=2, house=rules, examples=0)[0].verdict == "refuted"
    rules["tie_break"] = ["p.character == '新crane'"]
    assert check(alone, players=2, house=rules, examples=0)[0].verdict == "proved"


def test_the_vocabulary_lists_new_cards(cli, house):
    entries = {e["name"]: e for e in cli("check", "--vocabulary", "--house", house, "--json").lines}
    assert "clam" in entries["tide"]["words"] and "crane" in entries["p.character"]["words"]
    assert {"tide.clam", "character.crane", "clam_tides", "beats_eel_both"} <= entries.keys()


@pytest.mark.parametrize(
    ("one", "other", "rounds"),
    [
        ({}, {"new_characters": card("crane")}, 0),
        ({"new_tides": card("fog")}, {}, 1),
        pytest.param(
            {"new_tides": card("fog")},
            {"new_tides": card("fog", adjust={"trek_steps": -1})},
            1,
            marks=SLOW,
        ),
        pytest.param(
            {}, {"resolution": ["rest", "trek", "subdue", "gather", "prank"]}, 2, marks=SLOW
        ),
    ],
)
def test_editions_with_different_cards_diverge(one, other, rounds):
    found = divergence((edition(house=TINY | one), edition(house=TINY | other)), 2)
    assert (found.status, found.rounds) == ("parts", rounds)
