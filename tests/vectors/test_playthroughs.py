"""Whole games, step by step, so that any change of behaviour shows as a diff.

A step is its actor and action, a digest of the state that it leaves, what else was legal, and its
events. Regenerating replays the pinned actions for as long as they are legal, so the diff shows
just what changed, and adds games until every rule has taken effect.
"""

import hashlib
import json
import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.workbench.vectors.perft import fixed_positions, perft
from tests.data.samples import each_game, scope
from tests.golden import DRAFTS, assert_golden, read

HERE = Path(__file__).parent


def words(value):
    if isinstance(value, list):
        return f"[{' '.join(map(words, value))}]"
    return "-" if value is None else str(value)


def describe(state, action):
    after, events = state.step(action)
    actor = "*" if state.actor is mr.CHANCE else letter(state.actor)
    digest = hashlib.sha256(data.dumps(after).encode()).hexdigest()[:6]
    options = [f"{a} ({p})" for a, p in state.chances()] or list(map(str, state.legal_actions()))
    if len(options) > 12:
        rest = hashlib.sha256(repr(options).encode()).hexdigest()[:6]
        options[3:] = [f"{len(options) - 3} more #{rest}"]
    told = [" ".join(map(words, data.to_data(e)["event"].values())) for e in events]
    return "\n    ".join([f"{actor} {action} #{digest} of {', '.join(options)}", *told]) + "\n"


def playthrough(game, terms, script):
    """The text of one game, and the rules that took effect in it."""
    state, rng, fired = mr.new_game(game, **terms), Random(0), set()
    text = f"## {json.dumps(terms)}\n"
    while legal := {str(action): action for action in state.legal_actions()}:
        action = legal.get(script.pop(0) if script else None) or definition_of(game).steer(
            state, rng
        )
        text += describe(state, action)
        state, events = state.step(action)
        fired |= {event.rule for event in events}
    return f"{text}{data.dumps(state)}\n\n", fired


def most_telling(game, missing, rng):
    """Of some steered games, the terms and actions of the one that shows most for its length."""
    games, best = scope(game), (0,)
    for _ in range(300):
        steps = list(games.play(games.start(rng.choice(games.counts), rng, True), rng))
        whole = mr.Game(steps[0].state, [step.action for step in steps])
        new = missing & {event.rule for event in whole.events()}
        if not whole.state.legal_actions() and (len(new) ** 2 / len(steps),) > best[:1]:
            best = len(new) ** 2 / len(steps), whole
    start = best[1].start
    terms = {"players": len(start.scores()), **data.to_data(start)["state"]["edition"]}
    return terms, list(map(str, best[1].actions))


@pytest.mark.golden
@each_game
def test_playthroughs(game):
    path, rng, text = HERE / f"{game}.txt", Random(0), ""
    missing = {rule.id for rule in definition_of(game).spec.rules.values() if not rule.table}
    pinned = [
        (json.loads(part.partition("\n")[0]), re.findall(r"(?m)^[A-Z*] (.*?) #", part))
        for part in read(path).split("## ")[1:]
    ]
    while pinned or (missing and DRAFTS):
        part, fired = playthrough(
            game, *(pinned.pop(0) if pinned else most_telling(game, missing, rng))
        )
        text, missing = text + part, missing - fired
    assert_golden(path, text)
    assert missing == set()


@pytest.mark.golden
@each_game
def test_perft_counts(game):
    counts = definition_of(game).counts(definition_of(game).standard())
    lines = [
        f"{count} players, position {number}: {list(islice(perft(state, 1000), 12))}\n"
        for count in (counts[0], counts[-1])
        for number, state in enumerate(fixed_positions(mr.new_game(game, count)))
    ]
    assert_golden(HERE / f"{game}.perft.txt", "".join(lines))


def test_perft_agrees_with_counting_by_hand():
    start, commit, *_ = fixed_positions(mr.new_game("mermaid-island", 3))
    # Sequences drawn from 1 1 1 1 2 2: C(6, 2) in all. Then column 3 starts with a 2 or a 3.
    assert list(islice(perft(start, 1000), 7)) == [2, 4, 7, 11, 15, 15, 30]
    assert list(islice(perft(commit, 1000), 3)) == [5, 25, 125]


@each_game
def test_perft_agrees_with_plain_recursion(game):
    def count(state, depth):
        return sum(count(state.apply(a), depth - 1) for a in state.legal_actions()) if depth else 1

    state = fixed_positions(mr.new_game(game, 3))[-1]
    assert list(islice(perft(state, 10_000), 3)) == [count(state, depth) for depth in (1, 2, 3)]
