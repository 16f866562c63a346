from fractions import Fraction
from functools import cache
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.errors import BadInput
from mermaid_rules.island.bot import choose
from mermaid_rules.island.pieces import Place, Treasure
from mermaid_rules.island.solo.search import Search
from mermaid_rules.island.solo.turns import between_rounds
from mermaid_rules.island.state import with_player
from mermaid_rules.verify.policies.playout import draw
from mermaid_rules.workbench.solve import LIMIT, random_setup, solve
from tests.workbench.games import CHARACTERS, STANDARD, small_edition

SHORT = 'format = 1\ngame = "mermaid-island"\n[house]\nrounds = 3\n'


def plain_expectimax():
    """The definition: every action of every state, with nothing forgotten."""

    @cache
    def value(state):
        if state.is_over:
            return Fraction(state.scores()[0])
        if state.actor is mr.CHANCE:
            return sum(odds * value(state.apply(action)) for action, odds in state.chances())
        return max(value(state.apply(action)) for action in state.legal_actions())

    return value


def played(state, rng):
    """A game in which the bot makes most of the picks."""
    game = mr.Game(state)
    while not (state := game.state).is_over:
        if state.actor is mr.CHANCE:
            game = game.apply(draw(state, rng))
        elif rng.random() < 0.8:
            game = game.apply(choose(state.view(0), rng))
        else:
            game = game.apply(rng.choice(state.legal_actions()))
    return game


def compare(seed):
    rng = Random(seed)
    edition, character = small_edition(rng), rng.choice(CHARACTERS)
    start = random_setup(edition, character, seed)
    if seed % 2:  # Start on the island with a past, so that few rounds reach the limits.
        cards = [Treasure(rng.randint(1, 4)) for _ in range(3)]
        start = with_player(
            start,
            0,
            place=Place(1, 1),
            carry=tuple(sorted(cards[: rng.randint(0, 2)])),
            boat=tuple(cards[2:]),
            certificates=rng.randint(0, 1),
        )
    search, plain = Search(edition, character, LIMIT), plain_expectimax()
    for state in played(start, rng).states():
        assert search.value(state) == plain(state)


# The last three turn on a refill of a cell that is bare already, on Hachiware's ability, and on
# cards drawn for cells that are out of reach.
@pytest.mark.parametrize("seed", [*range(24), 34, 91, 173])
def test_the_search_equals_plain_expectimax_under_small_house_rules(seed):
    compare(seed)


def test_a_game_that_waits_for_the_flood_is_solved_past_round_six():
    edition = STANDARD.changed({"solo_length": "until_flood"})
    state, rng = random_setup(edition, "otter"), Random(0)
    for tide in ["calm", "dawn", "moonlit", "normal", "mischief", "armor", "bento"]:
        state = state.apply(state.parse_action(f"tide {tide}"))
        while not between_rounds(state):
            state = state.apply(rng.choice(state.legal_actions()))
    state = with_player(state, 0, place=Place(1, 1), carry=(Treasure(2),))
    assert (state.round, state.is_over) == (7, False)
    assert solve(state).expected == plain_expectimax()(state) > state.scores()[0]


@pytest.mark.parametrize("character", CHARACTERS)
def test_the_search_equals_plain_expectimax_late_in_the_standard_game(character):
    states = played(random_setup(STANDARD, character), Random(character)).states()
    search, plain = Search(STANDARD, character, LIMIT), plain_expectimax()
    late = [state for state in states if state.round >= min(5, states[-1].round)]
    assert [search.value(state) for state in late] == list(map(plain, late))


def test_the_best_move_earns_the_best_score():
    edition = STANDARD.changed(house={"rounds": 3})
    start, plain = random_setup(edition, "otter"), plain_expectimax()
    start = start.apply(start.parse_action("tide spring"))
    (case,) = solve(start).cases
    assert {move.actions[0] for move in case.moves} == set(start.legal_actions())
    assert case.moves[0].expected == case.expected == plain(start) > case.moves[-1].expected
    for move in case.moves:
        end = mr.Game(start, move.actions).state
        assert move.expected == plain(end) == plain(start.apply(move.actions[0]))


