"""Generated pages, and how Sphinx reads them.

A page is HTML in which each heading has a line to itself. It is kept as a file among the sources,
so that Sphinx sees what has changed. Its headings become sections, and the rest stays as it is.
Its links name pages, not addresses: those depend on the builder, and are filled in as it writes.
"""

import json
import re
from collections.abc import Iterable
from functools import partial
from html import unescape
from pathlib import Path
from typing import Any, Final, NamedTuple

from docutils import nodes  # type: ignore[import-untyped, unused-ignore]
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser

from mermaid_rules.formats.files import write_text

SUFFIX: Final = ".page"
_HEADING = re.compile(r'^<h(\d) id="([^"]+)">(.*)</h\1>$', re.MULTILINE)
_LINK = re.compile(r'(?<=href=")page:([^"#]+)')


class Page(NamedTuple):
    """`name` is its path in the site. With `under`, that page stands for it in the menu."""

    name: str
    html: str
    children: tuple[str, ...] = ()
    under: str | None = None
    searched: bool = True


def link_to(name: str) -> str:
    """The `href` of the page that has this path in the site. An `#anchor` may follow it."""
    return f"page:{name}"


def fill_in_links(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Turn each `link_to` in a page into the builder's way from this page to that one."""
    if "body" in context:
        way = partial(app.builder.get_relative_uri, name)
        context["body"] = _LINK.sub(lambda link: way(link[1]), context["body"])


def write(source: Path, pages: Iterable[Page]) -> None:
    """Bring the generated files up to date. Their folders tell git to ignore them."""
    texts = {
        source / f"{page.name}{SUFFIX}": json.dumps(page._asdict(), ensure_ascii=False)
        for page in pages
    }
    for folder in {source / path.relative_to(source).parts[0] for path in texts}:
        texts[folder / ".gitignore"] = "*\n"
        for stale in set(folder.rglob(f"*{SUFFIX}")) - set(texts):
            stale.unlink()
    for path, text in texts.items():
        if not path.is_file() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_text(path, text)


class PageParser(Parser):
    supported = ("rulebook-page",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        page = Page(**json.loads(inputstring))
        metadata = document.settings.env.metadata[page.name]
        metadata |= {"orphan": True, "under": page.under}
        if not page.searched:
            metadata["nosearch"] = True
        _, *parts = _HEADING.split(page.html)
        open_sections: list[nodes.Element] = [document]
        for level, anchor, title, html in zip(*[iter(parts)] * 4, strict=True):
            section = nodes.section(ids=[unescape(anchor)])
            section += nodes.title(text=unescape(title))
            section += nodes.raw(text=html, format="html")
            del open_sections[int(level) :]
            open_sections[-1].append(section)
            open_sections.append(section)
        if page.children:
            open_sections[1].append(_menu(page))


def _menu(page: Page) -> addnodes.toctree:
    return addnodes.toctree(
        parent=page.name,
        entries=[(None, child) for child in page.children],
        includefiles=list(page.children),
        maxdepth=1,
        caption=None,
        glob=False,
        hidden=True,
        includehidden=False,
        numbered=0,
        titlesonly=True,
    )
