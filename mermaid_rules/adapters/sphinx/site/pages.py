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
from typing import Any, Final, NamedTuple, get_args

from docutils import nodes  # type: ignore[import-untyped, unused-ignore]
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Language, Text
from mermaid_rules.formats.files import cause, write_text

SUFFIX: Final = ".rulebook-page"
UNDER: Final = "rulebook-under"
"""The key in a page's metadata for its `under`."""
_IGNORED: Final = f"/.gitignore\n*{SUFFIX}\n"
_HEADING = re.compile(r'^<h(\d) id="([^"]+)">(.*?)</h\1>$', re.MULTILINE | re.DOTALL)
_LINK = re.compile(r'(?<=href=")page:([^"#]+)')


class Page(NamedTuple):
    """`name` is its path in the site. With `under`, that page stands for it in the menu."""

    name: str
    html: str
    children: tuple[str, ...] = ()
    under: str | None = None
    searched: bool = True
    captions: dict[str, str] | None = None
    """By child: the caption of the group that it begins in the menu."""


def link_to(name: str) -> str:
    """The `href` of the page that has this path in the site. An `#anchor` may follow it."""
    return f"page:{name}"


def file_name(name: str) -> str:
    """An id as the name of a page: safe in a path and an address, and no other id's."""
    safe = re.sub(r"[^\w.-]|^\.", lambda odd: f"~{ord(odd[0]):x}~", name)
    return "index~" if safe == "index" else safe


def is_generated(app: Sphinx, name: str) -> bool:
    """Whether a page is one of these, and not one that the project's author wrote."""
    return UNDER in app.env.metadata.get(name, {})


def finish(app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object) -> None:
    """Turn each `link_to` in a page into the builder's address, and put the page in our style."""
    if is_generated(app, name):
        way = partial(app.builder.get_relative_uri, name)
        body = _LINK.sub(lambda link: way(link[1]), context["body"])
        context["body"] = f'<div class="rulebook">{body}</div>'
        context["sourcename"] = context["page_source_suffix"] = ""  # No "Show source" link.


def refuse_clashes(source: Path, pages: Iterable[Page], suffixes: Iterable[str]) -> None:
    """Raise `BadInput` if an author's page has the address of a generated one."""
    clash = Text(
        "{file}: a game's generated page has the same address; move or rename this file",
        "{file}：某个自动生成的游戏页面地址与它相同；请移动或重命名这个文件",
    )
    for file in (source / f"{page.name}{suffix}" for page in pages for suffix in suffixes):
        if file.suffix != SUFFIX and file.exists():
            raise BadInput(clash.format(file=file))


def write(source: Path, pages: Iterable[Page]) -> None:
    """Bring the generated files up to date. A folder made for them tells git to ignore them."""
    texts = {
        source / f"{page.name}{SUFFIX}": json.dumps(page._asdict(), ensure_ascii=False)
        for page in pages
    }
    for language in get_args(Language):
        for stale in set((source / language).rglob(f"*{SUFFIX}")) - set(texts):
            stale.unlink()
    made: set[Path] = set()
    for path, text in texts.items():
        if missing := [folder for folder in path.parents if not folder.is_dir()]:
            _make_folder(path.parent)
            if made.isdisjoint(path.parents):
                made.add(missing[-1])
                write_text(missing[-1] / ".gitignore", _IGNORED)
        if not path.is_file() or path.read_text(encoding="utf-8") != text:
            write_text(path, text)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        failed = Text("{path}: this folder cannot be made: {why}", "{path}：无法创建文件夹：{why}")
        raise BadInput(failed.format(path=folder, why=cause(error))) from None


class PageParser(Parser):
    supported = ("rulebook-page",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        page = Page(**json.loads(inputstring))
        metadata = document.settings.env.metadata[page.name]
        metadata |= {"orphan": True, UNDER: page.under}
        if not page.searched:
            metadata["nosearch"] = True
        _, *parts = _HEADING.split(page.html)
        open_sections: list[nodes.Element] = [document]
        for level, anchor, title, html in zip(*[iter(parts)] * 4, strict=True):
            section = nodes.section(ids=[unescape(anchor)])
            section += nodes.title(
                text=unescape(" ".join(title.split())), support_smartquotes=False
            )
            section += nodes.raw(text=html, format="html")
            del open_sections[int(level) :]
            open_sections[-1].append(section)
            open_sections.append(section)
        groups: list[list[str]] = []
        for child in page.children:
            if not groups or child in (page.captions or ()):
                groups.append([])
            groups[-1].append(child)
        for group in groups:
            open_sections[1].append(_menu(page, group))


def _menu(page: Page, children: list[str]) -> addnodes.toctree:
    return addnodes.toctree(
        parent=page.name,
        entries=[(None, child) for child in children],
        includefiles=children,
        maxdepth=1,
        caption=(page.captions or {}).get(children[0]),
        glob=False,
        hidden=True,
        includehidden=False,
        numbered=0,
        titlesonly=True,
    )
