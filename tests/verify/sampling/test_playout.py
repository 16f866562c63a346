"""A seeded game draws by the exact odds, and tells each policy all that its seat may know."""

from random import Random

import pytest
from attrs import field, frozen

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import as_text
from mermaid_rules.verify.moments import rounds_of
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.playout import _copies, draw, play, steps
from mermaid_rules.verify.policies.policy import Policy, Uniform
from tests.authors.support import PIG
from tests.policies import Picking

GAMES = ["mermaid-island", "abandon-ship"]


@frozen
class Diary(Policy):
    """Recalls everything, and shows what it recalled at each of its picks."""

    recalled: list = field(factory=list, eq=False)
    name, means, recalls = "diary", as_text("a test's own"), True

    def begin(self, view):
        return ((view, ()),)

    def notice(self, memory, view, events):
        return (*memory, (view, tuple(events)))

    def choose(self, view, rng, memory=None):
        self.recalled.append(memory)
        return rng.choice(view.legal_actions())


@pytest.mark.parametrize("game", [*GAMES, PIG])
def test_a_draw_is_that_of_the_exact_odds(game):
    name, rng = mr.load_game(game) if game == PIG else game, Random(0)
    for _ in range(4):
        state = mr.new_game(name, 3)
        while not state.is_over:
            if chances := state.chances():
                actions, odds = zip(*chances, strict=True)
                ours, theirs = Random(seed := rng.random()), Random(seed)
                assert draw(state, ours) == theirs.choices(actions, list(map(float, odds)))[0]
                assert ours.random() == theirs.random()
            state = state.apply(rng.choice(state.legal_actions()))


@frozen
class Word(Action):
    text: str = field(eq=str.lower)


@frozen
class Blank(Action):
    pass


@pytest.mark.parametrize(
    ("tickets", "copies"),
    [
        ((Word("a"), Word("b"), Word("a")), (2, 1)),
        ((Word("a"), Word("b"), Word("A")), (2, 1)),
        ((Word("a"), Blank(), Blank()), (1, 2)),
        ((Blank(), Blank()), (2,)),
    ],
)
def test_tickets_are_counted_by_their_own_equality(tickets, copies):
    assert _copies(tuple(dict.fromkeys(tickets)), tickets) == copies


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_the_same_with_events_or_views_or_neither(game):
    start, viewing = mr.new_game(game, 3), Picking(Uniform().choose)
    told = list(steps(start, [Uniform()] * 3, Random(5), 999))
    assert told == list(mr.Game(start, [action for action, _, _ in told]).steps())
    for policy in (Uniform(), viewing):
        assert play(start, [policy] * 3, Random(5), 999) == told[-1][1]
    assert told[-1][1].is_over


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("recorded", [0, 30])
def test_a_policy_recalls_each_step_as_its_seat_saw_it(game, recorded):
    start, diary = mr.new_game(game, 3), Diary()
    past = [action for action, _, _ in steps(start, [Uniform()] * 3, Random(1), 999)][:recorded]
    origin = Origin(mr.Game(start, past), "past") if past else start
    told = list(steps(origin, [Uniform(), diary, Uniform()], Random(2), 999))
    assert [action for action, _, _ in told[:recorded]] == past
    seen = [(start.view(1), ())]
    seen += [(state.view(1), tuple(e.redacted(1) for e in events)) for _, state, events in told]
    assert [events for _, events in seen[1:]] != [events for _, _, events in told]
    assert len(diary.recalled[-1]) > recorded
    for memory in diary.recalled:
        assert list(memory) == seen[: len(memory)]
        assert memory[-1][0].actor == 1
    silent = Diary()
    play(origin, [Uniform(), silent, Uniform()], Random(2), 999)
    assert silent.recalled == diary.recalled


@pytest.mark.parametrize("game", [*GAMES, PIG])
@pytest.mark.parametrize(("recorded", "picks"), [(0, 999), (30, 999), (30, 5), (30, 0)])
def test_steps_that_come_a_round_at_a_time_give_the_same_rounds(game, recorded, picks):
    name = mr.load_game(game) if game == PIG else game
    start, closing, seated = mr.new_game(name, 3), definition_of(name).closing, [Uniform()] * 3
    past = [action for action, _, _ in steps(start, seated, Random(1), 20)][:recorded]
    origin = Origin(mr.Game(start, past), "past")
    singly = list(steps(origin, seated, Random(2), picks))
    merged = list(steps(origin, seated, Random(2), picks, closing))
    assert merged[-1][:2] == singly[-1][:2]
    assert len(merged) < len(singly) or not picks or game == PIG  # Its rounds are its steps.
    ours, theirs = ([now for _, now in rounds_of(closing, start, s)] for s in (merged, singly))
    assert ours == theirs
