"""No record crashes the referee, and it agrees with the engine on which records are legal."""

import re
from collections import Counter
from random import Random

from attrs import evolve

import mermaid_rules as mr
from mermaid_rules.core.values import FrozenDict, put
from mermaid_rules.island import Treasure
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.records import Play, format_record, record_of, referee_record
from tests.records.tables import SIX, random_game, random_rulings


def mutated(record, plays, rng):
    """The record with one thing changed."""
    index = rng.randrange(len(record.rounds))
    written, seat = record.rounds[index], rng.randrange(len(record.players))
    play = written.plays[seat]
    match rng.randrange(12):
        case 0:
            return evolve(record, edition=record.edition.changed(random_rulings(rng)))
        case 1:
            return evolve(record, players=tuple(rng.sample(record.players, len(record.players))))
        case 2:
            character = rng.choice(SPEC.ids("character"))
            return evolve(record, players=put(record.players, seat, character))
        case 3:
            return evolve(record, rounds=(*record.rounds, written))
        case 4:
            written = evolve(written, tide=rng.choice(SPEC.ids("tide")))
        case 5:
            written = evolve(written, refill=rng.choice((None, (1,), (2, 2), (1, 2, 3))))
        case 6:
            cards = tuple(Treasure(rng.randint(1, 2)) for _ in range(rng.randint(0, 2)))
            written = evolve(written, lost=FrozenDict(rng.choice(({}, {seat: cards}))))
        case 7:
            written = evolve(written, plays=put(written.plays, seat, Play(play.card)))
        case _:
            written = evolve(written, plays=put(written.plays, seat, rng.choice(plays)))
    return evolve(record, rounds=put(record.rounds, index, written))


def mutants(seed, games, each):
    rng = Random(seed)
    records = [record_of(g.start, g.actions) for g in (random_game(rng) for _ in range(games))]
    plays = list(dict.fromkeys(p for r in records for written in r.rounds for p in written.plays))
    for record in records:
        for _ in range(each):
            mutant = record
            for _ in range(rng.choice((1, 1, 2, 4, 20))):
                mutant = mutated(mutant, plays, rng)
            yield mutant


def action_cards(player):
    return sorted(player.hand + player.fatigue + player.spent)


def treasure_count(state):
    on_board = sum(len(cell.treasure) for column in state.board for cell in column)
    held = sum(len(player.carry + player.boat) for player in state.players)
    return on_board + held + len(state.reserve + state.gone) + sum(map(len, state.undealt))


def test_changed_games_are_refereed_soundly():
    verdicts = Counter()
    for record in mutants(seed=3, games=150, each=12):
        replay = referee_record(record)
        verdicts[bool(replay.faults)] += 1
        for scene in replay.scenes:
            assert treasure_count(scene.state) == treasure_count(replay.start)
            for player in scene.state.players:
                assert action_cards(player) == list(record.edition.hand_of(player.character))
        assert all(fault.rule in SPEC.rules for fault in replay.faults)
        assert (rounds := [fault.round for fault in replay.faults]) == sorted(rounds)
        if replay.faults:
            continue
        assert mr.Game(replay.start, replay.actions).state == replay.scenes[-1].state
        played = record_of(replay.start, replay.actions)
        for written, whole in zip(record.rounds, played.rounds, strict=True):
            assert written.refill in (None, whole.refill)
            assert all(whole.lost.get(seat, ()) == cards for seat, cards in written.lost.items())
            for play, full in zip(written.plays, whole.plays, strict=True):
                assert (play.card, sorted(play.shares)) == (full.card, sorted(full.shares))
                assert set(play.details) <= set(full.details)
    assert min(verdicts[True], verdicts[False]) > 200


def test_changed_games_are_told_in_both_languages(cli, tmp_path):
    paths = []
    for number, record in enumerate(mutants(seed=4, games=20, each=2)):
        paths.append(tmp_path / f"{number}.toml")
        paths[-1].write_text(format_record(record), encoding="utf-8")
    for language in ("en", "zh"):
        run = cli("replay", "--lang", language, *paths)
        assert (run.status, run.err) == (1, "")
        assert not re.search("[{}]|None", run.out)


def test_a_mistyped_file_gets_a_verdict_or_an_error(cli, tmp_path):
    rng = Random(5)
    words = re.findall(r"\w+|\W", SIX.read_text(encoding="utf-8"))
    others = [*words, "小", "＋", "“", "\\", "true", "1.5", "[]", "{}", "1979-05-27", "²", "٣"]
    paths = [tmp_path / f"{number}.toml" for number in range(600)]
    for path in paths:
        typed = list(words)
        at = rng.randrange(len(typed))
        typed[at : at + rng.randint(0, 3)] = rng.choices(others, k=rng.randint(0, 2))
        path.write_text("".join(typed), encoding="utf-8")
    lines = cli("replay", "--json", *paths).lines
    assert [line["file"] for line in lines] == list(map(str, paths))
    assert {line.get("legal") for line in lines} == {True, False, None}
