"""Games that an author derives from the shipped ones."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data, verify
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.verify import backend as island_backend
from mermaid_rules.verify.derive.reading import read
from tests.authors.support import write_game
from tests.verify import conformance
from tests.verify.ship import conformance as ship_conformance

PAGE = (Path(__file__).parents[2] / "docs/changing-a-game.md").read_text("utf-8")
GENTLE = re.search(r"# gentle/game.py\n(.*?)```", PAGE, re.S)[1].replace("gentle-island", "NAME")

PICNIC = '''
    from attrs import frozen

    from mermaid_rules import define, island
    from mermaid_rules.island.rules.flood import Land
    from mermaid_rules.island.rules.trek import Walk
    from mermaid_rules.island.scoring import points
    from mermaid_rules.island.state import with_player

    @frozen
    class Eat(define.Action):
        portions: int

    @frozen
    class Fed(define.Event):
        portions: int

    @frozen
    class Picnic(define.Choice):
        """A washed player may eat."""

        def options(self, state):
            return Eat(0), Eat(2)

        def answer(self, state, action, tell):
            tell(Fed, "picnic", self.seat, action.portions)
            bento = state.players[self.seat].bento + action.portions
            return with_player(state, self.seat, bento=bento), ()

    def land(usual, task, state, tell):
        state, tasks = usual(task, state, tell)
        return state, (*tasks, Picnic(task.seat))

    def no_first_row(usual, task, state):
        return tuple([move for move in usual(task, state) if move.place.row != 1])

    def with_tips(usual, player, numbers):
        return usual(player, numbers) | {"score.tips": 2 * player.bento}

    def portions(state, seat) -> int:
        return state.players[seat].bento

    class Game(island.MermaidIsland):
        name = "NAME"
        replaces = {Land.run: land, Walk.options: no_first_row, points: with_tips}
        rules = {"score.tips": "Each bento earns two points more."}
        names = (portions,)
'''

CALM = """
    from attrs import frozen

    from mermaid_rules import define, ship
    from mermaid_rules.ship.rules.moving import anchor
    from mermaid_rules.ship.rules.setup import DealMission

    @frozen
    class Rulings(ship.Rulings):
        anchors: str = define.ruling("Do anchors drag?", {"no": "No.", "yes": "Yes."})

    def slack(usual, state, floor, face):
        return usual(state, floor, face) if state.edition.rulings.anchors == "yes" else floor

    class Game(ship.AbandonShip):
        name = "NAME"
        rulings = Rulings
        replaces = {anchor: slack}
"""

HESITANT = '''
    from attrs import frozen

    from mermaid_rules import define, ship
    from mermaid_rules.ship.rules.moving import use_die

    @frozen
    class Wave(define.Action):
        hands: int

    @frozen
    class Greet(define.Choice):
        """After a move, the player waves."""

        def options(self, state):
            return Wave(1), Wave(2)

        def answer(self, state, action, tell):
            return state, ()

    def use_and_greet(usual, state, die, face, rat, tell):
        state, tasks = usual(state, die, face, rat, tell)
        return state, (Greet(state.turn), *tasks)

    class Game(ship.AbandonShip):
        name = "NAME"
        replaces = {use_die: use_and_greet}
'''
SOURCES = {"gentle": GENTLE, "picnic": PICNIC, "calm": CALM, "hesitant": HESITANT}
ISLAND, SHIP = "mermaid-island", "abandon-ship"


def load(folder, source):
    write_game(folder, source)
    return mr.load_game(folder)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return {key: load(tmp_path_factory.mktemp(key), source) for key, source in SOURCES.items()}


def steered(name, seed, players=3, **terms):
    rng, game = Random(seed), mr.Game(mr.new_game(name, players, **terms))
    while game.state.legal_actions():
        game = game.apply(definition_of(name).steer(game.state, rng))
    return game


def verdict(name, players, rulings=None, house=None, **keys):
    (result,) = verify.check(
        [verify.claim(name, **keys)], players=players, rulings=rulings, house=house, examples=0
    )
    return result.verdict


UNTOUCHED = """
import sys
from random import Random
import mermaid_rules as mr
from mermaid_rules.core.tags import TAGGED

def played(name):
    rng, game = Random(1), mr.Game(mr.new_game(name, 4))
    while actions := game.state.legal_actions():
        game = game.apply(rng.choice(actions))
    return game.events(), game.dumps()

def circuit():
    from mermaid_rules import verify
    from mermaid_rules.island.verify.backend import ENGINE, AllGames
    from mermaid_rules.island.verify.vocabulary import VOCABULARY
    edition = mr.new_game("mermaid-island", 1, house={"rounds": 2}).edition
    games = AllGames(ENGINE, VOCABULARY, 1, edition, tuple(edition.rulings.as_dict()))
    return games.digests.of([games.hit(verify.claim(possible="p.score > 1").target())])

