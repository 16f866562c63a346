"""Finds dead links in built pages, and anything that they would load from elsewhere."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

_LINK = re.compile(r'<(\w+)\s(?:[^<>]*?\s)?(?:href|src)="([^"]*)"')
_ID = re.compile(r'\sid="([^"]*)"')


def faults(site: Path, pages: Iterable[str], index: str = "") -> Iterator[str]:
    """What is wrong with the links of these pages. Links to other sites are not followed.

    A link to a folder leads to the file `index` in it. With no `index`, it is dead.
    """

    @cache
    def anchors(name: str) -> set[str] | None:
        if not (site / name).is_file():
            return None
        text = (site / name).read_text(encoding="utf-8") if name.endswith(".html") else ""
        return {"", *map(unescape, _ID.findall(text))}

    for page in pages:
        for tag, written in dict.fromkeys(_LINK.findall((site / page).read_text(encoding="utf-8"))):
            link = urlsplit(unescape(written))
            if link.scheme or link.netloc:
                if tag != "a" and link.scheme != "data":
                    yield f"{page}: loads {written} from elsewhere"
                continue
            path = unquote(link.path) + (index if link.path.endswith("/") else "")
            name = os.path.normpath(f"{page}/../{path}") if path else page
            if unquote(link.fragment) not in (anchors(name) or ()):
                yield f"{page}: dead link to {written}"
