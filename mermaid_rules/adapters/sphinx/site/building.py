"""Ties the generated pages into a Sphinx build."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, cast

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from mermaid_rules.adapters.sphinx.domain import RulebookDomain
from mermaid_rules.adapters.sphinx.site import code, contents, links, navigation, pages, theme_words
from mermaid_rules.adapters.sphinx.site.findings import findings_of
from mermaid_rules.adapters.sphinx.site.settings import (
    Listed,
    Settings,
    is_our_site,
    languages_of,
    read_settings,
)
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.errors import BadInput
from mermaid_rules.define.mistakes import blame
from mermaid_rules.runtime.workers import WorkerLost
from mermaid_rules.workbench import stepper

_LOG: Final = logging.getLogger(__name__)
_FOLDER_INDEX: Final = {"html": "", "dirhtml": "index.html"}
"""The builders that can write the site, each with the file to which a link to a folder leads."""


def install(app: Sphinx) -> None:
    """Have this build generate the games' pages. Call it once the settings are read."""
    config = app.config
    with _plain_failure(app):
        languages = languages_of(app)
    app.add_source_suffix(pages.SUFFIX, pages.PageParser.supported[0])
    app.add_source_parser(pages.PageParser)
    app.add_event("rulebook-generated")
    app.setup_extension(f"{__package__}.search")
    assets = stepper.ASSETS, Path(__file__).with_name("assets")
    config.html_static_path = [*map(str, assets), *config.html_static_path]
    app.add_css_file("stepper.css")
    app.add_css_file("mermaid-rules.css")
    app.add_js_file("stepper.js")
    app.add_js_file("mermaid-rules.js")
    config.templates_path = [*config.templates_path, str(theme_words.TEMPLATES)]
    if languages[1:]:
        app.add_js_file("language.js")
    app.connect("builder-inited", _check_builder, priority=100)
    app.connect("builder-inited", _generate)
    app.connect("env-updated", _pages_to_link_again)
    app.connect("html-page-context", pages.finish, priority=400)
    app.connect("html-page-context", navigation.Navigation().add_to_page, priority=400)
    if is_our_site(app):
        app.connect("build-finished", _check_links)


@contextmanager
def _plain_failure(app: Sphinx) -> Iterator[None]:
    """Exit with a user's mistake in one line, where Sphinx would show a traceback."""
    try:
        yield
    except Exception as error:
        message = error.message if isinstance(error, BadInput | WorkerLost) else blame(error)
        if message is None:
            raise
        raise SystemExit(message["zh" if app.config.language.startswith("zh") else "en"]) from None


def _check_builder(app: Sphinx) -> None:
    # A builder with no format, such as linkcheck, writes no pages.
    if app.builder.format and app.builder.name not in _FOLDER_INDEX:
        raise SystemExit(
            f"the {app.builder.name} builder cannot write this site, whose rules and claims are "
            f"linked HTML pages; use {' or '.join(f'-b {name}' for name in _FOLDER_INDEX)}"
        )


def _generate(app: Sphinx) -> None:
    with _plain_failure(app):
        settings = read_settings(app)
        volumes = [_volume(app, listed, settings) for listed in settings.games]
        generated = list(contents.pages(volumes, settings))
        pages.refuse_clashes(Path(app.srcdir), generated, app.config.source_suffix)
        pages.write(Path(app.srcdir), generated)
        app.emit("rulebook-generated", volumes, settings, allowed_exceptions=(BadInput,))
    _domain(app).targets = contents.targets(volumes, settings.languages)


def _volume(app: Sphinx, listed: Listed, settings: Settings) -> Volume:
    game = listed.definition
    found = code.code_of(game, settings.tests)
    if settings.tests and game.is_shipped:
        _fail(app, [*code.gaps(game, found), *code.strays(game, found)])
    else:
        for stray in code.strays(game, found):
            _LOG.warning("%s", stray)
    known = [each for each in found if code.is_known(game, each)]
    volume = Volume(listed, known, findings_of(listed, settings))
    _fail(app, volume.undecided)
    return volume


def _domain(app: Sphinx) -> RulebookDomain:
    return cast(RulebookDomain, app.env.domains[RulebookDomain.name])


def _pages_to_link_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Every page, if a rule, ruling or claim has come, gone or changed since the last build."""
    domain = _domain(app)
    before, domain.data["targets"] = domain.data.get("targets"), domain.targets
    return [] if before == domain.targets else sorted(env.found_docs)


def _check_links(app: Sphinx, error: Exception | None) -> None:
    if error is None and isinstance(app.builder, StandaloneHTMLBuilder):
        files = map(app.builder.get_outfilename, sorted(app.env.found_docs))
        built = (Path(file).relative_to(app.outdir).as_posix() for file in files)
        _fail(app, links.faults(Path(app.outdir), built, _FOLDER_INDEX[app.builder.name]))


def _fail(app: Sphinx, faults: Iterable[str]) -> None:
    """Report each, and fail the build with or without `-W`."""
    for fault in faults:
        _LOG.error("%s", fault)
        app.statuscode = 1
