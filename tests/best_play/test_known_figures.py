"""Values that were worked out elsewhere, or by another program."""

from collections import Counter

import pytest

import mermaid_rules as mr
from mermaid_rules.island.solo.solving import dealt, solve
from tests.best_play.support import PIG, after, ask
from tests.workbench.games import STANDARD


@pytest.mark.slow
def test_the_first_player_wins_pig_to_20_with_the_known_chance():
    """`benchmarks/best_play.py --pig` does the same for the whole game, which takes minutes."""
    result = ask(mr.Game(mr.new_game(PIG, 2, house={"goal": 20})), "p.wins")
    assert (result.verdict, round(result.value, 5)) == ("proved", 0.61556)
    assert 0 < result.error <= 1e-8


def as_drn(start, points):
    """Every state of a solo game, as a decision process for Storm. An end pays its score."""
    states, numbers, lines = [start, None], {start: 0, None: 1}, []
    for state in states:  # It grows. `None` comes after the end.
        is_over = state is None or state.is_over
        if is_over:
            choices = [[(None, 1)]]
        elif state.actor is mr.CHANCE:
            choices = [[(state.apply(action), odds) for action, odds in state.chances()]]
        else:
            choices = [[(state.apply(action), 1)] for action in state.legal_actions()]
        pay = state.scores()[0] if state and is_over else 0
        label = (
            "init" if state is start else "done" if state is None else "enough" * (pay >= points)
        )
        lines.append(f"state {numbers[state]} [{pay}] {label}".strip())
        for n, choice in enumerate(choices):
            odds = Counter()
            for later, share in choice:
                if numbers.setdefault(later, len(states)) == len(states):
                    states.append(later)
                odds[numbers[later]] += share
            lines += [f"\taction {n}", *[f"\t\t{to} : {float(odds[to])}" for to in sorted(odds)]]
    rows = sum(line.startswith("\taction") for line in lines)
    head = "@type: MDP\n@parameters\n\n@reward_models\nscore\n"
    return f"{head}@nr_states\n{len(states)}\n@nr_choices\n{rows}\n@model\n" + "\n".join(lines)


@pytest.mark.slow
def test_storm_confirms_a_solo_chance_and_a_solo_score(tmp_path):
    stormpy = pytest.importorskip("stormpy", reason="needs the storm extra")
    game = dealt(STANDARD.changed(house={"rounds": 3}), "armor", seed=2)
    game = after(game, "tide calm, commit trek, move 2-1")
    (tmp_path / "solo.drn").write_text(as_drn(game.state, 2) + "\n")
    model = stormpy.build_model_from_drn(str(tmp_path / "solo.drn"))

    def storm(formula):
        return stormpy.model_checking(model, stormpy.parse_properties(formula)[0]).get_value(0)

    chance = ask(game, "p.score >= 2").value
    assert 0 < chance < 1
    assert storm('Pmax=? [F "enough"]') == pytest.approx(float(chance), abs=1e-9)
    assert storm('Rmax=? [F "done"]') == pytest.approx(float(solve(game.state).expected), abs=1e-9)
