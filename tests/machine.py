"""Lets Hypothesis play whole games of any of our games, and checks what every game promises.

Hypothesis picks every step, chance's too, and play stops at the first failure, so a failure shrinks
to a short game. That game is printed as a call of `Machine.replay`.

This is no `RuleBasedStateMachine`. One of those switches rules off at random, takes a set number of
steps wherever the game ends, and spends part of each example's 8 KB on choosing rules.
"""

import copy
import pickle
from collections import Counter
from functools import cache
from typing import ClassVar

from attrs import evolve
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules.adapters.strategies import _action
from mermaid_rules.core.games import definition_of
from tests.questions import kind_of_question

MOST_STEPS = 1000
"""Where a game that need not end is left."""
MIDWAY = 40
"""The step at which an unfinished game is written as a record and read back."""
NOT_ACTIONS = (None, "keep", 0)


class Machine:
    """A subclass names its `game`, and gives `candidates` and `ends_scene`."""

    game: str
    must_end = True
    also_cited: ClassVar[dict] = {}
    """By kind of question, the rules that a refusal may cite besides the one that asks."""

    def __init__(self):
        self.definition = definition_of(self.game)
        self.refused = Counter()
        """By kind of question, the states in which refusals were checked."""
        # Shrinking plays the same openings over and over. A check that fails is not remembered.
        self._check_once, self._step_once = cache(self._check), cache(self._step)

    def candidates(self, state):
        """Actions of every kind, among them all that are legal."""
        raise NotImplementedError

    def ends_scene(self, state, events):
        """Whether a record can stop after the step that led to this state."""
        raise NotImplementedError

    def cited(self, state, kind):
        """The rules that a refusal may cite besides the one that asks."""
        return self.also_cited.get(kind, set())

    def players(self, state):
        """Who plays, as `new_game` takes them."""
        return len(state.scores())

    def run(self, starts, games):
        """Have Hypothesis play so many games, each from a state that `starts` draws."""

        @st.composite
        def checked_games(draw):
            def pick(game):
                if game.state.legal_actions() and len(game.actions) < MOST_STEPS:
                    return _action(draw, self.definition, game.state)
                assert game.state.is_over or not self.must_end
                return None

            return self._play(draw(starts), pick)

        phases = [Phase.generate, Phase.shrink]

        @settings(max_examples=games, phases=phases, report_multiple_bugs=False)
        @given(checked_games())
        def play(game):
            """Drawing a game has checked it."""

        play()

    def replay(self, start, moves):
        """Check one game, whose actions are given as text, and return it."""
        texts = iter(moves)
        return self._play(
            start, lambda game: game.state.parse_action(text) if (text := next(texts, "")) else None
        )

    def _play(self, start, pick):
        game, moves, met, recorded = mr.Game(start), [], set(), None
        try:
            while True:
                kind = kind_of_question(game.state)
                self._check_once(game.state, kind not in met)
                met.add(kind)
                action = pick(game)
                if recorded and (action is None or len(moves) == MIDWAY):
                    assert mr.Game.loads(game.dumps()).state == recorded
                if action is None:
                    return game
                moves.append(str(action))
                after, events = self._step_once(game.state, action)
                game = game.apply(action)
                assert game.state == after
                if self.ends_scene(game.state, events):
                    recorded = game.state
        except Exception as error:
            error.add_note(self._as_code(start, moves))
            raise

    def _check(self, state, first_of_its_kind):
        self.check_state(state)
        self.check_refusals(state, every_kind=first_of_its_kind)
        if first_of_its_kind:
            self.check_values(state)

    def _step(self, before, action):
        untouched = pickle.loads(pickle.dumps(before))
        after, events = before.step(action)
        assert before.parse_action(str(action)) == action
        assert (before, before.legal_actions()) == (untouched, untouched.legal_actions())
        assert all(event.rule in before.edition.numbers.rule_ids for event in events)
        self.definition.check_step(before, action, after, events)
        return after, events

    def check_state(self, state):
        self.definition.check_state(state)
        assert evolve(state).legal_actions() == state.legal_actions()
        if state.is_over:
            assert (state.actor, state.chances()) == (None, ())
            assert state.winners()

    def check_refusals(self, state, every_kind):
        """Try every illegal action of a kind that is asked for, and perhaps one of each other."""
        legal, candidates = set(state.legal_actions()), dict.fromkeys(self.candidates(state))
        assert legal <= candidates.keys()
        asked, kind = set(map(type, legal)), kind_of_question(state)
        near = [action for action in candidates if type(action) in asked and action not in legal]
        far = {type(a): a for a in (*candidates, *NOT_ACTIONS) if type(a) not in asked}
        wrong = [*near, *far.values()] if every_kind else near
        rules = {question.under for question in state.agenda[:1]} | self.cited(state, kind)
        untouched = pickle.loads(pickle.dumps(state))
        for action in wrong:
            refusal = _refusal(state.apply, action)
            assert refusal.rule in rules, f"{action}: {refusal}"
            assert refusal.rule in state.edition.numbers.rule_ids and refusal.rule in str(refusal)
            assert refusal.reason.en and refusal.reason.zh
        if wrong:
            assert str(_refusal(state.step, wrong[0])) == str(_refusal(state.apply, wrong[0]))
        assert (state, state.legal_actions()) == (untouched, untouched.legal_actions())
        # Only a near miss counts, wherever there can be one.
        if near or (wrong and not asked):
            self.refused[kind] += 1

    def check_values(self, state):
        """States, views and actions survive pickling and copying, and actions their text."""
        views = [state.view(seat) for seat in range(len(state.scores()))]
        for value in (state, *views, *state.legal_actions()):
            twin = pickle.loads(pickle.dumps(value))
            assert twin == value == copy.deepcopy(value)
            assert hash(twin) == hash(value)
        twin = pickle.loads(pickle.dumps(state))
        for action in state.legal_actions():
            assert state.parse_action(str(action)) == action
            assert twin.apply(action) == state.apply(action)

    def _as_code(self, start, moves):
        edition = start.edition
        terms = {
            "rulings": changed_rulings(edition),
            "variants": list(edition.variants),
            "house": edition.numbers.changes(),
        }
        given = "".join(f", {name}={value!r}" for name, value in terms.items() if value)
        new_game = f"mr.new_game({self.game!r}, {self.players(start)!r}{given})"
        return f"{type(self).__name__}().replay({new_game}, {moves!r})"


def _refusal(play, action):
    try:
        play(action)
    except mr.IllegalAction as refusal:
        return refusal
    raise AssertionError(f"{action} was accepted")


def changed_rulings(edition):
    """The rulings that are not at their defaults."""
    rulings = edition.numbers.spec.rulings
    return {k: v for k, v in edition.rulings.as_dict().items() if v != rulings[k].default}


def replay_of(failure, machine):
    """The start and the moves in the code that a machine has printed with a failure."""
    prefix = f"{machine.__name__}().replay"
    (code,) = (note for note in failure.__notes__ if note.startswith(prefix))
    return eval(code.removeprefix(prefix), {"mr": mr})
