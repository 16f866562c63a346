"""`[house] tie_break`: who wins, and that all who know it agree."""

import pickle
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data, verify
from mermaid_rules.adapters.encoding import encoding_of
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.core.ties import TieBreak, tie_break_warnings, tie_break_words

ISLAND, SHIP = "mermaid-island", "abandon-ship"
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SHORT_SHIP = {
    "deck_floor": 14,
    "cheese_floors": [11, 12, 13],
    "cheese": [0, 1, 1],
    "places": [1, 1],
}
CASES = {
    ISLAND: (
        {"rounds": 2, "tie_break": ["p.column == 0", "p.hand - p.carried"]},
        lambda end, seat: (
            (p := end.players[seat]).place.column == 0,
            len(p.hand) - len(p.carry),
        ),
    ),
    SHIP: (
        SHORT_SHIP | {"tie_break": ["-p.cheese", "p.red"]},
        lambda end, seat: (-len(end.cheese[seat]), "red" in end.missions[seat]),
    ),
}
"""House rules under which ties are common, and the same tie-break in Python."""


@cache
def games(name):
    played = []
    for rng in map(Random, range(40)):
        game = mr.Game(mr.new_game(name, 3, house=CASES[name][0]))
        while options := game.state.legal_actions():
            game = game.apply(rng.choice(options))
        played.append(game)
    return played


def last_events(game):
    *_, (_, _, events) = game.steps()
    return events


def broken(name):
    """A game in which the tie-break put somebody out."""
    return next(
        game
        for game in games(name)
        if len((end := game.state).winners()) < end.scores().count(max(end.scores()))
    )


@pytest.mark.parametrize("name", CASES)
def test_the_entries_decide_in_order_and_a_tie_that_is_left_is_shared(name):
    kinds = set()
    for game in games(name):
        end, events = game.state, last_events(game)
        ranks = [(score, *CASES[name][1](end, seat)) for seat, score in enumerate(end.scores())]
        best = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
        assert end.winners() == best
        assert tuple(e.seat for e in events if type(e).__name__ == "Won") == best
        kinds.add((sum(isinstance(e, TieBreak) for e in events), len(best) > 1))
    assert kinds == {(0, False), (1, False), (2, False), (2, True)}


@pytest.mark.parametrize("name", CASES)
def test_files_carry_it(name):
    game = broken(name)
    assert mr.Game.loads(game.dumps()).state == game.state
    assert pickle.loads(pickle.dumps(game.state)).winners() == game.state.winners()
    assert data.loads(data.dumps(game.state), mr.State).winners() == game.state.winners()
    for event in last_events(game):
        assert data.loads(data.dumps(event, game=name), mr.Event) == event


@pytest.mark.parametrize("name", CASES)
def test_the_winners_are_paid_most(name):
    encoding = encoding_of(name)(games(name)[0].start, 500)
    least, most = encoding.payoff_range
    for game in games(name):
        paid = encoding.payoffs(game.state)
        assert tuple(s for s, it in enumerate(paid) if it == max(paid)) == game.state.winners()
        assert tuple(map(int, paid)) == game.state.scores()
        assert least <= min(paid) <= max(paid) <= most


def test_the_picture_names_the_winners_alone():
    end = broken(ISLAND).state
    who = ", ".join("ABC"[seat] for seat in end.winners())
    for position in (end, end.view(0)):
        assert f": {who} win" in str(position).partition("\n")[0]


def test_the_story_says_by_what():
    island = definition_of(ISLAND)
    assert island.sentence(TieBreak("end.winner", None, "3 - p.hand", (1, None, -1))) == Text(
        "A and C are tied, and the tie-break is fewest cards in hand (A 2, C 4): "
        "A comes out ahead.",
        "A、C 打平，看谁手牌最少（A 2、C 4）：A 胜出。",
    )
    told = island.sentence(TieBreak("end.winner", None, "p.blocked", (1, 1, 0)))
    assert told.en.endswith("is sharing a cell with a monster: A and B are still tied.")


