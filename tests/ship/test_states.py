"""States as values, what a seat may know, and why an action is refused."""

from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.ship import Face, actions
from tests.ship.tables import DEFINITION, EXAMPLES, GAME, dealt, play, rolled, table, use

FOUR = {"red": 12, "orange": 15, "yellow": 20, "green": 33}


def test_a_state_holds_no_history_so_play_can_come_full_circle():
    state = start = dealt()
    for _ in range(3):
        state, _ = use(state, "black", "anchor x")
    assert state == start and hash(state) == hash(start)


def test_others_secrets_make_no_difference_to_a_view_or_to_the_pictures():
    def after(missions, cheese):
        state, _ = use(table(FOUR, missions=missions), "orange", 2, None, f"cheese {cheese}")
        return state

    a, b, c = dealt().missions
    one, other = after((a, b, c), 1), after((c, b, a), 3)
    assert one.view(1) == other.view(1) and one.view(0) != other.view(0)
    assert one.view(1).missions == (None, b, None)
    assert (str(one), one._repr_svg_()) == (str(other), other._repr_svg_())
    assert "mission green/blue/black" in str(one.view(1)) and "mission green" not in str(one)


def test_a_sample_may_be_any_state_with_that_view():
    state, _ = use(table(FOUR), "orange", 2, None, "cheese 3")
    view, rng = state.view(1), Random(0)
    samples = {view.sample(rng) for _ in range(1500)}
    assert len(samples) == 6 * 5 * 3 and state in samples
    for sample in samples:
        DEFINITION.check_state(sample)
        assert sample.view(1) == view


def test_the_end_shows_everything():
    state = mr.Game.load(EXAMPLES / "ship-game.toml").state
    assert state.view(2).sample(Random(0)) == state


def test_a_view_has_only_its_own_actions():
    state = rolled(dealt())
    assert state.view(0).legal_actions() == state.legal_actions()
    assert state.view(1).legal_actions() == dealt().view(0).legal_actions() == ()
    with pytest.raises(mr.BadInput, match="seat"):
        state.view(3)


@pytest.mark.parametrize(
    ("state", "text", "rule", "why"),
    [
        (mr.new_game(GAME, 3), "mission red blue green", "setup.missions", "stand-in"),
        (table(dice=["red"]), "sink 9", "sink.tokens", "stand-in"),
        (table(dice=["red"], sinkings=(3, 4)), "sink 6", "sink.tokens", "left: 3, 4 \\(rule"),
        (table(dice=["red"]), "roll red 1", "sink.when", "must turn up"),
        (dealt(), "sink 3", "sink.when", "8 dice"),
        (dealt(), "roll red 6", "turn.roll", "no face 6"),
        (dealt(), "roll blue 1", "turn.roll", "next die"),
        (rolled(dealt()), "use red on blue", "face.circle", "no circle"),
        (rolled(dealt()), "use white", "face.circle", "name the rat"),
        (rolled(table(FOUR)), "use white on blue", "face.circle", "no longer flees"),
        (rolled(table(FOUR)), "use blue", "die.box", "left the game"),
        (rolled(table(dice=["red", "blue"])), "use green", "die.aside", "set aside"),
        (use(table(FOUR), "orange", 2)[0], "cheese 9", "cheese.take", "no cheese worth 9"),
        (mr.Game.load(EXAMPLES / "ship-game.toml").state, "use red", "end.last", "over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_why_in_both_languages(state, text, rule, why):
    with pytest.raises(mr.IllegalAction, match=why) as refused:
        state.parse_action(text)
    assert refused.value.rule == rule and not refused.value.reason.zh.isascii()


@pytest.mark.parametrize(
    "junk",
    [None, "use red", 3, actions.Move("pink", "red"), actions.Roll("red", None), actions.Deal(7)],
)
def test_anything_else_is_refused_too(junk):
    for state in (mr.new_game(GAME, 3), dealt(), rolled(dealt())):
        with pytest.raises(mr.IllegalAction):
            state.apply(junk)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "use",
        "use pink",
        "sink x",
        "sink " + "9" * 5000,
        "roll red",
        "roll red (3",
        "roll red ²²²",
        "roll red ٣",
        "mission red",
        None,
    ],
    ids=range(11),
)
def test_what_names_no_action_is_bad_input(text):
    with pytest.raises(mr.BadInput):
        dealt().parse_action(text)


def test_actions_may_be_typed_loosely():
    state, _ = play(table(dice=["black", "white"]), "ROLL 黑色 船錨X", "roll white ⑪×")
    assert state.rolled == (Face("anchor", crossed=True), Face("number", 11, True, True))
    assert state.parse_action("Ｕｓｅ 白骰给藍鼠") == actions.Move("white", "blue")
