"""An author's game as JSON, and its conformance vectors."""

import copy
import json
import re
from random import Random

import jsonschema
import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.define import Played
from tests.authors.support import GOOFSPIEL, PIG, write_game
from tests.data.test_refusals import changed, mutate

HOLDER = """
from enum import Enum, IntEnum
from typing import Literal, NamedTuple, NewType, Optional, Union
from attrs import evolve, field, frozen, validators
from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Event, Task

class Suit(Enum):
    RED = 1
    BLACK = (2, 3)

class Rank(IntEnum):
    LOW = 0

class Spot(NamedTuple):
    x: int
    suit: Suit

@frozen
class Seat:
    type: str
    _size: int = field(validator=validators.ge(0))

@frozen
class Tree:
    children: tuple["Tree", ...] = ()

@frozen
class 棋子: ...

@frozen
class King(棋子):
    crowned: bool

Coins = NewType("Coins", int)
Nest = Union[int, tuple["Nest", ...]]

@frozen
class Go(Action):
    type: int

@frozen
class Ask(Choice):
    under = "ask"

    def options(self, state):
        return (Go(-1), Go(1))

    def answer(self, state, action, tell):
        return evolve(state, score=state.score + action.type), (Ask(0),)

@frozen(slots=False)
class Table(define.State):
    score: int
    thing: HINT

    def scores(self):
        return (self.score,)

class Holder(define.Definition):
    name = "NAME"
    players = 1

    def setup(self, players, edition):
        return Table(edition, -3, VALUE), (Ask(0),)
"""
EVERYTHING = {
    "int": ("-2**70", -(2**70)),
    "bool": ("True", True),
    "str": ("'海'", "海"),
    "None": ("None", None),
    "Coins": ("Coins(3)", 3),
    "Literal['a', 1, True, None]": ("True", True),
    "Literal[Suit.RED]": ("Suit.RED", "RED"),
    "Suit": ("Suit.BLACK", "BLACK"),
    "Optional[Rank]": ("Rank.LOW", "LOW"),
    "tuple[int | bool | str | None, ...]": ("(1, True, '1', None)", [1, True, "1", None]),
    "tuple[str | Suit, ...]": ("('RED', Suit.RED)", ["RED", {"type": "suit", "value": "RED"}]),
    "tuple[int, str, tuple[()]]": ("(1, 'a', ())", [1, "a", []]),
    "frozenset[int]": ("frozenset([10, -1, 9])", [-1, 9, 10]),
    "tuple[tuple[int, ...] | frozenset[int], ...]": (
        "((1,), frozenset([1]))",
        [[1], {"type": "frozenset", "value": [1]}],
    ),
    "frozenset[Spot]": ("frozenset([Spot(1, Suit.RED)])", [{"x": 1, "suit": "RED"}]),
    "Seat": ("Seat('high', 2)", {"type_": "high", "_size": 2}),
    "Tree": ("Tree((Tree(),))", {"children": [{"children": []}]}),
    "Tree | Spot": ("Tree()", {"type": "tree", "children": []}),
    "tuple[棋子, ...]": (
        "(棋子(), King(True))",
        [{"type": "棋子"}, {"type": "king", "crowned": True}],
    ),
    "Nest": ("(1, ())", {"type": "tuple", "value": [1, {"type": "tuple", "value": []}]}),
    "Action | None": ("Go(1)", {"type": "go", "type_": 1}),
    "Go": ("Go(1)", {"type_": 1}),
    "tuple[Task, ...]": ("(Ask(0),)", [{"type": "ask", "seat": 0}]),
    "tuple[int, ...]": ("(0,) * 1200", [0] * 1200),
}


def holder(folder, hint, value, head=""):
    """A game without end, whose state has a `thing`."""
    source = HOLDER.replace("HINT", hint).replace("VALUE", value)
    write_game(folder, head + source)
    return mr.load_game(folder)


def played(game, players, steps, **terms):
    """Each step of a random game: the action, the state that it led to, and its events."""
    state, rng = mr.new_game(game, players, **terms), Random(0)
    while state.legal_actions() and (steps := steps - 1) >= 0:
        state, events = state.step(action := rng.choice(state.legal_actions()))
        yield action, state, events


@pytest.fixture(scope="module")
def bidding():
    """Goofspiel, when A and B have bid and C has not."""
    return list(played(mr.load_game(GOOFSPIEL), 3, 3, house={"cards": 3}))[-1][1]


