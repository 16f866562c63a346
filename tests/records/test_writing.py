import pickle
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.island.pieces import SPEC
from tests.records.tables import BOOK, THREE, random_game


def test_a_game_survives_being_written_and_read():
    rng = Random(1)
    texts = []
    for _ in range(300):
        game = random_game(rng)
        texts.append(game.dumps())
        assert mr.Game.loads(texts[-1]) == game, texts[-1]
    for rare in (
        '"pass"',
        "trek dock 1-",
        " keep",
        " drop ",
        "lost =",
        "refill = [",
        "monsters = {}",
    ):
        assert any(rare in text for text in texts), rare


def test_two_digit_values_survive():
    house = {"treasure": [{"columns": [1, 2, 3, 4, 5], "cards": [12] * 15}], "reserve": [20]}
    game = mr.Game(mr.new_game("mermaid-island", 3, house=house))
    rng = Random(2)
    while not game.state.is_over:
        game = game.apply(rng.choice(game.state.legal_actions()))
    assert "gather 12" in game.dumps()
    assert mr.Game.loads(game.dumps()) == game


def test_a_record_has_every_ruling_and_every_choice():
    text = mr.Game.load(THREE).dumps()
    rulings = "".join(f'{r.id} = "{r.default}"\n' for r in SPEC.rulings.values())
    assert text == (
        THREE.read_text(encoding="utf-8")
        .replace("[setup]", f"[rulings]\n{rulings}\n[setup]")
        .replace('{ "C" =', "{ C =")
    )


def test_an_unfinished_round_is_left_out():
    whole = mr.Game.load(THREE)
    finished = None
    for length, state in enumerate(whole.states()):
        part = mr.Game(whole.start, whole.actions[:length])
        if state.is_over or str(state.legal_actions()[0]).startswith("tide"):
            finished = part
        if finished:
            assert mr.Game.loads(part.dumps()) == finished
        else:
            with pytest.raises(mr.BadInput, match="whole set-up"):
                part.dumps()


def test_a_game_from_a_later_state_has_no_record():
    whole = mr.Game.load(THREE)
    with pytest.raises(mr.BadInput, match="before the deal"):
        mr.Game(whole.states()[1], whole.actions[1:]).dumps()


def test_a_game_is_a_value_with_every_state_and_event():
    game = mr.Game.load(THREE)
    assert pickle.loads(pickle.dumps(game)) == game
    assert hash(game) == hash(mr.Game(game.start, iter(game.actions)))
    assert (game.states()[0], game.states()[-1]) == (game.start, game.state)
    assert game.events()[-1].rule == "end.winner"
    with pytest.raises(mr.IllegalAction, match="over"):
        game.apply(game.actions[-1])
    with pytest.raises(mr.IllegalAction):
        mr.Game(game.start, game.actions[::-1])


def test_loading_a_faulty_record_raises_its_first_fault():
    with pytest.raises(mr.IllegalAction, match=r"round 2: C has no trek .*\(rule round.commit\)"):
        mr.Game.load(BOOK)


def test_saving_replaces_a_file_whole_or_not_at_all(tmp_path):
    game = mr.Game.load(THREE)
    (path := tmp_path / "game.toml").write_text("old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with pytest.raises(mr.BadInput):
        mr.Game(game.start).save(path)
    assert path.read_text() == "old"
    for nowhere in (tmp_path, tmp_path / "missing" / "game.toml", "a\0b"):
        with pytest.raises(mr.BadInput, match="cannot be written"):
            game.save(nowhere)
    game.save(path)
    assert (mr.Game.load(path), path.stat().st_mode) == (game, mode)
    assert list(tmp_path.iterdir()) == [path]
