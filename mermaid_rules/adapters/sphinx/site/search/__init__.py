"""The site's search, as a Sphinx extension. It learns of the games from `rulebook-generated`."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from mermaid_rules.adapters.sphinx.site.search.bilingual import Bilingual
from mermaid_rules.adapters.sphinx.site.settings import languages_of


def setup(app: Sphinx) -> ExtensionMetadata:
    config = app.config
    app.add_search_language(Bilingual)
    if "zh" in languages_of(app) and config.language.startswith(("en", "zh")):
        config.html_search_language = config.html_search_language or Bilingual.lang
    return {"parallel_read_safe": True, "parallel_write_safe": True}
