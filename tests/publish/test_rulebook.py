"""What the rulebook says, in HTML and in Markdown."""

import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.island import events as e
from mermaid_rules.island.pieces import Place, Treasure
from mermaid_rules.island.publish import chapters, story
from mermaid_rules.island.publish.example import wasted
from mermaid_rules.workbench.publish.as_markdown import markdown
from mermaid_rules.workbench.publish.choosing import best_game
from mermaid_rules.workbench.publish.document import Document, Items, Paragraph, Section, Table
from mermaid_rules.workbench.publish.example import Scene, refereed
from mermaid_rules.workbench.publish.parts import parts_of
from mermaid_rules.workbench.publish.questions import answers
from tests.publish.books import (
    EXAMPLES,
    GOOFSPIEL,
    HOSTILE,
    ISLAND,
    NEW_CARDS,
    PIG,
    SHIP,
    Page,
    brief_of,
    published,
    squeezed,
)

SHIPPED = [(ISLAND, ""), (ISLAND, NEW_CARDS), (SHIP, "")]
AUTHORS = [(PIG, "[house]\ngoal = 12"), (GOOFSPIEL, "[house]\ncards = 4")]
NAMES = ["island", "new-cards", "ship", "pig", "goofspiel"]


def rendered(text):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))


def holds_every_rule(book):
    html, md = book.page(), rendered(book.files["rulebook.md"])
    for rule in book.brief.rules.values():
        says = squeezed(rule.says[book.brief.language])
        if says:
            assert (says in html.text) == (says in md.text) == rule.in_force, rule.rule.id
    assert [list(map(squeezed, row)) for row in html.rows] == [
        list(map(squeezed, row)) for row in md.rows
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("game", "house"), SHIPPED + AUTHORS, ids=NAMES)
def test_both_copies_have_every_rule_of_the_edition_and_the_same_tables(game, house, language):
    holds_every_rule(published(game, house, language))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("game", "house"), SHIPPED, ids=NAMES[:3])
def test_a_family_meets_no_id_no_citation_and_no_other_language(game, house, language):
    page = published(game, house, language).page()
    words = f"{page.text} {page.drawn}".replace(HOSTILE, "")
    foreign = "[A-Za-z]{2}" if language == "zh" else "[\u4e00-\u9fff]"
    jargon = r"[a-z][._][a-z]|[{}]|\bL\d|\blines? \d|\)x|solver|proved|\bbot\b|\bseed|\bruling"
    assert not re.findall(f".{{,20}}(?:{foreign}|{jargon})", re.sub("Reiner Knizia", "", words))


@pytest.mark.parametrize("name", ["rulebook.html", "errata.html"])
def test_a_page_stands_alone_and_users_text_stays_text(name):
    book = published(ISLAND, NEW_CARDS, "en")
    page = book.page(name)
    assert HOSTILE in page.text and "<i>|*Crane*" in page.text
    assert not {"script", "i", "img", "iframe", "object"} & {tag for tag, _ in page.tags}
    addresses = [given[key] for _, given in page.tags for key in ("href", "src") if key in given]
    assert all(address.startswith(("#", "data:")) for address in addresses)
    assert not re.search(r"url\(|@import", book.files[name])


def test_each_picture_is_a_well_formed_file():
    book = published(ISLAND, NEW_CARDS, "en")
    drawn = [ElementTree.fromstring(svg) for name, svg in book.files.items() if ".svg" in name]
    assert len(drawn) == 5 and "<i>|*Crane*" in "".join(drawn[-1].itertext())


@pytest.mark.parametrize(
    "words",
    [
        HOSTILE,
        "1. one",
        "2) two",
        "- a",
        "+ b",
        "---",
        "===",
        "> q",
        "a\n\n    b",
        "![x](y)",
        "a\\",
    ],
)
def test_markdown_keeps_words_as_they_are_wherever_they_stand(words):
    said = Paragraph(words)
    blocks = [said, Paragraph(words, words, True), Items([said]), Table([words], [[words]])]
    page = rendered(
        markdown(Document(Text("T", "T"), Text("", ""), [Section(words, blocks)]), "en")
    )
    assert page.text == " ".join(["T", *[squeezed(words)] * 7])
    assert " ".join(tag for tag, _ in page.tags) == (
        "h1 h2 p blockquote p strong ul li table thead tr th tbody tr td"
    )


def test_the_tables_are_counted_from_the_edition():
    usual, ours = published(ISLAND, "", "en").page(), published(ISLAND, NEW_CARDS, "en").page()
    assert [usual.row(name)[0] for name in ("Action cards", "Treasure cards")] == ["36", "30"]
    assert usual.row("2 points") == ["2", "2", "1", "0", "7"]
    assert usual.row("Monsters in column 3") == ["1", "1", "1", "2", "2"]
    assert (usual.row("Tide cards")[0], ours.row("Tide cards")[0]) == ("12", "13")
    assert ours.row("Fog")[:2] == ["3", "0"] and ours.row("Eel") == ["2", "5", "2 in 6"]
    assert re.search("1. Rest.*2. Prank.*3. Trek", squeezed(reference(NEW_CARDS)))


def reference(house):
    text = published(ISLAND, house, "en").files["rulebook.md"]
    return text.partition("## Quick reference")[2].replace("*", "")


