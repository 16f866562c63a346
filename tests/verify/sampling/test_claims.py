"""`frequency` and `average`, against exact values and against a plain reading of the same games."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from statistics import mean

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.runtime.workers import workers
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.origin import load_origin
from mermaid_rules.verify.policies.policy import Uniform
from mermaid_rules.verify.sampling.figures import Figure
from mermaid_rules.verify.sampling.intervals import clopper_pearson
from mermaid_rules.verify.sampling.reading import Outcome
from mermaid_rules.verify.sampling.samples import Sample
from mermaid_rules.workbench.simulate import simulate
from tests.authors.odd_games import DEBT
from tests.authors.support import EXAMPLES, PIG, write_game

ISLAND = "mermaid-island"
STANDARD = definition_of(ISLAND).standard()


def asked(game=ISLAND, **keys):
    return claim(game, **{"players": 3, "policy": "random", "games": 60} | keys)


def found(game=ISLAND, **keys):
    (result,) = check(asked(game, **keys))
    assert (result.verdict, result.grounds, result.witness) == ("sampled", "sample", None)
    return result


def said(result):
    return " ".join(line.en for _, line in result.account.lines)


def covers(result, truth):
    return result.interval[0] <= truth <= result.interval[1]


@pytest.fixture(scope="module")
def games():
    """The rounds' ends of the games that `asked` is about."""
    sample = Sample(STANDARD, (Uniform(),) * 3, 60, 0)
    return [sample.rounds(number)[1] for number in range(60)]


@pytest.fixture
def debt(tmp_path):
    write_game(tmp_path / "debt", DEBT)
    return mr.load_game(tmp_path / "debt")


def is_out(now, seat):
    return now.state.players[seat].place.column > 1


def has_load(now, seat):
    return bool(now.state.players[seat].carry)


@pytest.mark.parametrize(("seat", "seats"), [({}, (0, 1, 2)), ({"seat": "B"}, (1,))])
def test_a_frequency_counts_games_with_the_same_player_and_round_in_both(games, seat, seats):
    def count(*tests):
        return sum(
            any(all(test(now, s) for test in tests) for now in game for s in seats)
            for game in games
        )

    plain = found(frequency="p.column > 1", **seat)
    given = found(frequency="p.carried > 0", given="p.column > 1", **seat)
    assert 0 < count(is_out, has_load) < count(is_out) < 60
    assert plain.value == count(is_out) / 60
    assert given.value == count(is_out, has_load) / count(is_out)
    exact = clopper_pearson(count(is_out, has_load), count(is_out))
    assert given.interval == (exact.low, exact.high)
    assert f'"given" leaves {count(is_out)} of the 60 games.' in said(given)


@pytest.mark.parametrize(("seat", "seats"), [({}, (0, 1, 2)), ({"seat": "C"}, (2,))])
def test_an_average_is_of_each_game_s_mean_over_the_players_that_count(games, seat, seats):
    ends = [game[-1].state for game in games]
    kept = [[end.scores()[s] for s in seats if end.players[s].boat] for end in ends]
    result = found(average="p.score", given="p.banked > 0", **seat)
    assert result.value == pytest.approx(mean(map(mean, filter(None, kept))))
    assert 0 < result.as_json()["counted"] == sum(map(bool, kept)) < 60


def test_a_claim_and_simulate_play_the_same_games():
    run = simulate(STANDARD, 3, policies=["bot", "random", "random"], games=8, seed=3)
    result = found(average="p.score", seat="A", policy=["bot", "random", "random"], games=8, seed=3)
    assert result.value == run.seats[0].scores.mean().value
    assert "8 games, seed 3, policy A=bot, B=random, C=random" in result.account.grounds.en


def test_if_given_never_holds_there_is_no_figure():
    for kind in ({"frequency": "over"}, {"average": "round"}):
        result = found(given="round > 9", at_most=1, games=3, **kind)
        line = result.as_json()
        assert (line["value"], line["interval"], line["support"]) == (None, None, "undecided")
        assert "held in none" in said(result)


