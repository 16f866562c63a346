"""The Sphinx extension that builds our own site from `specs/`, `proofs/` and the source.

It is private. `docs/conf.py` shows its settings.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from mermaid_rules.adapters.sphinx.domain import RulebookDomain
from mermaid_rules.adapters.sphinx.site import contents, links, navigation, pages, search
from mermaid_rules.adapters.sphinx.site.code import code_of, gaps, is_known
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.games import SHIPPED
from mermaid_rules.workbench.stepper import ASSETS

_FOLDER_INDEX = {"html": "", "dirhtml": "index.html"}
"""The builders that can write the site, each with the file to which a link to a folder leads."""


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("mermaid_rules.adapters.sphinx")
    app.add_config_value("rulebook_tests", "", "")
    app.add_config_value("rulebook_records", {}, "")
    app.add_config_value("rulebook_commands", "", "")
    app.add_source_suffix(pages.SUFFIX, "rulebook-page")
    app.add_source_parser(pages.PageParser)
    app.add_search_language(search.Bilingual)
    app.add_css_file("stepper.css")
    app.add_js_file("stepper.js")
    app.connect("config-inited", lambda _, config: config.html_static_path.append(str(ASSETS)))
    app.connect("builder-inited", _check_builder, priority=100)
    app.connect("builder-inited", _generate)
    app.connect("html-page-context", pages.fill_in_links, priority=400)
    app.connect("html-page-context", navigation.Navigation().add_to_page, priority=400)
    app.connect("build-finished", _check_links)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}


def _check_builder(app: Sphinx) -> None:
    # A builder with no format, such as linkcheck, writes no pages.
    if app.builder.format and app.builder.name not in _FOLDER_INDEX:
        # Sphinx would answer a ConfigError with a traceback, and ask for a bug report.
        raise SystemExit(
            f"the {app.builder.name} builder cannot write this site, whose rules and claims are "
            f"linked HTML pages; use {' or '.join(f'-b {name}' for name in _FOLDER_INDEX)}"
        )


def _generate(app: Sphinx) -> None:
    here = Path(app.confdir)
    volumes = []
    for game in SHIPPED:
        code = code_of(game, here / app.config.rulebook_tests)
        _fail(app, gaps(game, code))
        records = app.config.rulebook_records.get(game, {})
        volumes.append(
            Volume(
                game,
                [each for each in code if is_known(game, each)],
                {use: here / at for use, at in records.items()},
            )
        )
        _fail(app, volumes[-1].undecided)
    pages.write(Path(app.srcdir), contents.pages(volumes, app.config.rulebook_commands))
    domain = cast(RulebookDomain, app.env.domains[RulebookDomain.name])
    domain.targets = contents.targets(volumes)


def _check_links(app: Sphinx, error: Exception | None) -> None:
    if error is None and isinstance(app.builder, StandaloneHTMLBuilder):
        files = map(app.builder.get_outfilename, sorted(app.env.found_docs))
        built = (Path(file).relative_to(app.outdir).as_posix() for file in files)
        _fail(app, links.faults(Path(app.outdir), built, _FOLDER_INDEX[app.builder.name]))


def _fail(app: Sphinx, faults: Iterable[str]) -> None:
    """Report each, and fail the build with or without `-W`."""
    for fault in faults:
        logging.getLogger(__name__).error("%s", fault)
        app.statuscode = 1