@pytest.mark.parametrize("head", ["", "from __future__ import annotations"])
def test_every_kind_of_annotation_has_a_form(tmp_path, head):
    values = f"({', '.join(value for value, _ in EVERYTHING.values())})"
    game = holder(tmp_path, f"tuple[{', '.join(EVERYTHING)}]", values, head)
    state = mr.new_game(game, 1)
    document = data.to_data(state)
    for hint, written in zip(EVERYTHING, document["state"]["thing"], strict=True):
        assert json.dumps(written) == json.dumps(EVERYTHING[hint][1]), hint
    assert repr(data.loads(data.dumps(state)).thing[:12]) == repr(state.thing[:12])
    assert data.loads(data.dumps(state)) == state
    jsonschema.Draft202012Validator.check_schema(data.schema(game))
    validator = jsonschema.Draft202012Validator(data.schema(game))
    validator.validate(document)
    for index, hint in enumerate(EVERYTHING):
        wrong = changed(state, ("state", "thing", index), [[[0.5]]])
        assert not validator.is_valid(wrong), hint
        with pytest.raises(mr.BadInput, match=rf"^state\.thing\[{index}\]"):
            data.from_data(wrong)


@pytest.mark.parametrize(
    ("hint", "value", "message"),
    [
        ("tuple[float, ...]", "()", "Table.thing: float has no JSON form"),
        ("tuple", "()", "Table.thing: tuple has no JSON form"),
        ("dict[str, int] | None", "None", "Table.thing: dict[str, int] has no JSON form"),
        ("'Missing'", "0", "Table.thing: its annotation cannot be read (name 'Missing'"),
        ("tuple[int, ...]", "('a',)", "is ('a',), which its annotation, tuple[int, ...], does not"),
        ("Suit", "1", "Table.thing is 1, which its annotation, Suit, does not allow"),
    ],
)
def test_a_field_that_cannot_be_written_is_named(tmp_path, hint, value, message):
    state = mr.new_game(holder(tmp_path, hint, value), 1)
    line = HOLDER.splitlines().index("    thing: HINT") + 1
    for _ in range(2):
        with pytest.raises(mr.BadInput, match=rf"game\.py:{line}: .*{re.escape(message)}"):
            data.dumps(state)
    assert data.to_data(mr.new_game("abandon-ship", 3).legal_actions()[0])["game"] == "abandon-ship"


def test_an_error_in_the_authors_code_is_bad_input(tmp_path):
    state = mr.new_game(holder(tmp_path, "tuple[Seat, Tree]", "(Seat('', 1), Tree())"), 1)
    with pytest.raises(mr.BadInput, match=r"^state: the game's code cannot take it: .*>= 0"):
        data.from_data(changed(state, ("state", "thing", 0, "_size"), -1))
    deep = {"children": []}
    for _ in range(2000):
        deep = {"children": [deep]}
    with pytest.raises(mr.BadInput, match="nested too deeply"):
        data.from_data(changed(state, ("state", "thing", 1), deep))


@pytest.mark.parametrize(("folder", "house"), [(PIG, {"goal": 4}), (GOOFSPIEL, {"cards": 2})])
def test_the_examples_fit_their_schemas(folder, house):
    game = mr.load_game(folder)
    validator = jsonschema.Draft202012Validator(data.schema(game))
    for action, state, events in played(game, 2, 40, house=house):
        for value in (action, state, state.view(1), *(event.redacted(1) for event in events)):
            validator.validate(document := data.to_data(value, game))
            assert data.from_data(document, type(value)) == value
    assert state.is_over


def test_a_view_has_null_for_each_secret(bidding):
    assert data.to_data(bidding.view(1))["view"]["table"]["bids"] == [None, bidding.bids[1]]
    before = list(played(bidding.game, 3, 1, house={"cards": 3}))[-1][1]
    assert len({data.dumps(before.apply(bid).view(1)) for bid in before.legal_actions()}) == 1


@pytest.mark.parametrize(
    ("path", "new", "message"),
    [
        (("state", "won"), [0], "state: the game is for 2, 3, 4 players, not 1"),
        (("state", "won"), [9, 9, 9], "breaks the invariant no_points_are_made_up"),
        (("state", "agenda", 0, "seat"), 3, "state.agenda[0].seat: nobody sits"),
        (("state", "agenda", 0), {"type": "showdown"}, "the first task must be a question"),
        (("state", "hands", 2), [], "it has no legal action"),
        (("state", "hands"), [[1]], "game.py:"),
        (("state", "bids"), [None], "state.bids[0]: expected a whole number, found null"),
        (("state", "bids"), [1] * 4, "state.bids[3]: nobody sits"),
        (("state", "edition", "house", "cards"), 99, "house.cards: expected a whole number from 1"),
        (("view", "table", "bids"), [1, 1], "view.table: shows what this seat cannot see"),
        (("view", "seat"), 3, "view.seat: nobody sits"),
        (("view", "actions"), [{"type": "bid", "card": 1}], "view.actions: does not fit"),
        (("game",), str(GOOFSPIEL), "must be loaded first"),
    ],
)
def test_loading_checks_what_it_can(bidding, path, new, message):
    with pytest.raises(mr.BadInput, match=re.escape(message)):
        data.from_data(changed(bidding.view(1) if path[0] == "view" else bidding, path, new))


