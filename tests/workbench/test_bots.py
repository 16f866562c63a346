"""A bot's work for one move has a limit, and its moves depend on its view and its seed alone."""

import subprocess
import sys
from itertools import combinations
from random import Random

import pytest
from attrs import fields

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Choice
from mermaid_rules.island import bot, planner
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.ship import bot as ship_bot
from mermaid_rules.ship.pieces import DICE, RATS
from mermaid_rules.verify.policies.playout import play
from tests.island.test_play import CROWDED
from tests.policies import Picking
from tests.questions import kind_of_question, kinds_of_question

ISLAND, SHIP = "mermaid-island", "abandon-ship"
COLUMNS = list(range(1, 8))

LARGE = {
    "rounds": 24,
    "tides": {"calm": 13},
    "columns": 7,
    "rows": 4,
    "treasure": [{"columns": COLUMNS, "cards": [*range(1, 21), *range(1, 9)]}],
    "trek_steps": 12,
    "carry_limit": 12,
    "hand": dict.fromkeys(SPEC.ids("card"), 8),
}
LARGEST = LARGE | {
    "players": [1, 2, 3, 4, 5, 6],
    "tide_columns": dict(zip(SPEC.ids("tide"), [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 1], strict=True)),
    "treasure": [{"columns": [c], "cards": [c, c + 4, c + 8, c + 13]} for c in COLUMNS],
    "reserve": [*range(1, 21)] * 2,
    "refill": {"shell": 4, "fish": 4},
    "monsters": dict.fromkeys(SPEC.ids("monster"), 12),
    "ferocity": dict(zip(SPEC.ids("monster"), [17, 18, 19, 20], strict=True)),
    "monster_columns": dict.fromkeys(["4", "6"], COLUMNS * 2),
    "certificates": dict.fromkeys(["3", "4", "6"], 99),
    "certificate_tiers": {str(count): 30 for count in range(1, 13)},
    "dawn_value": 21,
    "usagi_points": 3,
    **dict.fromkeys(["prank_fest_cards", "prank_fest_rounds"], 4),
    **dict.fromkeys(["shared_cards", "moonlit_carry", "armor_tide_roll", "armor_roll"], 6),
    **dict.fromkeys(["chiikawa_cards", "hachiware_keeps", "momonga_carry", "momonga_loss"], 6),
    **dict.fromkeys(["die", "certificate_points", "bento_points"], 20),
    **dict.fromkeys(["boat_size", "small_boat_size"], 40),
}
LEAST = {name: 0 for name, value in LARGEST.items() if isinstance(value, int)} | {
    **dict.fromkeys(["columns", "rows", "trek_steps", "dawn_value", "die"], 1),
    "rounds": 12,
    "hand": dict.fromkeys(SPEC.ids("card"), 0) | {"trek": 1, "prank": 1},
    "treasure": [{"columns": [1], "cards": [1]}],
    "monsters": dict.fromkeys(SPEC.ids("monster"), 0),
    "monster_columns": {"4": [], "6": []},
    "reserve": [],
}


def turns(start, rng):
    """The view of each player who has a choice, in a game steered toward the rare ones."""
    state, rules = start, definition_of(start.game)
    while options := state.legal_actions():
        if isinstance(state.actor, int) and len(options) > 1:
            yield state.view(state.actor)
        state = state.apply(rules.steer(state, rng))


@pytest.fixture
def choose_within_limit(monkeypatch):
    """The island's bot with empty tables. It fails as soon as it has tried too many cards."""
    allowed, try_card = 0, planner.Planner.play

    def counted(*arguments):
        nonlocal allowed
        allowed -= 1
        assert allowed >= 0, "the bot has gone over its limit"
        return try_card(*arguments)

    def choose(view):
        nonlocal allowed
        # Each round is weighed once. All but the last are also searched for the next round's
        # positions, from the dock and from the pawn's place. This round takes a few trials too.
        allowed = sum(planner.MOST_TRIALS) + 2 * sum(planner.MOST_TRIALS[:-1]) + 100
        planner._shared.cache_clear()
        return bot.choose(view, Random(0))

    monkeypatch.setattr(planner.Planner, "play", counted)
    yield choose
    planner._shared.cache_clear()


def test_the_largest_house_sets_every_number():
    others = {"resolution", "tie_break", "new_tides", "new_characters", "new_monsters"}
    assert set(LARGEST) == {field.name for field in fields(Numbers)} - others


@pytest.mark.parametrize("house", [LARGE, LARGEST], ids=["large", "largest"])
def test_a_move_under_large_numbers_keeps_to_the_limit(choose_within_limit, house):
    view = next(turns(mr.new_game(ISLAND, 3, house=house), Random(0)))
    assert choose_within_limit(view) in view.legal_actions()


def test_every_kind_of_choice_keeps_to_the_limit(choose_within_limit, monkeypatch):
    monkeypatch.setattr(planner, "MOST_TRIALS", (300, 300, 300, 600, 900))  # To be quick.
    rng, asked = Random(0), set()
    houses = [definition_of(ISLAND).random_house(rng) for _ in range(60)]
    for house in [LARGEST, LEAST, *houses, *[CROWDED] * 20]:
        start = mr.new_game(ISLAND, max(house.get("players", [6])), house=house)
        for view in turns(start, rng):
            if house in (LARGEST, LEAST) or kind_of_question(view) not in asked:
                assert choose_within_limit(view) in view.legal_actions()
                asked.add(kind_of_question(view))
    assert asked == kinds_of_question(ISLAND, Choice)


