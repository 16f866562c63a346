"""A derived round does what the state machine does, and a miter misses no difference."""

from itertools import product

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.miter import Miter
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.solving import Inquiry
from mermaid_rules.verify.derive.unrolling import Choices, Engine, Unrolling
from tests.derive.toys import AGENDAS, Closed, Pass, starter

ONE = definition_of("mermaid-island").standard()
OTHER = ONE.changed({"first_seat": "rotating"})


@pytest.mark.parametrize("edition", [ONE, OTHER], ids=["one", "other"])
@pytest.mark.parametrize("name", AGENDAS)
def test_every_run_of_a_round_ends_as_the_engine_does(name, edition):
    m, engine = Machine(), Engine(starter(name), (Closed,))
    choices = Choices(m, engine, 1, edition, ())
    now = Unrolling(m, engine, *choices.start(m)).play()
    picks = [decision.pick for decision in now.decisions]
    for wanted in product(*(range(len(pick.options)) for pick in picks)):
        run = Playthrough({pick: [n] for pick, n in zip(picks, wanted, strict=True)})
        assert read(run, now.state) == choices.game(run, now.decisions).state


def seen(state):
    return [state.is_over, state.a, state.n]


def may_differ(name, sides):
    miter = Miter(Engine(starter(name), (Closed,)), 1, sides, seen, [Pass()])
    while miter.may_go_on():
        if not Inquiry(miter, 5).find(miter.play(5).possible).impossible:
            return True
    return False


@pytest.mark.parametrize(
    ("name", "differs"), list(zip(AGENDAS, [False] * 2 + [True] * 3, strict=True))
)
def test_a_miter_finds_a_difference_just_where_there_is_one(name, differs):
    assert (may_differ(name, (ONE, OTHER)) or may_differ(name, (OTHER, ONE))) == differs
