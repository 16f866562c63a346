"""The search page in each language, and the way to it from the box on every other page."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from sphinx.application import Sphinx

from mermaid_rules.adapters.sphinx.site.pages import UNDER
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.text import Language, Text
from mermaid_rules.workbench import templating

INDEX: Final = "searchindex.js"
_PAGE: Final = "search"
_CHINESE_PAGE: Final = "zh/search"
_SCRIPTS: Final = (INDEX, *(f"_static/search/{name}.js" for name in ("words", "ranking", "page")))


def search_pages(
    app: Sphinx, volumes: Sequence[Volume], languages: Sequence[Language]
) -> Iterator[tuple[str, dict[str, Any], str]]:
    """As Sphinx's `html-collect-pages` takes them."""
    own: Language = "zh" if app.config.language.startswith("zh") else "en"
    pages: dict[str, Language] = {_PAGE: own}
    if "zh" in languages:
        pages[_CHINESE_PAGE] = "zh"
        # So that it is dressed as the generated pages in Chinese are.
        app.env.metadata[_CHINESE_PAGE][UNDER] = None
    template = templating.templates(__package__).get_template("search.html")
    for name, language in pages.items():
        twin = next((other for other, its in pages.items() if its != language), "")
        root = "../" * app.builder.get_target_uri(name).count("/") or "./"
        body = template.render(
            t=lambda en, zh, language=language: Text(en, zh)[language],
            language=language,
            games={volume.game: volume.spec.book.title[language] for volume in volumes},
            twin=twin and app.builder.get_relative_uri(name, twin),
            root=root,
            scripts=_SCRIPTS,
        )
        title = Text("Search", "搜索")[language]
        yield name, {"title": title, "body": body, "twin_page": twin}, "page.html"


def point_box(
    app: Sphinx,
    name: str,
    context: dict[str, Any],
    games: Sequence[str],
    languages: Sequence[Language],
) -> None:
    """Have the theme's search box keep this page's language, and name its game."""
    if "zh" in languages and (name.startswith("zh/") or context["language"] == "zh-Hans"):
        pathto = context["pathto"]
        context["pathto"] = lambda to, *how, **more: pathto(
            _CHINESE_PAGE if to == _PAGE else to, *how, **more
        )
    folder, _, rest = name.partition("/")
    if games[1:] and folder in languages and (game := rest.partition("/")[0]) in games:
        attributes: dict[str, Any] = {"data-game": game}
        app.add_js_file("search/box.js", **attributes)
