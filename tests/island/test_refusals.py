"""An illegal action says why, and names its rule; text that names no action is bad input."""

import pytest

import mermaid_rules as mr
from mermaid_rules.island import actions
from tests.island.scenario import Table, pawn


def playing(tide="calm", commits="", *moves, **terms):
    """A carries a card at 1-1, under a crab; B is at the dock; C is on a card at 3-1."""
    pawns = pawn("1-1", "2", fatigue="gather gather"), pawn(), pawn("3-1")
    table = Table(*pawns, cells={"1-1": "crab", "3-1": "3"}, flooded=2, **terms)
    return table.play(tide, commits, *moves).state


NEW = mr.new_game("mermaid-island", 3)
DEALT = mr.Game(NEW, [actions.Deal(int(value)) for value in "111122223233345"]).state
SHARKED = DEALT.apply(DEALT.parse_action("monster shark 3-1"))
TREK = playing("calm", "trek gather subdue")
STEP = playing("calm", "prank gather subdue")
JUMP = playing("calm", "rest prank subdue")
ROLL = playing("calm", "subdue gather subdue")
DROP = playing("calm", "subdue gather subdue", "roll 1")
TAKE = playing("calm", "rest gather gather")
SHARE = Table(pawn("1-1"), pawn("1-1", fatigue="trek")).play("calm", "rest gather").state


@pytest.mark.parametrize(
    ("state", "text", "rule", "why"),
    [
        (NEW, "deal 3", "setup.treasure", "no 3-point card left"),
        (NEW, "keep", "setup.treasure", "a treasure card must be dealt"),
        (DEALT, "monster crab 4-1", "setup.monsters", "free cell of column 3"),
        (SHARKED, "monster shark 4-1", "setup.monsters", "no shark left"),
        (playing("calm", "rest rest rest"), "tide calm", "tide.flip", "no calm card left"),
        (playing("shell"), "refill 5", "tide.shell", "no 5-point card"),
        (playing(), "commit gather", "round.commit", "in the fatigue pile"),
        (
            playing("calm", "rest rest rest", "tide dawn"),
            "commit rest",
            "round.commit",
            "left the game",
        ),
        (SHARE, "recover gather", "rest.shared", "no gather card in the fatigue pile"),
        (TREK, "move 3-2", "action.trek", "no walk of 1 to 2 steps"),
        (TREK, "move 4-1", "action.trek", "under water"),
        (TREK, "move 1-4", "setup.board", "no cell 1-4"),
        (TREK, "move dock 2-1", "trek.dock", "through the dock"),
        (
            playing("calm", "trek rest rest", dock_passage="stops"),
            "move dock 1-2",
            "trek.dock",
            "ends when",
        ),
        (STEP, "move 1-1", "prank.step", "not exactly one step"),
        (STEP, "move dock 1-2", "prank.step", "cannot pass through the dock"),
        (STEP, "jump C", "prank.step", "no other player carries"),
        (JUMP, "move 1-1", "action.prank", "B must jump"),
        (JUMP, "jump B", "action.prank", "another player"),
        (JUMP, "jump D", "action.prank", "nobody sits"),
        (playing("calm", "rest rest prank"), "jump B", "action.prank", "at the dock"),
        (
            playing("calm", "rest prank rest", prank_target="carrier"),
            "jump C",
            "action.prank",
            "carries nothing",
        ),
        (JUMP.apply(actions.Jump(0)), "give 2+1", "prank.steal", "carries no 2+1, only 2"),
        (ROLL, "roll 7", "action.subdue", "1 to 6"),
        (DROP, "drop 1", "subdue.drop", "carries no 1"),
        (DROP, "keep", "character.hachiware", "only Hachiware"),
        (TAKE, "take 2", "action.gather", "which holds 3"),
        (playing("calm", "rest rest rest", after=5), "keep", "end.rounds", "over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_rule_and_reason(state, text, rule, why):
    with pytest.raises(mr.IllegalAction) as refused:
        state.parse_action(text)
    assert refused.value.rule == rule
    assert why in str(refused.value)


@pytest.mark.parametrize("junk", [None, "dock", -1, 2.5, (), (1, 2, 3), ("a", "b"), [1], {}])
def test_an_action_built_from_the_wrong_things_is_just_illegal(junk):
    kinds = [
        actions.Deal,
        actions.Flip,
        actions.Draw,
        actions.Roll,
        actions.Commit,
        actions.Recover,
    ]
    kinds += [actions.Move, actions.Jump, actions.Give, actions.Take, actions.Drop, actions.Lose]
    wrong = [junk, actions.Lurk(junk, junk), actions.Lurk("crab", junk), *(k(junk) for k in kinds)]
    for state in (
        NEW,
        DEALT,
        playing(),
        playing("shell"),
        SHARE,
        TREK,
        STEP,
        JUMP,
        ROLL,
        DROP,
        TAKE,
    ):
        for action in wrong:
            with pytest.raises(mr.IllegalAction):
                state.apply(action)


@pytest.mark.parametrize(
    ("state", "typed", "meant"),
    [
        (TREK, "  MOVE  2 - 1 ", "move 2-1"),
        (TREK, "move 码头 １－３", "move dock 1-3"),
        (JUMP, "jump ａ", "jump A"),
        (TAKE, "take 夜光贝", "take 3"),
        (TAKE, "take glowing shell", "take 3"),
        (TAKE, "take 3 + 0", "take 3"),
        (playing(), "commit 跋涉", "commit trek"),
        (Table(pawn()).state, "tide Rip Current", "tide rip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_action_is_read_however_it_is_typed(state, typed, meant):
    assert str(state.parse_action(typed)) == meant


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "unknown action"),
        (None, "unknown action"),
        ("mvoe 1-1", "did you mean 'move'"),
        ("commit treck", "did you mean 'trek'"),
        ("move", "too many or too few"),
        ("take", "too many or too few"),
        ("keep 1", "too many or too few"),
        ("move 1-1 1-2", "too many or too few"),
        ("move 0-1", "not a cell"),
        ("jump G", "not a seat"),
        ("roll six", "not a number"),
        ("roll " + "9" * 5000, "not a number"),
        ("take 2+", "not a number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_that_names_no_action_is_bad_input(text, why):
    with pytest.raises(mr.BadInput, match=why):
        TREK.parse_action(text)