def test_what_the_edition_lacks_is_not_mentioned():
    lacking = r"(?i)moonlit|\brip\b|drift|shark|neighbour|small boat|prank fest"
    assert re.search(lacking, published(ISLAND, "", "en").page().text)
    page = published(ISLAND, NEW_CARDS, "en").page()
    assert not re.findall(lacking, page.text + page.drawn)


def test_the_questions_are_those_that_matter_with_the_editions_answers():
    def asked(game, house):
        return {each.lead.en: each.says.en for each in answers(brief_of(game, house))}

    usual, ours = asked(ISLAND, ""), asked(ISLAND, NEW_CARDS)
    assert len(usual) == 14
    assert usual.keys() - ours.keys() == {
        "When does the rip current move the pawns?",
        "Whom does Chiikawa's ability help?",
    }
    assert ours["How is the loss from an odd load rounded in a wash?"].startswith("Up")
    ship = asked(SHIP, "[house]\nsinking_dice = 3\nlast_rats = 3")
    assert "3 dice" in "".join(ship.values()) and "two" not in str(ship)


def test_the_ship_says_which_pieces_are_stand_ins():
    assert "on these pieces: dice, missions, sinking tokens, cheese tokens." in (
        published(SHIP, "", "en").page().text
    )
    own = published(SHIP, "[house]\ncheese = [1, 1, 1, 1, 9]", "en").page()
    assert "dice, missions, sinking tokens. What" in own.text


def test_the_example_is_played_with_the_new_cards_and_scored_by_the_engine():
    book = published(ISLAND, NEW_CARDS, "en")
    end = Game.loads(book.files["rulebook-example.toml"]).state
    assert end.is_over and end.edition == book.brief.edition
    row = book.page().row("B Hachiware")
    assert int(row[-1]) == end.scores()[1] == sum(map(int, row[1:-1]))
    assert end.players[-1].character == "crane"


def test_the_example_does_not_recite_a_new_cards_numbers():
    text = published(ISLAND, NEW_CARDS, "en").page().text
    assert re.search(r"The Fog tide affects [ABC]\.|ability applies to C\.", text)
    assert "takes effect" not in text


def test_a_prank_within_one_cell_is_not_told_as_a_jump():
    book = published(ISLAND, "", "en")
    end = Game.loads(book.files["rulebook-example.toml"]).state
    here, there = Place(1, 1), Place(2, 1)
    jumps = [e.Jumped("action.prank", seat, at, here, 2) for seat, at in enumerate([here, there])]
    scene = Scene([e.Flipped("tide.flip", None, 1, "calm"), *jumps], end)
    (told,) = story._round(book.brief, 1, scene).blocks
    assert [line.says.en for line in told.blocks[1].entries] == [
        "A plays the prank on C, who is in the same place.",
        "B jumps from 2-1 to C at 1-1.",
    ]


def test_a_marked_card_is_not_shown_as_one_of_a_higher_value():
    assert story.worths([Treasure(1), Treasure(3, 2)]).en == "1 point, 3+2 points"


def test_the_book_says_how_to_count_thefts_only_if_they_score():
    tally = "lay +1 marks on your character card"
    assert tally in published(ISLAND, "", "en").page().text
    brief = brief_of(ISLAND, '[rulings]\nusagi_bonus = "card"')
    assert tally not in str(chapters.chapter(brief, "characters", None))


@pytest.mark.slow
def test_the_standard_example_teaches():
    brief = brief_of(ISLAND)
    parts, edition = parts_of(brief.definition), brief.edition
    begun = Game(brief.definition.start(parts.players(edition), edition))
    game = best_game(begun, parts.bot(edition), parts.merit, parts.effort(edition))
    kinds = {type(event) for event in game.events()}
    assert kinds >= {e.Took, e.Subdued, e.Stole, e.Recovered, e.Flooded, e.Unloaded}
    assert not kinds & {e.Idled, e.Passed} and not wasted(game.events())
    assert all(player.boat for player in game.state.players) and len(game.state.winners()) == 1


NO_DIE_MOVES = "\n".join(
    f'dice.{colour} = ["(anchor) x"]'
    for colour in ("red", "orange", "yellow", "green", "blue", "purple", "black", "white")
)
ODD = {
    "solo": (ISLAND, "[house]\nplayers = [1]\nrounds = 2", "A ends with"),
    "two": (ISLAND, "[house]\nplayers = [2]\nrounds = 1\nmonster_columns = []", "Cards played: A"),
    "bare": (
        ISLAND,
        '[house]\nhand = ["trek"]\ntides = ["normal", "normal"]\nrounds = 2',
        "A has no card, and passes.",
    ),
    "endless": (SHIP, f"[house]\n{NO_DIE_MOVES}", "We stop here"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "house", "told"), ODD.values(), ids=ODD)
def test_an_odd_edition_still_has_a_whole_book(game, house, told):
    book = published(game, house, "en")
    holds_every_rule(book)
    assert told in book.page().text and len(book.page().text) < 25_000
    assert Game.loads(book.files["rulebook-example.toml"]).actions


def test_a_game_that_is_stuck_is_told_as_such():
    brief = brief_of(SHIP)
    example = refereed(brief.definition, Game.load(EXAMPLES / "ship-deadlock.toml"))
    *_, last = parts_of(brief.definition).story(brief, example)
    assert last.says.en.startswith("Here the game is stuck")