@pytest.mark.parametrize(
    ("game", "entry", "en", "zh"),
    [
        (ISLAND, "p.certificates", "most certificates", "讨伐证最多"),
        (ISLAND, "－p.hand  # few", "fewest cards in hand", "手牌最少"),
        (ISLAND, "p.bento + p.certificates", "most bentos plus certificates", "便当加讨伐证最多"),
        (ISLAND, "-p.hand + p.bento", "most bentos minus cards in hand", "便当减手牌最多"),
        (ISLAND, "-p.seat", "the earliest seat", "座位最靠前"),
        (ISLAND, "-p.column", "the pawn nearest the dock", "棋子离码头最近"),
        (ISLAND, "p.column == 0", "being at the dock", "回到了码头"),
        (ISLAND, "p.bento > 1", "having 2 or more bentos", "便当不少于 2"),
        (ISLAND, "p.bento <= 1", "having fewer than 2 bentos", "便当少于 2"),
        (ISLAND, "p.character != 'momonga'", "not being Momonga", "不是鼯鼠"),
        (ISLAND, "p.row == 2", "highest value of p.row == 2", "玩家.行 == 2 的值最大"),
        (SHIP, "not p.red", "a mission that does not name the red rat", "任务里没有红鼠"),
    ],
)
def test_an_entry_in_words(game, entry, en, zh):
    numbers = mr.new_game(game, 3, house={"tie_break": entry}).edition.numbers
    assert tie_break_words(numbers) == (Text(en, zh),)


def test_a_field_is_warned_of_if_no_game_ends_with_any():
    counted = [f"p.{key}" for key in ("carried", "carried_points", "hand", "banked", "column")]
    numbers = mr.new_game(ISLAND, 3, house={"tie_break": counted}).edition.numbers
    assert [warning.en.split()[2] for warning in tie_break_warnings(numbers)] == counted[:2]
    assert any(p.carry for game in games(ISLAND) for s in game.states() for p in s.players)
    assert not any(p.carry for game in games(ISLAND) for p in game.state.players)


def test_every_field_that_can_break_a_tie_has_words():
    for game in CASES:
        for key, name in definition_of(game).claim_vocabulary.fields.items():
            is_history = name.needs or name.start is not None
            assert name.measure or is_history or name.type.words or key == "wins", key


@pytest.mark.parametrize(
    ("game", "entry", "cause"),
    [
        (ISLAND, "p.carry", "did you mean 'p.carried'"),
        (ISLAND, "p.wins", "depends on who wins"),
        (ISLAND, "p.reached", "p.reached needs the game's history"),
        (ISLAND, "count(p.blocked)", "needs the game's history"),
        (ISLAND, "fired('end.winner', p)", "needs the game's history"),
        (SHIP, "p.cheese + turn", "turn needs the game's history"),
        (ISLAND, "p.character", "expected number, found character"),
        (ISLAND, "max(p.hand for p in players)", "the same for every player"),
        (ISLAND, "__import__('os').getpid()", "not part of the claim language"),
        (ISLAND, 3, "expected text"),
    ],
)
def test_a_wrong_entry_is_refused_as_the_file_is_read(tmp_path, game, entry, cause):
    path = tmp_path / "house.toml"
    written = f'"{entry}"' if isinstance(entry, str) else entry
    path.write_text(f'format = 1\ngame = "{game}"\n[house]\ntie_break = ["p.seat", {written}]\n')
    with pytest.raises(mr.BadInput, match=f"house.toml: house, tie_break 2: .*{cause}"):
        mr.new_game(game, 3, house=path)


def test_a_game_with_no_tie_break_does_not_load_the_claim_language():
    program = """
import sys, mermaid_rules as mr
for house in ({}, {"tie_break": ["p.seat"]}):
    state = mr.new_game("mermaid-island", 3, house={"rounds": 1} | house)
    while state.legal_actions():
        state = state.apply(state.legal_actions()[0])
    loaded = [m for m in ("language", "verify") if f"mermaid_rules.{m}" in sys.modules]
    print(state.winners(), loaded)
"""
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert run.stdout == "(0, 1, 2) []\n(2,) ['language']\n"


def decide(game, house, players=3, method=None, **keys):
    (result,) = verify.check(
        verify.claim(game, **keys), players=players, house=house, method=method, examples=0
    )
    return result


SHARED = "sum(q.wins for q in players) > 1"


@pytest.mark.parametrize("method", ["search", "unrolling"])
def test_an_authors_game_takes_it(method):
    name = mr.load_game(EXAMPLES / "goofspiel")
    assert decide(name, {"cards": 2}, 2, method, never=SHARED).verdict == "refuted"
    house = {"cards": 2, "tie_break": ["p.seat"]}
    assert decide(name, house, 2, method, never=SHARED).verdict == "proved"
    found = decide(name, house, 2, method, possible="p.wins and p.score == 0")
    end = mr.Game.loads(found.witness).state
    assert (end.scores(), end.winners()) == ((0, 0), (1,))
    assert "the latest seat" in str(end)


def pig_with(folder, name, old, new):
    text = (EXAMPLES / "pig" / "game.py").read_text(encoding="utf-8")
    assert old in text
    text = text.replace(old, new, 1).replace('name = "pig"', f'name = "{name}"')
    (folder / "game.py").write_text(text, encoding="utf-8")
    return mr.load_game(folder)


