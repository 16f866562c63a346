import copy
import pickle
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from tests.data.samples import each_game, seats, states


def committing():
    state = mr.new_game("mermaid-island", 3)
    while state.actor != 1:
        state = state.apply(state.legal_actions()[0])
    return state


def parts(value, path=()):
    """Each path into some data."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from parts(value[key], (*path, key))


def at(value, path):
    for key in path:
        value = value[key]
    return value


def changed(value, path, new):
    document = data.to_data(value)
    at(document, path[:-1])[path[-1]] = new
    return document


@pytest.mark.parametrize(
    ("path", "new", "message"),
    [
        (("format",), 2, "format: this release reads format 1 only"),
        (("format",), True, "format: expected a whole number"),
        (("game",), "chess", "game: unknown name 'chess'"),
        (("view",), {}, "expected exactly one key"),
        (
            ("state", "round"),
            "1",
            'state.round: expected a whole number from 0 to 2147483647, found "1"',
        ),
        (("state", "round"), 1.5, "state.round: expected a whole number"),
        (("state", "rounds"), 1, "state: unknown key 'rounds'; did you mean 'round'"),
        (
            ("state", "players", 1, "hand", 0),
            "Trek",
            "state.players[1].hand[0]: unknown name 'Trek'",
        ),
        (("state", "players", 1, "place"), [1, 1], "state.players[1].place: expected a place"),
        (("state", "players", 1, "place"), "9-9", "B is at 9-9, which is off the board"),
        (("state", "players", 0, "boat"), ["5"], "invariant treasure_is_conserved"),
        (("state", "agenda", 0, "type"), "os.system", "state.agenda[0].type: unknown name"),
        (("state", "agenda", 0, "seat"), 5, "a task names a seat that nobody has"),
        (("state", "agenda", 2), {"type": "score"}, "invariant agenda_fits"),
        (("state", "agenda"), [], "breaks the invariant"),
        (("state", "actor"), True, "state.actor: should be 1, not true"),
        (("state", "scores"), [9, 0, 0], "state.scores: should be [0, 0, 0], not [9, 0, 0]"),
        (("state", "edition", "rulings"), {"x": "y"}, "state.edition.rulings: unknown key 'x'"),
        (("state", "edition", "house"), {"rounds": "6"}, "state.edition.house.rounds: expected"),
        (("state", "edition", "house"), {"rounds": 20}, "house: rounds: 20 rounds need 20 tide"),
    ],
)
def test_a_refusal_gives_the_place_and_the_cause(path, new, message):
    with pytest.raises(mr.BadInput) as refusal:
        data.from_data(changed(committing(), path, new))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("key", "new", "message"),
    [
        ("seat", 4, "view.seat: nobody sits"),
        ("actions", [{"type": "keep"}], "view.actions: does not fit"),
        ("committed", "trek", "view.committed: does not fit"),
        ("commits", 0, "agenda_fits"),
    ],
)
def test_a_view_must_be_some_states(key, new, message):
    with pytest.raises(mr.BadInput, match=message):
        data.from_data(changed(committing().view(1), ("view", key), new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "exactly one JSON document"),
        ("{} {}", "exactly one JSON document"),
        ("[]", "expected an object"),
        ('{"format": 1, "ga', "cut short"),
        ('{"format": 1,\n"game": }', "line 2, column 9"),
        ('{"format": 1, "format": 1}', "'format' is given twice"),
        ('{"format": 1,}', "delete the comma"),
        ("```json\n{}\n```", "delete the Markdown fence"),
        ("// mine\n{}", "no comments"),
        ("{'format': 1}", "straight double quotes"),
        ('{"format": NaN}', "NaN is not JSON"),
        ('{"format": 1e999}', "expected a whole number"),
        pytest.param('{"format": ' + "9" * 5000 + "}", "a huge number", id="huge"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(" " * 1_000_001, "larger than 1 MB", id="large"),
        pytest.param(pickle.dumps(mr.CHANCE), "not text", id="pickle"),
    ],
)
def test_text_that_is_no_document(text, message):
    with pytest.raises(mr.BadInput, match=message):
        data.loads(text)


def test_a_document_of_another_kind_is_refused_if_one_is_expected():
    with pytest.raises(mr.BadInput, match=r"state: expected Action, found island\.State"):
        data.loads(data.dumps(committing()), mr.Action)


def mutate(body, other, rng):
    """Change one part: mostly to something of its own type, which only the invariants can catch."""
    key = rng.choice([*body, *["agenda"] * 8])
    path = rng.choice(list(parts(body[key], (key,))))
    parent, old = at(body, path[:-1]), at(body, path)
    kin = [at(other, p) for p in parts(other.get(key), (key,)) if len(p) == len(path)]
    junk = [None, True, -1, 99, "", "dock", [], {}]
    move = rng.random()
    if move < 0.12 and isinstance(parent, list):
        del parent[path[-1]]
    elif move < 0.24 and isinstance(parent, list):
        parent.insert(rng.randint(0, len(parent)), copy.deepcopy(rng.choice(kin or [old])))
    elif move < 0.6 and type(old) is int:
        parent[path[-1]] = old + rng.choice((-1, 1, 2))
    else:
        parent[path[-1]] = copy.deepcopy(rng.choice(kin if move < 0.92 and kin else junk))


@each_game
@pytest.mark.parametrize("kind", ["state", "view"])
def test_whatever_loads_after_a_mutation_can_be_played_on(game, kind):
    rng, loaded, refused = Random(3), 0, 0
    for _ in range(700):
        value, other = rng.sample(states(game), 2)
        if kind == "view":
            value, other = (state.view(rng.choice(seats(state))) for state in (value, other))
        document = data.to_data(value)
        for key in ("actor", "scores"):
            document[kind].pop(key, None)
        mutate(document[kind], data.to_data(other)[kind], rng)
        try:
            mutant = data.from_data(document)
        except mr.BadInput as error:
            assert str(error).startswith(kind)
            refused += 1
            continue
        if mutant != value:
            loaded += 1
            state = mutant.sample(rng) if kind == "view" else mutant
            for _ in range(40):
                if state.legal_actions():
                    state = state.step(definition_of(game).steer(state, rng))[0]
            assert data.loads(data.dumps(state)) == state
    assert loaded >= 3
    assert refused >= 350
