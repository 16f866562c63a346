"""Every event has a sentence."""

import re
from string import Formatter

import pytest
from attrs import fields_dict

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.island import DOCK, Place, Treasure
from mermaid_rules.island import events as e
from mermaid_rules.island.narration import SENTENCES, narrate
from mermaid_rules.island.pieces import SPEC
from tests.specs_support import every_game, random_steps, told


@every_game
def test_every_event_of_random_games_is_narrated(game):
    events = {event for _, events in random_steps(game) for event in events}
    assert len(events) > 100
    for event in events | {event.redacted(0) for event in events}:
        words = definition_of(game).narrate(event)
        assert words.en.endswith((".", "!")) and words.zh.endswith(("。", "！")), event
        assert not re.search(r"[{}_]|None|  ", words.en + words.zh), words
        assert not re.search("[a-z]{2}", words.zh), words


def test_even_the_rarest_event_has_a_sentence_that_fits_it():
    assert told("mermaid-island") <= {(kind.__name__, rule) for kind, rule in SENTENCES}
    assert {rule for _, rule in SENTENCES} == {r.id for r in SPEC.rules.values() if not r.table}
    for (kind, _), sentence in SENTENCES.items():
        en, zh = (
            {name for _, name, _, _ in Formatter().parse(words) if name} - {"s"}
            for words in (sentence.en, sentence.zh)
        )
        assert en == zh <= {"who", *fields_dict(kind)}, sentence


@pytest.mark.parametrize(
    ("event", "en", "zh"),
    [
        (
            e.Moved("action.trek", 0, DOCK, Place(2, 1)),
            "A treks from the dock to 2-1.",
            "A 从码头跋涉到 2-1。",
        ),
        (
            e.Stole("prank.steal", 2, 0, Treasure(2, 1)),
            "C steals a card worth 2+1 from A.",
            "C 从 A 那里抢到一张 2+1 分宝物。",
        ),
        (
            e.Unloaded("dock.unload", 1, (Treasure(1), Treasure(3))),
            "B unloads 2 cards (1, 3) into the boat.",
            "B 把 2 张宝物（1、3 分）卸入小舟。",
        ),
        (
            e.Rolled("action.subdue", 3, "crab", 2, 3),
            "D rolls 2 against the crab, which bonuses make 3.",
            "D 对寄居蟹掷出 2 点，加成后为 3 点。",
        ),
        (
            e.Recovered("action.rest", 0, ()),
            "A rests, with no card to take back.",
            "A 休整，没有牌可收回。",
        ),
        (e.Won("end.winner", 0, 1), "A wins with 1 point.", "A 以 1 分获胜。"),
    ],
)
def test_sentences(event, en, zh):
    assert narrate(event) == Text(en, zh)


def test_a_redacted_commit_names_no_card():
    event = e.Committed("round.commit", 1, "prank")
    assert narrate(event.redacted(1)).en == "B lays prank face down."
    assert narrate(event.redacted(0)) == Text("B lays a card face down.", "B 暗置了一张牌。")