@pytest.mark.parametrize("key", ["tie_break", "names", "told"])
def test_an_authors_own_number_of_such_a_name_stays_theirs(tmp_path, key):
    own = f"    {key}: int = define.number(1, 0, 5)\n    goal:"
    name = pig_with(tmp_path, f"pig-own-{key.replace('_', '-')}", "    goal:", own)
    state = mr.new_game(name, 2, house={key: 3, "goal": 2})
    rng = Random(0)
    while options := state.legal_actions():
        state = state.apply(rng.choice(options))
    assert getattr(state.edition.numbers, key) == 3 and state.winners()


def test_so_does_a_ruling(tmp_path):
    own = '    tie_break: str = define.ruling("Who?", {"all": "All.", "last": "The last."})\n'
    name = pig_with(
        tmp_path, "pig-ruled", "\n\n\n@frozen\nclass Numbers", f"\n{own}@frozen\nclass Numbers"
    )
    edition = mr.new_game(name, 2, rulings={"tie_break": "last"}).edition
    assert "tie_break" not in edition.numbers.as_table() and not tie_break_words(edition.numbers)


def test_a_game_that_picks_its_own_winners_refuses_it(tmp_path):
    own = "    def winners(self):\n        return super().winners()[:1]\n\n    def scores("
    name = pig_with(tmp_path, "pig-picks", "    def scores(", own)
    with pytest.raises(mr.BadInput, match="picks its winners in its own `winners`"):
        mr.new_game(name, 2, house={"tie_break": ["p.seat"]})


@pytest.mark.slow
@pytest.mark.parametrize(("name", "house"), [(ISLAND, {"rounds": 1}), (SHIP, SHORT_SHIP)])
def test_nobody_shares_a_win_once_the_seat_decides(name, house):
    shared = decide(name, house | {"tie_break": ["p.score"]}, never=SHARED)
    assert len(mr.Game.loads(shared.witness).state.winners()) > 1
    assert decide(name, house | {"tie_break": ["p.seat"]}, never=SHARED).verdict == "proved"


@pytest.mark.slow
def test_the_circuit_has_the_engines_winners():
    from mermaid_rules.island.verify.backend import games as derived
    from mermaid_rules.language.parser import parse
    from mermaid_rules.language.vocabulary import TRUTH

    vocabulary = definition_of(ISLAND).claim_vocabulary
    with derived(3, games(ISLAND)[0].start.edition) as every:
        for text in ("p.wins", "fired('end.winner', p)"):
            term = parse(text, vocabulary, TRUTH)
            wins = [every.values(term, (("p", seat),))[-1] for seat in range(3)]
            for game in games(ISLAND):
                run = every.run_of(game)
                assert tuple(s for s in range(3) if run.holds(wins[s])) == game.state.winners()


@pytest.mark.slow
def test_best_play_keeps_what_the_tie_break_reads(tmp_path, monkeypatch):
    """In a last round, the island's shortcuts would forget the board and the pawns' places."""
    from mermaid_rules.island.verify.backend import IslandBackend
    from mermaid_rules.verify.best_play.shortcuts import Reads

    house = {"players": 2, "rounds": 1, "bento_points": 0, "tie_break": ["p.underfoot", "p.seat"]}
    game = mr.Game(mr.new_game(ISLAND, 2, house=house))
    while not str(first := game.state.legal_actions()[0]).startswith("tide"):
        game = game.apply(first)
    game.save(path := tmp_path / "start.toml")
    keys = {"best_chance": "p.wins", "seat": "A", "others": "random", "from": str(path)}
    quick = decide(ISLAND, house, 2, **keys).value
    monkeypatch.setattr(Reads, "with_tie_break", lambda reads, scope: reads)
    assert decide(ISLAND, house, 2, **keys).value != quick
    monkeypatch.setattr(IslandBackend, "shortcuts", lambda *args: None)
    assert 0 < Fraction(quick) == Fraction(decide(ISLAND, house, 2, **keys).value) < 1


@pytest.mark.slow
def test_two_readings_part_where_only_the_winners_differ():
    """After one round nothing but the tie-break shows where a rest card has gone."""
    from mermaid_rules.workbench.readings.accounts import differences, fork
    from mermaid_rules.workbench.readings.divergence import divergence

    house = {"players": 2, "rounds": 1, "bento_points": 0, "tie_break": ["p.fatigue"]}
    edition = mr.new_game(ISLAND, 2, house=house).edition
    compared = tuple(edition.changed({"rest_card": option}) for option in ("spent", "fatigued"))
    found = divergence(compared, 2)
    assert (found.status, found.rounds) == ("parts", 1)
    assert [key for _, key, _, _ in differences(fork(found.record, compared))] == ["winners"]
