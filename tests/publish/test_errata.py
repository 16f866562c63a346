"""The errata sheet."""

import pytest

from mermaid_rules.core.spec import Spec
from mermaid_rules.game import Game
from mermaid_rules.island.publish.corrections import corrected_example
from tests.publish.books import EXAMPLES, ISLAND, NEW_CARDS, SHIP, published

ELSEWHERE = "We cannot fit this example to this edition. Read the one in the new rulebook."


def instead(game, house="", language="en"):
    """Each erratum's replacement, by its id."""
    rows = published(game, house, language).page("errata.html").rows
    spec = Spec(game)
    found = {tuple(row[:2]): row[-1] for row in rows}
    return {
        name: found[spec.cite(each.at)[language], each.printed[language]]
        for name, each in spec.errata.items()
    }


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("game", "errata"), [(ISLAND, 24), (SHIP, 3)])
def test_every_erratum_has_its_place_and_its_replacement(game, errata, language):
    texts = instead(game, "", language)
    assert len(texts) == errata
    for name, text in texts.items():
        assert len(text) > 8 and "{" not in text and "新版规则书" not in text, name
    assert ELSEWHERE not in texts.values()


def test_the_examples_corrections_are_those_of_the_repaired_record():
    brief = published(ISLAND, "", "en").brief
    ours = Game.loads(corrected_example(brief.definition, brief.edition).record)
    repaired = Game.load(EXAMPLES / "book-example-repaired.toml")
    assert ours.actions[: len(repaired.actions)] == repaired.actions and ours.state.is_over
    texts = instead(ISLAND)
    assert texts["example-trek-c-round-2"].endswith("C steps from 2-3 to 2-2.")
    assert texts["example-trek-a-round-3"].startswith("The trek stands")
    assert texts["example-wrong-card"] == (
        "The card at 2-1 is worth 2. Round 2: A gathers a card worth 2 at 1-3."
    )
    assert "carried: 1 point. In the boat: none." in texts["example-vanished-shell"]
    assert texts["example-final-scores"].endswith(f"score: {ours.state.scores()[2]}.")


@pytest.mark.slow
def test_a_move_that_the_edition_allows_stands():
    texts = instead(ISLAND, '[rulings]\nrest_card = "returns"\n[house]\nhand = { trek = 2 }')
    assert texts["example-trek-c-round-2"].startswith("The trek stands")
    assert texts["example-trek-c-round-2"].endswith("C treks from 2-3 to 3-3.")
    assert "goes straight back into your hand" in texts["number-of-rests"]


def test_an_edition_that_cannot_play_the_example_says_so():
    texts = instead(ISLAND, NEW_CARDS)
    assert texts["example-wrong-card"] == texts["example-final-scores"] == ELSEWHERE
    assert "corrected" not in published(ISLAND, NEW_CARDS, "en").page("errata.html").text


def test_a_replacement_does_not_advise_a_card_that_the_edition_lacks():
    texts = instead(ISLAND, "[house]\nrounds = 1\nhand = { rest = 0 }")
    assert texts.pop("number-of-rests").startswith("This edition has no rest card.")
    assert not [text for text in texts.values() if " rest" in text or "bento" in text]


def test_a_summarys_slips_are_not_laid_to_the_publisher():
    assert "first printing" not in published(SHIP, "", "en").page("errata.html").text
    assert "owners of the first printing" in published(ISLAND, "", "en").page("errata.html").text


def test_the_sheet_lists_what_the_edition_changes_and_no_more():
    book = published(ISLAND, NEW_CARDS, "en")
    text = book.page("errata.html").text
    changed, _, rest = text.partition("read differently")[2].partition("New rules")
    added, _, removed = rest.partition("What this edition settles")[0].partition("no longer apply")
    for rule in ("end.rounds", "flood.loss", "round.resolve", "end.winner", "setup.monsters"):
        assert book.brief.says(rule).en in changed
    assert book.brief.says("dock.unload").en not in changed
    assert book.brief.says("tide.fog").en in added and "Moonlit" in removed
    assert "No rule or number is changed." in published(SHIP, "", "en").page("errata.html").text
