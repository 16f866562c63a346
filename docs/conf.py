"""Build with `sphinx-build -W --keep-going docs docs/_build`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

project = "mermaid-rules"
extensions = ["myst_parser", "sphinx.ext.autodoc", "mermaid_rules.adapters.sphinx.site"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
smartquotes = False

nitpicky = True
# Signatures name types that have no page: Python's own, other libraries', and our private ones.
nitpick_ignore_regex = [("py:(class|obj|data|type)", ".*")]
# The manual shows slips in TOML, which the highlighter cannot read either.
suppress_warnings = ["misc.highlighting_failure"]

default_role = "code"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_mock_imports = ["numpy", "pyspiel", "open_spiel", "pettingzoo", "gymnasium"]
python_use_unqualified_type_names = True
toc_object_entries = False

rulebook_games = ["mermaid-island", "abandon-ship"]
rulebook_languages = ["en", "zh"]
rulebook_tests = "../tests"
rulebook_commands = "mermaid_rules.cli:reference"
# For each game: a whole game to show, the book's own example, and its repair if it needs one.
rulebook_records = {
    "mermaid-island": {
        "game": "../examples/three-players.toml",
        "book": "../examples/book-example.toml",
        "repair": "../examples/book-example-repaired.toml",
    },
    "abandon-ship": {
        "game": "../examples/ship-game.toml",
        "book": "../examples/ship-book-example.toml",
    },
}

html_theme = "furo"
html_title = project
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_favicon = "_static/icon.svg"
html_copy_source = html_show_copyright = html_domain_indices = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        f"color-brand-{use}": "#125f99" for use in ("primary", "content", "visited")
    },
    "dark_css_variables": {
        f"color-brand-{use}": "#7cc0f4" for use in ("primary", "content", "visited")
    },
}
