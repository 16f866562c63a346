"""The rulebook and the errata sheet in Chromium: on paper, and on a phone."""

import pytest

from tests.publish.books import ISLAND, NEW_CARDS, SHIP, published
from tests.publish.conftest import MM

pytestmark = pytest.mark.slow

CROWDED = "[house]\nrounds = 1\n" + "".join(
    f'[house.new_{deck}.c{n}]\nname = "{"W" * 28}{deck[0]}{n}"\n{more}'
    "adjust = { trek_steps = 1, carry_limit = 1, roll_bonus = 2 }\n"
    for deck, more in (("tides", "copies = 1\nfloods = 1\n"), ("characters", ""))
    for n in range(6)
)
STICKING_OUT = """() => [...document.querySelectorAll('body *')].filter(it => {
    const frame = it.closest('svg') ?? it.parentElement, box = it.getBoundingClientRect();
    if (it.closest('svg') && !it.matches('text, svg')) return false;
    const room = (frame === it ? it.parentElement : frame).getBoundingClientRect();
    const scrolls = getComputedStyle(frame).overflowX == 'auto';
    return box.width && !scrolls && (box.left < room.left - 1 || box.right > room.right + 1);
}).map(it => it.outerHTML.slice(0, 80))"""
BOOKS = {
    "island-en": (ISLAND, "", "en", "Letter"),
    "island-zh": (ISLAND, NEW_CARDS, "zh", "A4"),
    "crowded": (ISLAND, CROWDED, "en", "Letter"),
    "ship-en": (SHIP, "", "en", "A4"),
    "ship-zh": (SHIP, "", "zh", "Letter"),
}


def print_checked(printed, path, html, paper):
    path.write_text(html, encoding="utf-8")
    result = printed(path, paper)
    for page in result.pdf:
        text = page.get_textpage()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        assert len(boxes) > 3, "a page is all but empty"
        assert min(box[0] for box in boxes) > 16 * MM
        assert max(box[2] for box in boxes) < page.get_width() - 16 * MM
    result.page.set_viewport_size({"width": 665, "height": 900})  # A4, less its margins.
    assert result.page.evaluate(STICKING_OUT) == []
    result.page.emulate_media(media="screen")
    result.page.set_viewport_size({"width": 360, "height": 700})
    assert result.page.evaluate(STICKING_OUT) == []
    assert result.page.evaluate("document.documentElement.scrollWidth") <= 360
    return result


@pytest.mark.parametrize(("game", "house", "language", "paper"), BOOKS.values(), ids=BOOKS)
def test_nothing_is_cut_and_the_reference_is_the_last_page(
    printed, tmp_path, game, house, language, paper
):
    book = published(game, house, language)
    result = print_checked(printed, tmp_path / "book.html", book.files["rulebook.html"], paper)
    on_paper = "".join(result.texts[-1].split())
    whole = "".join(result.page.inner_text(".reference").split())
    assert whole[:3] in on_paper[:20]
    assert len(whole) <= len(on_paper) <= len(whole) + 40  # It adds the numbers of lists and page.


@pytest.mark.parametrize(("language", "paper"), [("en", "A4"), ("zh", "Letter")])
def test_the_errata_sheet_prints(printed, tmp_path, language, paper):
    html = published(ISLAND, "", language).files["errata.html"]
    assert len(print_checked(printed, tmp_path / "errata.html", html, paper).pdf) <= 7