def test_what_is_never_seen_or_never_varies_is_not_taken_for_certain():
    never, flat = check([asked(frequency="round > 9", at_most=0), asked(average="temple")])
    assert (never.value, never.support) == (0, "undecided")
    assert never.interval == (0, pytest.approx(1 - 0.025 ** (1 / 60)))
    assert "never seen in 60 games, yet its true share may be up to 6.0%" in said(never)
    assert flat.interval[0] < 4.5 < flat.value == 5 < 5.5 < flat.interval[1]
    assert "It was 5 in 60 of 60 games, yet up to 6.0% of all games may differ" in said(flat)
    assert "assumes values from -5 to 15" in said(flat)


def test_claims_about_the_same_games_play_them_once_on_any_executor(monkeypatch):
    claims = [
        asked(frequency="p.washed", games=20),
        asked(average="count(p.column == 0)", games=20),
        asked(frequency="p.washed", games=20, seed=1),
        asked(frequency="ever(p.carried > 0) and p.washed", given="over", games=20),
    ]
    alone = [result for each in claims for result in check(each)]
    with workers(2) as processes, ThreadPoolExecutor(3) as threads:
        assert check(claims, executor=processes) == check(claims, executor=threads) == alone
    played, usual = [], Sample.rounds
    monkeypatch.setattr(Sample, "rounds", lambda self, n: played.append(n) or usual(self, n))
    assert check(claims) == alone
    assert len(played) == 2 * 20


def test_from_a_record_its_rounds_count_and_its_characters_play(tmp_path):
    record = tmp_path / "two.toml"
    text = (EXAMPLES / "three-players.toml").read_text(encoding="utf-8")
    record.write_text("[[round]]".join(text.split("[[round]]")[:3]), encoding="utf-8")
    past = "p.character == 'usagi' and ever(round == 1 and p.played == 'prank') and over"
    claims = [asked(frequency=past, seat="B"), asked(frequency="round == 3 and rise == 0")]
    certain, open_ = check(claims, start=record)
    assert (certain.value, certain.start) == (1, load_origin(record))
    deck = certain.start.game.state.chances()
    still = sum(p for flip, p in deck if not STANDARD.numbers.tide_columns[flip.tide])
    assert covers(open_, still)
    assert 0 < open_.value < 1
    assert found(frequency=past, seat="B", **{"from": str(record)}).value == 1


def test_a_stuck_game_is_read_where_it_stopped(debt):
    keys = {"players": 1, "games": 4, "rulings": {"start": "true"}}
    stuck, loans = found(debt, frequency="stuck", **keys), found(debt, average="loans", **keys)
    assert (stuck.value, loans.value, loans.as_json()["stuck"]) == (1, 3, 4)
    assert "4 games got stuck" in said(loans)
    assert found(debt, average="loans", given="over", **keys).value is None


def test_a_game_that_is_cut_off_may_go_either_way(debt):
    keys = {"players": 1, "games": 2, "rulings": {"start": "never"}}
    late, early, mean_ = check(
        [
            asked(debt, frequency="loans > 5000", at_most="99%", **keys),
            asked(debt, frequency="loans > 5", **keys),
            asked(debt, average="loans", **keys),
        ]
    )
    assert (late.value, late.interval, late.support) == (0, (0, 1), "undecided")
    assert "2 games passed 2,000 picks with no answer yet" in said(late)
    assert (early.value, early.as_json()["cut_off"]) == (1, 2)
    assert "no answer" not in said(early)
    assert mean_.value is None
    assert "2 games passed 2,000 picks with no end" in said(mean_)


def figure(outcomes, **keys):
    counts = {
        Outcome(end, None if n is None else Fraction(n)): k for (end, n), k in outcomes.items()
    }
    return Figure(
        asked(**keys), Sample(STANDARD, (Uniform(),) * 3, sum(counts.values()), 0), counts
    )


