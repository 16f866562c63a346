"""A Sphinx extension with the roles `rule`, `ruling` and `claim`.

It generates the pages of the games in `rulebook_games`, and the roles lead to those. Any other
name resolves through intersphinx.
"""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from mermaid_rules.adapters.sphinx.domain import KINDS, Reference, RulebookDomain

__all__ = ["setup"]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx calls this when `extensions` lists this package."""
    app.add_domain(RulebookDomain)
    for kind in KINDS:
        app.add_role(kind, Reference())
    app.add_config_value("rulebook_games", [], "", (list, tuple))
    app.add_config_value("rulebook_languages", [], "html", (list, tuple))
    app.add_config_value("rulebook_houses", {}, "")
    app.add_config_value("rulebook_records", {}, "")
    app.add_config_value("rulebook_workers", 1, "")
    app.add_config_value("rulebook_budget", 0, "", (int, float))
    app.connect("config-inited", _add_games)
    return {"env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}


def _add_games(app: Sphinx, config: Config) -> None:
    """A project that only links to a site loads neither the games nor the solver."""
    if config.rulebook_games:
        from mermaid_rules.adapters.sphinx.site.building import install

        install(app)