def test_a_plan_that_fits_from_the_dock_is_cut_short_where_it_does_not(monkeypatch):
    monkeypatch.setattr(planner, "MOST_TRIALS", (1000,) * 5)
    edition = mr.new_game(ISLAND, 1, house=LARGE | {"hand": LEAST["hand"] | {"prank": 0}}).edition
    plan, now = planner.Planner(edition, "otter", True, ()), planner.Outlook(5, 7, 0, False, 0)

    def horizon(hand):
        return plan.horizon(lambda scout: scout.water(planner.Pawn(hand, ()), now), 5)

    assert horizon(edition.hand) == 5 > horizon(SPEC.ids("card"))


def test_a_plan_cut_short_is_the_same_whatever_the_tables_hold(choose_within_limit, monkeypatch):
    monkeypatch.setattr(planner, "MOST_TRIALS", (600, 600, 600, 600, 600))
    views = list(turns(mr.new_game(ISLAND, 3, house={"carry_limit": 5}), Random(1)))
    cold = list(map(choose_within_limit, views))
    monkeypatch.undo()
    monkeypatch.setattr(planner, "MOST_TRIALS", (600, 600, 600, 600, 600))
    for _ in range(2):
        assert [bot.choose(view, Random(0)) for view in views] == cold


@pytest.mark.slow
def test_the_book_s_widest_plans_would_pass_the_count_that_they_skip():
    rulings = {"rest_card": "returns", "solo_length": "until_flood"}
    start = mr.new_game(ISLAND, ["momonga"], rulings=rulings, variants=["prank_fest"])
    plan, rng = planner.Planner(start.edition, "momonga", True, (3, 4, 5, 5)), Random(0)
    plan._by_the_book = False
    for view in (view for _ in range(3) for view in turns(start, rng)):

        def weigh(scout, view=view):
            return list(map(bot._Judge(view, scout, 1).worth, view.legal_actions()))

        assert plan.horizon(weigh, 5) == 5


def test_a_bot_whose_plans_are_cut_short_still_brings_treasure_home():
    start = mr.new_game(ISLAND, ["otter"], house=LARGE | {"rounds": 7, "bento_points": 0})
    assert play(start, [Picking(bot.choose)], Random(0), 999).players[0].boat


def test_the_bot_gives_up_its_worst_card_in_a_wash_after_the_last_round():
    rng, house = Random(0), {"tide_columns": dict.fromkeys(SPEC.ids("tide"), 0)}
    start = mr.new_game(ISLAND, 3, rulings={"endgame_carry": "half"}, house=house)
    view = next(view for _ in range(500) for view in turns(start, rng) if view.tide is None)
    worst = min(card.points for card in view.players[view.seat].carry)
    assert bot.choose(view, rng).card.points == worst


def test_the_ship_s_bot_tries_each_option_once(monkeypatch):
    house = {
        "deck_floor": 60,
        "dice": {die: [f"({n})" for n in range(1, 13)] for die in DICE},
        "missions": [list(mission) for mission in combinations(RATS, 3)],
    }
    views = list(turns(mr.new_game(SHIP, 7, house=house), Random(0)))
    assert max(len(view.legal_actions()) for view in views) == len(DICE) * len(RATS)
    tried, apply = [], mr.ship.State.apply
    monkeypatch.setattr(mr.ship.State, "apply", lambda s, a: tried.append(a) or apply(s, a))
    for view in views:
        ship_bot.choose(view, Random(0))
    assert tried == [action for view in views for action in view.legal_actions()]


GAMES_ON_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import mermaid_rules as mr
from mermaid_rules.verify.policies.playout import play
from mermaid_rules.verify.policies.policy import Bot
from types import SimpleNamespace

TERMS = [
    ("mermaid-island", {}),
    ("mermaid-island", {"rounds": 4, "trek_steps": 3}),
    ("abandon-ship", {}),
]

def played(seed):
    game, house = TERMS[seed // 8]  # Threads that play one edition meet in the same tables.
    bot, moves = Bot(game).choose, []

    def noted(view, rng, memory):
        moves.append(bot(view, rng))
        return moves[-1]

    seats = [SimpleNamespace(choose=noted, recalls=False)] * 3
    end = play(mr.new_game(game, 3, house=house), seats, Random(seed), 999)
    return end.is_over, end.scores(), *map(str, moves)

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(int(sys.argv[1])) as threads:
    print(*threads.map(played, range(24)), sep="\\n")
"""


@pytest.mark.slow
def test_games_from_four_threads_are_those_from_one():
    def played(threads):  # In a new process, so that the threads race to fill every cache.
        command = [sys.executable, "-c", GAMES_ON_THREADS, str(threads)]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    alone = played(1)
    assert alone.count("(True, ") == 24
    assert played(4) == alone