def test_a_one_round_game_is_worth_a_bento():
    told = []
    start = random_setup(STANDARD.changed(house={"rounds": 1}), "usagi")
    solution = solve(start, progress=lambda *n: told.append(n))
    assert solution.expected == 1
    assert {str(case.moves[0]) for case in solution.cases} == {"commit rest"}
    assert sum(case.odds for case in solution.cases) == 1
    assert told[-1][0] == told[-1][1]


def test_only_a_dealt_solo_game_is_solved():
    with pytest.raises(BadInput, match="only a solo game"):
        solve(mr.new_game("mermaid-island", 3))
    with pytest.raises(BadInput, match="set-up is not finished"):
        solve(mr.new_game("mermaid-island", 1))


@pytest.fixture
def record(tmp_path):
    """A solo record of the first so many rounds of one game."""

    def write(rounds):
        rng = Random(3)
        game = played(mr.new_game("mermaid-island", ["otter"], house={"rounds": 3}), rng)
        steps = sum(state.round <= rounds for state in game.states()) - 1
        part = mr.Game(game.start, game.actions[:steps])
        part.save(tmp_path / "solo.toml")
        return tmp_path / "solo.toml", part.state

    return write


@pytest.mark.parametrize("rounds", [0, 2, 3])
def test_the_command_solves_a_record(cli, record, rounds):
    path, state = record(rounds)
    (line,) = cli("solve", path, "--json").lines
    assert (line["label"], line["round"]) == ("exact", rounds)
    assert Fraction(line["expected"]) == solve(state).expected
    assert f"(exact): {line['expected']}," in cli("solve", path).out
    assert "精确值" in cli("solve", path, "--lang", "zh").out


def test_the_command_takes_this_round_s_tide(cli, record):
    path, state = record(1)
    tide = state.tide_deck[0]
    (case,) = cli("solve", path, "--tide", tide.upper(), "--json").lines[0]["cases"]
    best = plain_expectimax()(state.apply(state.parse_action(f"tide {tide}")))
    assert Fraction(case["moves"][0]["expected"]) == best
    assert "best first" in cli("solve", path, "--tide", tide).out


def test_a_seed_gives_one_deal(cli, tmp_path):
    (tmp_path / "house.toml").write_text(SHORT)
    run = cli("solve", "--house", tmp_path / "house.toml", "--seed", 4, "--character", "otter")
    state = random_setup(STANDARD.changed(house={"rounds": 3}), "otter", 4)
    assert str(state).splitlines()[3].rstrip() in run.out
    assert state.board != random_setup(state.edition, "otter", 5).board


def test_a_faulty_record_is_a_finding(cli, record):
    path, _ = record(0)
    path.write_text(path.read_text() + '\n[[round]]\ntide = "calm"\nA = "trek 5-1"\n')
    run = cli("solve", path)
    assert run.status == 1
    assert "solo.toml: round 1" in run.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["examples/three-players.toml", "--game", "abandon-ship"], "three-players.toml"),
        (["nowhere.toml"], "nowhere.toml"),
        (["nowhere.toml", "--seed", "0"], "--seed has no meaning with a record"),
        (["--tide", "sprung"], "spring"),
        (["--tide", "calm", "--refill", "2"], "--refill"),
        (["--refill", "2"], "without --tide"),
        (["--character", "oter"], "otter"),
        (["--seed", "-1"], "seed"),
        (["--setups", "0", "--workers", "1"], "setups"),
        (["--setups", "2", "--tide", "calm"], "--tide has no meaning"),
        (["--games", "9"], "without --setups"),
        (["--limit", "10"], "more than 10 positions"),
    ],
)
def test_bad_input(cli, arguments, cause):
    run = cli("solve", *arguments, "--json")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
