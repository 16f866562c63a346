"""The Sphinx extension that builds our own site. It is private; `docs/conf.py` shows its settings.

It is the public extension with the shipped games in both languages, a Chinese front page and the
command reference. A rule that lacks code or a test fails the build, and so does a dead link.
"""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from mermaid_rules.games import SHIPPED


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("mermaid_rules.adapters.sphinx")
    app.add_config_value("rulebook_tests", "", "")
    app.add_config_value("rulebook_commands", "", "")
    app.connect("config-inited", _fill_in_defaults, priority=400)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}


def _fill_in_defaults(app: Sphinx, config: Config) -> None:
    config.rulebook_games = config.rulebook_games or list(SHIPPED)
    config.rulebook_languages = config.rulebook_languages or ["en", "zh"]