@pytest.mark.parametrize(
    ("games", "stated", "support"),
    [
        (1000, {}, None),
        (1000, {"at_least": "25%"}, "supported"),
        (1000, {"at_least": "29%"}, "undecided"),
        (1000, {"at_least": "31%"}, "undecided"),
        (1000, {"at_least": "35%"}, "contradicted"),
        (1000, {"at_most": "35%"}, "supported"),
        (1000, {"at_most": "25%"}, "contradicted"),
        (1000, {"at_least": "25%", "at_most": "31%"}, "undecided"),
        (1000, {"at_least": "31%", "at_most": "29%"}, "contradicted"),
        (1000, {"equals": "31%"}, "supported"),
        (1000, {"equals": "35%"}, "contradicted"),
        (1000, {"equals": "31%", "at_least": "29%"}, "undecided"),
        (100, {"equals": "30%"}, "undecided"),
    ],
)
def test_what_a_share_of_three_in_ten_supports(games, stated, support):
    outcomes = {("over", 1): games * 3 // 10, ("over", 0): games * 7 // 10}
    assert figure(outcomes, frequency="over", **stated).support == support


def test_an_average_that_leaves_games_out_supports_nothing():
    ended = {("over", 4): 500, ("over", 6): 500}
    assert figure(ended, average="round", at_most=6).support == "supported"
    assert figure(ended | {("cut off", None): 1}, average="round", at_most=6).support == "undecided"


def test_the_command_says_that_a_fit_is_no_more_than_that(cli, tmp_path):
    file = tmp_path / "claims.toml"
    file.write_text(
        'format = 1\ngame = "mermaid-island"\n[[claim]]\nid = "still"\nplayers = 1\ngames = 200\n'
        'policy = "random"\nfrequency = "round == 3 and flooded == 0"\nequals = "1/55"\n'
    )
    command = "check", "--claims", file, "--workers", 1
    assert "It need not be exact." in cli(*command).out
    assert "这并不说明它是精确值" in cli(*command, "--lang", "zh").out
    (line,) = cli(*command, "--json").lines
    assert (line["verdict"], line["support"], line["games"]) == ("sampled", "supported", 200)
    assert line["interval"][0] < 1 / 55 < line["interval"][1]


def exactly(start, worth, step=0):
    """The mean `worth` of the last state under random play, with `step` more for each step."""
    moves, waiting = {}, [start]
    while waiting:
        if (state := waiting.pop()) not in moves:
            options = state.legal_actions()
            odds = state.chances() or [(action, 1 / len(options)) for action in options]
            moves[state] = [(state.apply(action), float(p)) for action, p in odds]
            waiting += [after for after, _ in moves[state]]
    place = {state: at for at, state in enumerate(moves)}
    rows = [[(place[after], p) for after, p in row] for row in moves.values()]
    values = [float(worth(state)) if state.is_over else 0 for state in moves]
    for _ in range(200):
        for at, row in enumerate(rows):
            values[at] = step + sum(p * values[to] for to, p in row) if row else values[at]
    return values[0]


@pytest.mark.slow
def test_intervals_cover_the_exact_figures_of_small_pig():
    pig, house = mr.load_game(PIG), {"goal": 4}
    start = mr.new_game(pig, 2, house=house)
    truths = [
        ({"frequency": "p.wins", "seat": "A"}, exactly(start, lambda s: s.winners() == (0,))),
        ({"frequency": "p.score == 9"}, exactly(start, lambda s: 9 in s.scores())),
        ({"average": "p.score"}, exactly(start, lambda s: sum(s.scores()) / 2)),
        ({"average": "step"}, exactly(start, lambda s: 0, step=1)),
    ]
    keys = {"players": 2, "house": house}
    covered = [0] * len(truths)
    for seed in range(100):
        results = check([asked(pig, games=40, seed=seed, **keys, **each) for each, _ in truths])
        for at, result in enumerate(results):
            covered[at] += covers(result, truths[at][1])
    assert min(covered) >= 92
    large = check([asked(pig, games=4000, **keys, **each) for each, _ in truths])
    for result, (_, truth) in zip(large, truths, strict=True):
        assert covers(result, truth)
        assert result.interval[1] - result.interval[0] < max(0.04, truth / 12)


@pytest.mark.slow
def test_intervals_cover_the_exact_odds_of_the_tides():
    events = ["round == 3 and flooded == 0", "dry == 0 and round in (5, 6)", "flooded > 0"]
    truths = [result.value for result in check([claim(probability=e) for e in events], players=1)]
    covered = [0] * len(events)
    for seed in range(100):
        results = check([asked(frequency=e, players=1, games=40, seed=seed) for e in events])
        for at, result in enumerate(results):
            covered[at] += covers(result, truths[at])
    assert min(covered) >= 92
    large = check([asked(frequency=event, players=1, games=3000) for event in events])
    assert all(map(covers, large, truths))
