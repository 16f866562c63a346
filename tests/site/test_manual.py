"""The built manual keeps every address that it was released with."""

import re
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released" / "manual.txt"


def test_each_released_page_has_each_of_its_anchors(site):
    lost = []
    for line in RELEASED.read_text(encoding="utf-8").splitlines()[1:]:
        page, *anchors = line.split()
        ids = re.findall(r'\sid="([^"]*)"', (site / page).read_text(encoding="utf-8"))
        lost += [f"{page}#{anchor}" for anchor in anchors if anchor not in ids]
    assert not lost
