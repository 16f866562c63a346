"""A Hypothesis state machine that plays any of our games, and checks what every game promises."""

import copy
import pickle
import sys
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import mermaid_rules as mr
from mermaid_rules.games import kit

MOST_STEPS = 600
"""Where a game that need not end is left."""


class Play(RuleBasedStateMachine):
    """One game. A subclass gives `starts`, a strategy for new games, and the three hooks."""

    starts: st.SearchStrategy
    must_end = True

    def actions(self, state):
        """Actions of every kind, among them all that are legal."""
        raise NotImplementedError

    def check_step(self, before, action, after, events):
        """The game's own invariants of a step."""

    def is_recorded(self, state):
        """Whether a record can stop at this state."""
        raise NotImplementedError

    @initialize(data=st.data(), seed=st.integers(0, 2**32))
    def begin(self, data, seed):
        self.game = mr.Game(data.draw(self.starts))
        self.kit = kit(self.game.start.game)
        self.rng = Random(seed)
        self.recorded = None
        self.kit.check_state(self.game.start)

    # Every rule stays enabled once the game is over, since Hypothesis needs one that is.

    @rule(pick=st.integers(0, 30))
    def take_any_action(self, pick):
        if legal := self.game.state.legal_actions():
            self.step(legal[pick % len(legal)])

    @rule(steps=st.integers(1, 25))
    def play_on(self, steps):
        for _ in range(steps):
            if self.game.state.legal_actions():
                self.step(self.kit.steer(self.game.state, self.rng))

    @rule()
    def every_other_action_is_refused(self):
        state = self.game.state
        legal, actions = set(state.legal_actions()), set(self.actions(state))
        assert legal <= actions
        for action in actions - legal:
            try:
                state.apply(action)
            except mr.IllegalAction as refusal:
                assert refusal.rule in self.kit.spec.rules
                assert refusal.rule in str(refusal)
                assert refusal.reason.en and refusal.reason.zh
            else:
                pytest.fail(f"{action} was accepted")

    @rule()
    def actions_read_back_from_their_text(self):
        state = self.game.state
        for action in state.legal_actions():
            assert state.parse_action(str(action)) == action

    @rule()
    def values_survive_pickling(self):
        state = self.game.state
        views = [state.view(seat) for seat in range(len(state.scores()))]
        for value in (state, *views, *state.legal_actions()):
            twin = pickle.loads(pickle.dumps(value))
            assert twin == value == copy.deepcopy(value)
            assert hash(twin) == hash(value)
        for action in state.legal_actions():
            assert pickle.loads(pickle.dumps(state)).apply(action) == state.apply(action)

    @rule()
    def the_game_survives_being_a_record(self):
        if self.recorded:
            assert mr.Game.loads(self.game.dumps()).state == self.recorded

    def step(self, action):
        before = self.game.state
        untouched = pickle.loads(pickle.dumps(before))
        after, events = before.step(action)
        self.game = self.game.apply(action)
        assert self.game.state == after
        assert before == untouched
        assert before.legal_actions() == untouched.legal_actions()
        assert all(event.rule in self.kit.spec.rules for event in events)
        self.kit.check_state(after)
        self.check_step(before, action, after, events)
        if self.is_recorded(after):
            self.recorded = after

    def teardown(self):
        """Play to the end, however few rules Hypothesis chose to run."""
        if not hasattr(self, "rng") or sys.exception():
            return
        while self.game.state.legal_actions() and len(self.game.actions) < MOST_STEPS:
            self.play_on(1)
        state = self.game.state
        assert state.is_over or not self.must_end
        if state.is_over:
            assert (state.actor, state.chances()) == (None, ())
            assert state.winners()
        self.the_game_survives_being_a_record()


def run(machine, games):
    """Play so many games."""
    run_state_machine_as_test(
        machine, settings=settings(max_examples=games, stateful_step_count=20)
    )
