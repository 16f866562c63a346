import json
import pkgutil
from importlib import import_module
from random import Random

import jsonschema
import pytest
from attrs import has

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.files import shipped
from mermaid_rules.core.state import Task
from mermaid_rules.core.ties import TieBreak
from mermaid_rules.data.documents import wire_of
from mermaid_rules.games import SHIPPED
from tests.data.samples import each_game, rare_steps, seats, states
from tests.golden import assert_golden


def told(game):
    return [event for step in rare_steps(game) for event in step.state.step(step.action)[1]]


@each_game
def test_a_loaded_state_is_the_same_and_plays_the_same(game):
    for state in states(game):
        loaded = data.loads(data.dumps(state), mr.State)
        assert (loaded, hash(loaded)) == (state, hash(state))
        assert data.dumps(loaded) == data.dumps(state)
        assert loaded.legal_actions() == state.legal_actions()
        assert loaded.chances() == state.chances()
        for action in state.legal_actions()[:1]:
            assert loaded.step(action) == state.step(action)


@each_game
def test_views_actions_and_events_come_back_equal(game):
    views = [state.view(n % len(seats(state))) for n, state in enumerate(states(game))]
    actions = {action for state in states(game) for action in state.legal_actions()}
    events = {seen for event in told(game) for seen in (event, event.redacted(-1))}
    for value in (*views, *actions, *events):
        assert data.loads(data.dumps(value), type(value)) == value


@pytest.mark.golden
@each_game
def test_the_shipped_schema_is_current_and_so_pins_every_wire_name(game):
    lines = [f"  {json.dumps(k)}: {pretty(v, 2)}" for k, v in data.schema(game).items()]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    assert json.loads(text) == data.schema(game)
    assert_golden(shipped("specs", game, "schema.json"), text)


def pretty(value, depth):
    """JSON in which whatever is short has one line."""
    flat, pad = json.dumps(value), "  " * depth
    if len(flat) <= 80 or not isinstance(value, dict | list):
        return flat
    if isinstance(value, dict):
        items = [f"{json.dumps(k)}: {pretty(v, depth + 1)}" for k, v in value.items()]
    else:
        items = [pretty(item, depth + 1) for item in value]
    return f"{flat[0]}\n{pad}" + f",\n{pad}".join(items) + f"\n{pad[2:]}{flat[-1]}"


@each_game
def test_what_we_write_fits_the_schema(game):
    jsonschema.Draft202012Validator.check_schema(data.schema(game))
    validator = jsonschema.Draft202012Validator(data.schema(game))
    by_question = {type(s.agenda[0]) if s.agenda else None: s for s in states(game)}
    some = [*by_question.values(), max(states(game), key=lambda s: len(data.dumps(s.view(0))))]
    some += {s.edition.numbers: s for s in states(game) if s.is_over}.values()
    actions = {type(a): a for state in states(game) for a in state.legal_actions()}
    events = {(type(e), r): e.redacted(-1) if r else e for e in told(game) for r in (0, 1)}
    views = [state.view(0) for state in some[-3:]]
    for value in (*some, *views, *actions.values(), *events.values()):
        validator.validate(data.to_data(value))
    document = data.to_data(some[-1])
    for wrong in ({"extra": 1}, {"format": 2}, {"state": document["state"] | {"agenda": [{}]}}):
        assert not validator.is_valid(document | wrong)


@each_game
def test_every_action_event_and_task_has_a_wire_name(game):
    package, wire = import_module(SHIPPED[game]), wire_of(game)
    names = [m.name for m in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
    modules = [import_module(n) for n in names if n.split(".")[2] in ("actions", "events", "rules")]
    classes = {
        cls
        for module in modules
        for cls in vars(module).values()
        if isinstance(cls, type) and has(cls) and cls.__module__ == module.__name__
    }
    for base, named in ((mr.Action, wire.actions), (mr.Event, wire.events), (Task, wire.tasks)):
        assert set(named.values()) == {cls for cls in (*classes, TieBreak) if issubclass(cls, base)}


@each_game
def test_views_that_are_equal_are_written_alike(game):
    """So a document tells a seat nothing that its view does not."""
    for n, state in enumerate(states(game)):
        view = state.view(n % len(seats(state)))
        assert data.dumps(view.sample(Random(n)).view(view.seat)) == data.dumps(view)


@each_game
def test_key_order_pile_order_and_derived_keys_do_not_matter(game):
    for state in states(game)[::10]:
        document = json.loads(json.dumps(data.to_data(state), sort_keys=True))
        del document["state"]["actor"], document["state"]["scores"]
        for key in set(wire_of(game).piles.split()) & set(document["state"]):
            if not any(isinstance(item, list) for item in document["state"][key]):
                document["state"][key].reverse()
        assert data.from_data(document) == state


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_text_may_be_indented_and_saved_on_windows(encoding):
    state = mr.new_game("mermaid-island", 3)
    text = json.dumps(data.to_data(state), indent=2).replace("\n", "\r\n") + "\r\n"
    assert data.loads(text.replace('"round": 0', '"round": 0.0').encode(encoding)) == state
    assert data.loads("\ufeff" + text) == state


def test_format_1_looks_like_this():
    state = mr.new_game("mermaid-island", 1)
    assert data.dumps(state.legal_actions()[0]) == (
        '{"format":1,"game":"mermaid-island","action":{"type":"deal","value":1}}'
    )
    assert data.to_data(state)["state"]["agenda"][0] == {
        "type": "deal_treasure",
        "place": "1-1",
        "group": 0,
    }


@pytest.mark.parametrize("value", [None, "commit rest", mr.Action(), mr.CHANCE])
def test_only_a_games_values_are_written(value):
    with pytest.raises(TypeError, match="expected a state, view, action or event"):
        data.dumps(value)