before = played("mermaid-island"), played("abandon-ship"), circuit()
code = {function: function.__code__ for _, function in TAGGED}
for folder in sys.argv[1:]:
    mr.load_game(folder)
assert (played("mermaid-island"), played("abandon-ship"), circuit()) == before
print(*sorted(f.__qualname__ for f in code if f.__code__ is not code[f]))
"""


@pytest.mark.slow
def test_the_shipped_games_are_untouched_and_only_replaced_rules_become_switches(tmp_path):
    for key in ("picnic", "calm"):
        write_game(tmp_path / key, SOURCES[key])
    command = [sys.executable, "-c", UNTOUCHED, tmp_path / "picnic", tmp_path / "calm"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.stdout.split() == ["Land.run", "Walk.options", "anchor", "points"], run.stderr


def test_games_that_replace_one_rule_play_side_by_side_in_threads(games):
    names = [ISLAND, games["gentle"], games["picnic"]] * 2

    def rules_told(name):
        return {event.rule for seed in range(3) for event in steered(name, seed).events()}

    with ThreadPoolExecutor(len(names)) as pool:
        added = [told & {"flood.comfort", "picnic"} for told in pool.map(rules_told, names)]
    assert added == [set(), {"flood.comfort"}, {"picnic"}] * 2


def test_the_rulebook_has_the_new_texts_and_the_shipped_one_has_not(games):
    gentle, island = definition_of(games["gentle"]), definition_of(ISLAND)
    book = gentle.rulebook(gentle.standard().changed(house={"most_lost": 2}))
    assert "at most 2 cards." in book["flood.loss"].says.en
    assert book["flood.comfort"].text.en.endswith("Who is comforted after a wash? Anyone.")
    assert set(book) - set(island.spec.rules) == {"flood.comfort"}
    assert "most_lost" not in island.spec.rules["flood.loss"].says.en


@pytest.mark.parametrize("key", SOURCES)
def test_a_game_keeps_its_invariants_and_can_be_told_stored_and_played_by_the_bot(games, key):
    name, rng = games[key], Random(0)
    definition, game = definition_of(name), steered(name, 1)
    assert mr.Game.loads(game.dumps()) == game
    assert ("moves = " in game.dumps()) == (key in ("picnic", "hesitant"))
    before = game.start
    for action, state, events in list(game.steps())[:120]:
        definition.check_state(state)
        definition.check_step(before, action, state, events)
        assert before.parse_action(str(action)) == action
        assert all(definition.sentence(event).zh for event in events)
        if before.agenda[0].__class__.__name__ in ("Picnic", "Greet", "Walk", "ChooseDie"):
            view = before.view(before.actor)
            assert definition.bot(view, rng) in view.legal_actions()
            assert definition.question(view).zh and definition.label(view, action).zh
            assert all(data.loads(data.dumps(each)) == each for each in (before, view))
        before = state


def test_a_refusal_does_not_explain_by_a_rule_that_was_replaced(games):
    states = steered(games["picnic"], 1).states()[:-1]
    asked = {type(state.agenda[0]).__name__: state for state in states[::-1]}
    for question, text, rule in ("Walk", "move 1-1", "action.trek"), ("Picnic", "eat 1", "picnic"):
        with pytest.raises(mr.IllegalAction, match="is not an option") as refused:
            asked[question].parse_action(text)
        assert refused.value.rule == rule
    with pytest.raises(mr.BadInput):
        asked["Picnic"].parse_action("drink 1")


def test_the_shipped_referee_cannot_pass_over_an_added_question(games):
    plain = steered(ISLAND, 0, house={"hand": {"trek": 0}})
    assert "flood.wash" in {event.rule for event in plain.events()}
    with pytest.raises(mr.BadInput, match="write it as a list of `moves`"):
        mr.Game.loads(plain.dumps().replace(ISLAND, games["picnic"]))


@pytest.mark.parametrize("key", ["gentle", "picnic"])
def test_the_islands_circuit_does_what_the_engine_does(games, key):
    definition, told = definition_of(games[key]), set()
    terms = {"house": {"rounds": 3, "tide_columns": {"normal": 3}}}
    edition = mr.new_game(games[key], 3, **terms).edition
    with island_backend.games(3, edition, tuple(definition.spec.rulings)) as every:
        for seed in range(6):
            rng = Random(seed)
            reading = {r.id: rng.choice(list(r.options)) for r in definition.spec.rulings.values()}
            game = steered(games[key], seed, rulings=reading, **terms)
            run, _ = conformance.follow(every, game)
            conformance.assert_same(every, run, game)
            told |= {e.rule for now in every.unrolling.rounds for e in read(run, now.events)}
    assert told & {"flood.comfort", "picnic"}


@pytest.mark.parametrize("key", ["calm", "hesitant"])
def test_the_ships_circuit_does_what_the_engine_does(games, key):
    definition = definition_of(games[key])
    edition = definition.standard().changed(house=ship_conformance.SMALL)
    follower, seen = ship_conformance.Follower(3, edition), set()
    for seed, option in enumerate(["no", "yes"] if key == "calm" else [None]):
        terms = {"house": ship_conformance.SMALL, "rulings": option and {"anchors": option}}
        seen |= follower.follow(steered(games[key], seed, **terms))
    assert "face.anchor" in seen


def test_an_added_ruling_changes_a_proof_about_the_island(games):
    question = {"house": {"rounds": 4}, "never": "p.washed and p.bento == 0"}
    assert verdict(games["gentle"], 1, **question) == "proved"
    assert verdict(games["gentle"], 1, {"comfort": "empty_boat"}, **question) == "refuted"
    assert verdict(ISLAND, 1, **question) == "refuted"


def test_claims_have_the_added_rules_and_names(games):
    keys = {"house": {"rounds": 2}, "possible": 'fired("picnic", p) and p.portions == 2'}
    assert verdict(games["picnic"], 1, **keys) == "proved"


@pytest.mark.slow
def test_a_replaced_rule_changes_a_proof_by_induction(games):
    question = {"house": ship_conformance.SMALL, "never": "to_floor < from_floor"}
    assert verdict(games["calm"], 3, **question) == "proved"
    assert verdict(games["calm"], 3, {"anchors": "yes"}, **question) == "refuted"
    assert verdict(SHIP, 3, **question) == "refuted"


@pytest.mark.parametrize("keys", [{"probability": "flooded > 2"}, {"holds": "round_limit == 6"}])
def test_what_assumes_the_books_rules_is_refused(games, keys):
    assert verify.claim(ISLAND, **keys)
    with pytest.raises(mr.BadInput):
        verify.claim(games["gentle"], **keys)


ROOMY = """
    from mermaid_rules import island
    from mermaid_rules.island import invariants
    from mermaid_rules.island.rules.cargo import has_room

    def always(usual, state, seat, tell):
        return True

    class Game(island.MermaidIsland):
        name = "NAME"
        replaces = {has_room: always}
