"""The rest of what a search can find: each section of the other pages, and each name of an API."""

import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from typing import Final

from docutils import nodes  # type: ignore[import-untyped, unused-ignore]
from sphinx import addnodes
from sphinx.application import Sphinx

from mermaid_rules.adapters.sphinx.site.pages import is_generated
from mermaid_rules.adapters.sphinx.site.search.entries import Entry
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.text import NOTHING, Language, Text, as_text

_ITEMIZED: Final = ("rules", "quick", "errata", "rulings/index", "claims/index")
"""A game's pages of things that are results by themselves. These are found by title alone."""
_RULE_TITLES: Final = ("vocabulary", "rule")
"""A section that only lists the rules, and so would match whatever they do."""
_UNREAD: Final = (
    nodes.section,
    nodes.title,
    nodes.literal_block,
    nodes.comment,
    nodes.image,
    nodes.substitution_definition,
    nodes.system_message,
    addnodes.desc,
)
_HAN: Final = re.compile("[\u4e00-\u9fff]")


def of_site(app: Sphinx, volumes: Sequence[Volume]) -> Iterator[Entry]:
    """Those of every page but a ruling's, a claim's, and one that asks not to be searched."""
    titles = {volume.game: volume.spec.book.title for volume in volumes}
    for name in sorted(app.env.found_docs):
        if {"nosearch", "no-search"} & app.env.metadata[name].keys():
            continue
        if not is_generated(app, name):
            yield from _page(app, name, "manual", "", NOTHING)
            continue
        game, _, part = name.partition("/")[2].partition("/")
        if game not in titles:
            yield from _page(app, name, "manual", "", NOTHING)
        elif part in _ITEMIZED:
            title, pages = as_text(app.env.titles[name].astext()), {_language(app, name): name}
            yield Entry("manual", pages, "", title, NOTHING, titles[game], game)
        elif not part.startswith(("rulings/", "claims/")):
            found = _page(app, name, "page", game, titles[game])
            yield from (entry for entry in found if (part, entry.anchor) != _RULE_TITLES)


def _page(app: Sphinx, name: str, kind: str, game: str, book: Text) -> Iterator[Entry]:
    tree, heading = app.env.get_doctree(name), as_text(app.env.titles[name].astext())
    pages = {_language(app, name, tree): name}
    for at, section in enumerate(tree.findall(nodes.section)):
        above = [book] if game else [Text("Manual", "手册")]
        above += [heading] if at and heading.en not in (book.en, book.zh) else []
        anchor = section["ids"][0] if at and section["ids"] else ""
        title, trail = as_text(section[0].astext()), Text(" · ", " · ").join(above)
        yield Entry(kind, pages, anchor, title, _prose(section), trail, game)
    for signature in tree.findall(addnodes.desc_signature):
        for anchor in signature["ids"][:1]:
            title = as_text(signature.get("fullname") or signature.astext())
            trail = as_text(" · ".join(filter(None, [heading.en, signature.get("module")])))
            yield Entry(
                "api", pages, anchor, title, _prose(signature.parent[-1]), trail, "", anchor
            )


def _language(app: Sphinx, name: str, tree: nodes.document | None = None) -> Language:
    """That of a page's folder; or for a page that an author wrote, that of its characters."""
    text = tree.astext() if tree and not is_generated(app, name) else ""
    return "zh" if name.startswith("zh/") or 8 * len(_HAN.findall(text)) > len(text) else "en"


def _prose(element: nodes.Element) -> Text:
    """An element's own words, without those of the sections and names inside it."""
    return as_text(" ".join("".join(map(_words, element.children)).split()))


def _words(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return str(node.astext())
    if isinstance(node, nodes.raw):
        reader = _Visible()
        reader.feed(node.astext())
        return "".join(reader.words)
    if isinstance(node, _UNREAD):
        return " "
    return "".join(map(_words, node.children)) + ("" if isinstance(node, nodes.Inline) else " ")


class _Visible(HTMLParser):
    """The words of some HTML, without its pictures, listings and the stories of its games."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self._skipped, self._depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        unread = tag in ("svg", "pre", "script", "style") or {"stepper", "trail"} & {*classes}
        if unread and not self._depth:
            self._skipped = tag
        self._depth += tag == self._skipped

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag == self._skipped
        if not self._depth:
            self._skipped = ""

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.words.append(data)
