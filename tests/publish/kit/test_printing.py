"""The kit as Chromium prints it."""

import pytest

from tests.publish.conftest import MM, PAPERS
from tests.publish.kit.support import made, squeezed

pytestmark = pytest.mark.slow

FAULTS = """() => {
  const faults = [], slack = 0.5;
  const box = (element) => element.getBoundingClientRect();
  const inside = (a, b) => a.left >= b.left - slack && a.right <= b.right + slack
    && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  for (const sheet of document.querySelectorAll(".sheet")) {
    const texts = [...sheet.querySelectorAll("text")].map((text) => [text, box(text)]);
    texts.forEach(([text, own], index) => {
      if (!inside(own, box(sheet))) faults.push(`off the sheet: ${text.textContent}`);
      for (const [other, theirs] of texts.slice(0, index))
        if (other.parentNode !== text.parentNode && meet(own, theirs))
          faults.push(`${text.textContent} lies on ${other.textContent}`);
    });
    for (const piece of sheet.querySelectorAll(".piece")) {
      if (!inside(box(piece), box(sheet))) faults.push(`off the sheet: ${piece.dataset.kind}`);
      if (!inside(box(piece), box(piece.firstElementChild)))
        faults.push(`over its edge: ${piece.dataset.piece} ${piece.dataset.kind}`);
    }
  }
  const cover = document.querySelector(".cover");
  if (!inside(box(cover.lastElementChild), box(cover))) faults.push("the cover is too long");
  return faults;
}"""


def drawn(page, wide, high):
    """How many shapes on a PDF page have a size in millimetres, give or take their lines."""
    bounds = [shape.get_bounds() for shape in page.get_objects()]
    sizes = [((right - left) / MM, (top - bottom) / MM) for left, bottom, right, top in bounds]
    return sum(0 <= w - wide < 0.45 and 0 <= h - high < 0.45 for w, h in sizes)


@pytest.mark.parametrize(
    ("name", "language", "paper"),
    [
        ("island", "en", "A4"),
        ("island", "zh", "Letter"),
        ("strange island", "en", "Letter"),
        ("strange island", "zh", "A4"),
        ("ship", "en", "Letter"),
        ("strange ship", "zh", "A4"),
    ],
)
def test_a_kit_prints_whole_and_at_true_size(printed, tmp_path, name, language, paper):
    kit = made(name, language)
    (path := tmp_path / "printables.html").write_text(kit.html, encoding="utf-8")
    print_out = printed(path, paper)
    assert print_out.page.evaluate(FAULTS) == []
    assert len(print_out.pdf) == len(kit.sheets)
    wide, high = PAPERS[paper]
    for number, (page, sheet) in enumerate(zip(print_out.pdf, kit.sheets, strict=True), 1):
        decks = ("action", "tide", "character", "mission")
        assert drawn(page, 44, 68) == sum(each.get("data-piece") in decks for each in sheet)
        assert drawn(page, 100, 2.5) == 1
        within = page.get_textpage().get_text_bounded(
            9.5 * MM, 9.5 * MM, (wide - 9.5) * MM, (high - 9.5) * MM
        )
        assert f"{number}/{len(kit.sheets)}" in squeezed(within)
        assert len(squeezed(within)) >= 0.98 * len(squeezed(sheet))
