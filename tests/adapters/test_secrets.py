"""No observation leaks a secret, and no information state forgets."""

from random import Random

import pytest

from mermaid_rules.adapters.encoding.base import total
from mermaid_rules.core.values import evolve
from mermaid_rules.games import SHIPPED
from mermaid_rules.island import State
from mermaid_rules.island.encoding import IslandEncoding
from mermaid_rules.ship.encoding import ShipEncoding
from tests.adapters.tables import COUNTS, ISLAND, SHIP, begin, play, playthrough

pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")
pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
from mermaid_rules.adapters import openspiel, pettingzoo  # noqa: E402, F401


def twins(game, players):
    """Pairs of matches whose histories differ in one step, with the seats that cannot tell.

    Who can tell is the engine's word, by its views, and owes nothing to the encoding.
    """
    rng = Random(players)
    line = list(playthrough(begin(game, players), players))
    ids = [m.id_of(action) for m, action in zip(line, line[-1].history, strict=False)]
    for step, fork in enumerate(line[:-1]):
        if not (others := [id for id in fork.legal_ids() if id != ids[step]]):
            continue
        twin, blind, pairs = fork.apply(rng.choice(others)), range(players), []
        for at in range(step + 1, len(line)):
            blind = [s for s in blind if twin.state.view(s) == line[at].state.view(s)]
            blind = [s for s in blind if s != fork.actor]
            if not blind or twin.state == line[at].state:
                break
            pairs.append((line[at], twin, blind))
            if at == len(ids) or ids[at] not in twin.legal_ids():
                break
            twin = twin.apply(ids[at])
        yield from pairs[:1] + pairs[1:][-1:]


def leaks(game, players):
    """The names of the observations that tell twins apart, and how many were compared."""
    state = pyspiel.load_game(game.replace("-", "_"), {"players": players}).new_initial_state()
    envs = [pettingzoo.env(players, game=game, perfect_recall=r).unwrapped for r in (False, True)]

    def observer(public, recall, private):
        kind = pyspiel.IIGObservationType(public, recall, getattr(pyspiel.PrivateInfoType, private))
        return state.get_game().make_py_observer(kind)

    others = {
        "public": observer(True, False, "NONE"),
        "public_recall": observer(True, True, "NONE"),
        "private": observer(False, False, "SINGLE_PLAYER"),
        "private_recall": observer(False, True, "SINGLE_PLAYER"),
    }

    def seen(match, seat):
        state._match = envs[0]._match = envs[1]._match = match
        plain, recalled = (env.observe(f"player_{seat}") for env in envs)
        for other in others.values():
            other.set_from(state, seat)
        return {
            **{
                name: (o.tensor.tobytes(), o.string_from(state, seat)) for name, o in others.items()
            },
            "observation_string": state.observation_string(seat),
            "observation_tensor": state.observation_tensor(seat),
            "information_state_string": state.information_state_string(seat),
            "information_state_tensor": state.information_state_tensor(seat),
            "legal_actions": [] if state.is_chance_node() else state.legal_actions(seat),
            "observe": [array.tobytes() for array in plain.values()],
            "observe_with_recall": [array.tobytes() for array in recalled.values()],
        }

    found, compared = set(), 0
    for one, other, blind in twins(game, players):
        for seat in blind:
            ours, theirs = seen(one, seat), seen(other, seat)
            found |= {name for name in ours if ours[name] != theirs[name]}
            compared += 1
    return found, compared


@pytest.mark.parametrize(("game", "players"), [pair for pair in COUNTS if pair[1] > 1])
def test_nothing_leaks(game, players):
    found, compared = leaks(game, players)
    assert found == set()
    assert compared >= 10


@pytest.mark.parametrize(
    ("game", "encoding", "verb"),
    [
        (ISLAND, IslandEncoding, "commit"),
        (SHIP, ShipEncoding, "mission"),
        (SHIP, ShipEncoding, "cheese"),
    ],
)
def test_a_planted_leak_in_the_history_is_caught(monkeypatch, game, encoding, verb):
    secrets = encoding.secrets

    def careless(*args):
        return {step: s for step, s in secrets(*args).items() if verb not in str(s.action)}

    monkeypatch.setattr(encoding, "secrets", careless)
    recalled = {"information_state_string", "information_state_tensor", "observe_with_recall"}
    assert leaks(game, 3)[0] == recalled | {"public_recall"}


def test_a_planted_leak_in_the_observation_is_caught(monkeypatch):
    view, facts = State.view, IslandEncoding.secret_facts

    def peek(encoding, view):
        yield from facts(encoding, view)
        yield from ((("committed", card), 1) for card in {*view.peek} - {None, view.committed})

    monkeypatch.setattr(State, "view", lambda s, seat: evolve(view(s, seat), peek=s.committed))
    monkeypatch.setattr(IslandEncoding, "secret_facts", peek)
    assert {"observation_string", "observation_tensor", "observe"} <= leaks(ISLAND, 3)[0]


@pytest.mark.parametrize("game", SHIPPED)
def test_the_open_table_is_the_same_from_every_seat(game):
    for match in playthrough(begin(game, 3), 0):
        a, b, c = (total(match.encoding.open_facts(match.state.view(seat))) for seat in range(3))
        assert a == b == c != {}


@pytest.mark.parametrize("game", SHIPPED)
def test_recall_is_perfect(game):
    """An information state settles all that its seat has seen and done, in order."""
    state = pyspiel.load_game(game.replace("-", "_")).new_initial_state()
    pasts = {}
    start = state._match
    for seed in range(2):
        past = ()
        for parent in playthrough(start, seed):
            past += (parent.state.view(0),)
            for id in parent.legal_ids()[:3]:
                state._match = match = parent.apply(id)
                memory = past, match.state.view(0), id if parent.actor == 0 else None
                assert pasts.setdefault(state.information_state_string(0), memory) == memory
                if len(past) < 60:
                    tensor = bytes(map(int, state.information_state_tensor(0)))
                    assert pasts.setdefault(tensor, memory) == memory
    assert len(pasts) > 300


def test_two_ways_to_one_position_are_remembered_apart():
    state = pyspiel.load_game("mermaid_island", {"players": 1}).new_initial_state()
    match = next(
        m for m in playthrough(state._match, 0) if str(m.state.legal_actions()[0])[0] == "t"
    )
    seen = []
    for one, other in [("gather", "subdue"), ("subdue", "gather")]:
        state._match = play(match, "tide calm", f"commit {one}", "tide dawn", f"commit {other}")
        seen.append(
            (state.observation_tensor(0), state.information_state_tensor(0), state._match.state)
        )
    assert [a == b for a, b in zip(*seen, strict=True)] == [True, False, True]


@pytest.mark.parametrize("game", SHIPPED)
def test_a_resampled_state_differs_in_secrets_alone(game):
    state = pyspiel.load_game(game.replace("-", "_"), {"players": 4}).new_initial_state()
    rng, changed = Random(0), 0
    line = list(playthrough(state._match, 0))
    for match in line[:: -(len(line) // 40)]:
        state._match, seat = match, rng.randrange(4)
        other = state.resample_from_infostate(seat, rng.random)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.as_game().state.view(seat) == match.state.view(seat)
        assert other.is_terminal() == state.is_terminal()
        assert len(other.history()) == len(match.history)
        changed += other.as_game().state != match.state
    assert changed >= 5