"""


def test_an_invariant_can_be_waived(tmp_path):
    waiver = "        waives = (invariants.loads_fit,)\n"
    strict, lax = load(tmp_path / "strict", ROOMY), load(tmp_path / "lax", ROOMY + waiver)
    for state in steered(lax, 0, house={"carry_limit": 0}).states():
        definition_of(lax).check_state(state)
    with pytest.raises(mr.BrokenInvariant, match="loads_fit"):
        for state in steered(strict, 0, house={"carry_limit": 0}).states():
            definition_of(strict).check_state(state)


MISTAKE = """from mermaid_rules import define, island, ship
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.rules import cargo, flood, setup, trek
from mermaid_rules.ship.rules import moving

def new(usual, *args):
    return usual(*args)

def short(usual, state):
    return 0

class Game(island.MermaidIsland):
    name = "NAME"
"""


@pytest.mark.parametrize(
    ("setting", "line", "words"),
    [
        ("replaces = {trek.walks: new}", 6, "walks cannot be replaced: its results are cached"),
        ("replaces = {Edition.hand: new}", 6, "hand cannot be replaced: its results are cached"),
        ("replaces = {trek.adjacent: new}", 6, "takes no `state` or `numbers`"),
        ("replaces = {setup.cast: new}", 6, "before the game starts"),
        ("replaces = {cargo.discard: new}", 6, "not a function that is tagged"),
        ("replaces = {moving.anchor: new}", 6, "not a function that is tagged"),
        ("replaces = {'flood.loss': new}", 6, "not a function that is tagged"),
        ("replaces = {flood.wash_loss: short}", 9, "takes (usual, state, seat, tell)"),
        ("replaces = {flood.wash_loss: 0}", 14, "must be a plain function"),
        ("replaces = [new]", 14, "must be a dict"),
        ("players = 2", 14, "cannot set `players`"),
        ("closing = (define.Played,)", 14, "cannot set `closing`"),
        ("rulings = ship.Rulings", 14, "must derive from mermaid_rules.island.Rulings"),
        ("waives = ('loads_fit',)", 14, "mermaid_rules.island.invariants"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, setting, line, words):
    with pytest.raises(mr.BadInput) as refused:
        load(tmp_path, f"{MISTAKE}    {setting}\n")
    assert f"game.py:{line}: " in str(refused.value) and words in str(refused.value)


@pytest.mark.parametrize("name", ["resolution", "adjustments", "rounds"])
def test_a_number_may_take_the_place_of_a_whole_number_only(tmp_path, name):
    source = GENTLE.replace("most_lost", name)
    if name == "rounds":
        assert mr.new_game(load(tmp_path, source), 3).edition.rounds == 1
    else:
        with pytest.raises(mr.BadInput, match=rf"game\.py:\d+: '{name}' is already the name"):
            load(tmp_path, source)