@pytest.mark.parametrize("folder", [PIG, GOOFSPIEL])
def test_a_mutated_document_loads_or_is_bad_input(folder):
    rng, outcomes = Random(0), set()
    states = [state for _, state, _ in played(mr.load_game(folder), 3, 60)]
    for _ in range(300):
        kind = rng.choice(["state", "view"])
        ours, other = (
            data.to_data(s if kind == "state" else s.view(0)) for s in rng.sample(states, 2)
        )
        body, other = (each[kind].get("table", each[kind]) for each in (ours, other))
        mutate(body, other, rng)
        try:
            value = data.from_data(copy.deepcopy(ours))
        except mr.BadInput as error:
            outcomes.add(str(error).startswith(kind))
        else:
            outcomes.add(data.loads(data.dumps(value)) == value and "loaded")
    assert outcomes == {True, "loaded"}


def test_an_event_that_several_games_share_needs_its_game(tmp_path):
    one, other = (holder(tmp_path / name, "int", "0") for name in ("one", "other"))
    action = mr.new_game(one, 1).legal_actions()[0]
    assert data.to_data(action)["game"] == data.to_data(Played("ask", 0, action))["game"] == one
    bare = mr.Event("ask", 0)
    with pytest.raises(mr.BadInput, match=f"could be of .*{one}, {other}; say which"):
        data.dumps(bare)
    assert data.to_data(bare, game=other)["game"] == other
    for value in (action, mr.new_game(one, 1)):
        with pytest.raises(mr.BadInput, match=f"is not of {other}"):
            data.dumps(value, other)


DERIVED = """
from attrs import frozen
from mermaid_rules import define, island

@frozen
class Rulings(island.Rulings):
    toll: str = define.ruling("Is there a toll?", {"no": "No.", "yes": "Yes."})

@frozen
class Moved(define.Event):
    card: int
    place: island.Place

class Toll(island.MermaidIsland):
    name = "NAME"
    rulings = Rulings
    rules = {"toll": "There may be a toll."}
"""


def test_a_derived_game_extends_the_shipped_form(tmp_path):
    write_game(tmp_path, DERIVED)
    game = mr.load_game(tmp_path)
    *_, (action, state, events) = played(game, 3, 40, rulings={"toll": "yes"})
    event = definition_of(game).modules[0].Moved("toll", 0, -1, mr.island.DOCK)
    assert data.to_data(event) == {"format": 1, "game": game} | {
        "event": {"type": "moved_2", "rule": "toll", "seat": 0, "card": -1, "place": "dock"}
    }
    validator = jsonschema.Draft202012Validator(data.schema(game))
    for value in (action, state, state.view(0), event, *events):
        validator.validate(document := data.to_data(value, game))
        assert (document["game"], data.from_data(document)) == (game, value)
    assert data.to_data(action)["game"] == "mermaid-island"


def test_vectors_of_an_authors_game_check_and_name_the_rule(cli, tmp_path):
    lines = cli("vectors", "--game", GOOFSPIEL, "--games", 1).lines
    assert (lines[0]["game"], lines[0]["uncovered"]) == ("goofspiel", [])
    assert any(line.get("perft", [])[:3] == [13, 169, 2197] for line in lines)

    def check():
        (tmp_path / "port").write_text("".join(json.dumps(line) + "\n" for line in lines))
        return cli("vectors", "--game", GOOFSPIEL, "--check", tmp_path / "port", "--json")

    assert check().status == 0
    next(line for line in lines if "award" in line.get("covers", ()))["next"]["won"] = [0, 0]
    difference = check().lines[0]["difference"]
    assert (difference["at"], difference["rule"]) == ("next.won", "award")


def test_vectors_end_for_an_endless_game_with_a_rule_out_of_reach(cli, tmp_path, monkeypatch):
    for module in ("cover", "perft"):
        monkeypatch.setattr(f"mermaid_rules.workbench.vectors.{module}.MOST_STEPS", 20)
    monkeypatch.setattr("mermaid_rules.workbench.vectors.cover._MOST_HUNTED_STEPS", 100)
    source = HOLDER.replace("HINT", "int").replace("VALUE", "0").replace("Ask(0)", "Ask()")
    source = source.replace("Ask(Choice)", "Ask(define.Lottery)").replace(
        "        return evolve(",
        "        if state.thing:\n            tell(Event, 'never', None)\n        return evolve(",
    )
    write_game(tmp_path, source)
    run = cli("vectors", "--game", tmp_path)
    assert (run.status, run.lines[0]["uncovered"]) == (0, ["never"])
    assert run.err == "No vector covers never.\n"
