"""The site's search, as a Sphinx extension. It learns of the games from `rulebook-generated`.

The build only lists what can be found. The scripts in `assets/` cut both that list and the reader's
question into words, so the two are always cut alike.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search import IndexBuilder
from sphinx.util.typing import ExtensionMetadata

from mermaid_rules.adapters.sphinx.site.search import entries, page, sections, traditional, words
from mermaid_rules.adapters.sphinx.site.settings import Settings
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.formats.files import write_text


def setup(app: Sphinx) -> ExtensionMetadata:
    assets = str(Path(__file__).with_name("assets"))
    app.config.html_static_path = [assets, *app.config.html_static_path]
    app.add_css_file("search/search.css")
    app.connect("rulebook-generated", _take_over)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _take_over(app: Sphinx, volumes: Sequence[Volume], settings: Settings) -> None:
    search = _Search(volumes, settings)
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False
        app.connect("html-collect-pages", search.pages)
        # After the navigation, which settles the language of a page.
        app.connect("html-page-context", search.point_box, priority=450)
        app.connect("build-finished", search.write_index)


class _Search:
    def __init__(self, volumes: Sequence[Volume], settings: Settings) -> None:
        self._volumes, self._languages = volumes, settings.languages
        self._words = {volume.game: words.of_game(volume.definition) for volume in volumes}

    def pages(self, app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
        return page.search_pages(app, self._volumes, self._languages)

    def point_box(
        self, app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
    ) -> None:
        page.point_box(app, name, context, list(self._words), self._languages)

    def write_index(self, app: Sphinx, error: Exception | None) -> None:
        if error is not None:
            return
        addresses = {name: app.builder.get_target_uri(name) or "./" for name in app.env.found_docs}
        found = [
            entry
            for volume in self._volumes
            for entry in entries.of_game(app.env, volume, self._words[volume.game].asked)
        ]
        found += sections.of_site(app, self._volumes)
        index = words.common() | {
            "games": {
                game: {"names": each.names, "alike": each.alike}
                for game, each in self._words.items()
            },
            "entries": [entry.as_json(addresses) for entry in found],
        }
        index["simplified"] = traditional.forms_of(_json(index))
        stemmer = IndexBuilder(app.env, "en", {}, "").get_js_stemmer_code()
        write_text(Path(app.outdir, page.INDEX), f"{stemmer}\nvar searchIndex = {_json(index)};\n")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
