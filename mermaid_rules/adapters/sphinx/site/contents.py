"""Which pages the site has, and where each rule, ruling and claim stands among them."""

from collections.abc import Iterator, Sequence
from pkgutil import resolve_name
from typing import get_args

from typer.main import get_command

from mermaid_rules.adapters.sphinx.domain import Target
from mermaid_rules.adapters.sphinx.site.invariants import entries
from mermaid_rules.adapters.sphinx.site.listing import passages
from mermaid_rules.adapters.sphinx.site.pages import Page
from mermaid_rules.adapters.sphinx.site.rendering import Renderer
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Language
from mermaid_rules.island.verify import odds
from mermaid_rules.island.verify.plots import flood_plot
from mermaid_rules.verify import glossary
from mermaid_rules.verify.backends import backend_of

ISLAND = definition_of("mermaid-island")


def pages(volumes: Sequence[Volume], commands: str) -> Iterator[Page]:
    """Every generated page. `commands` names the function that makes the command line."""
    renderers = {language: Renderer(language) for language in get_args(Language)}
    for renderer in renderers.values():
        for volume in volumes:
            yield from _game(renderer, volume)
        yield from _source(renderer, volumes)
    homes = (*(f"{volume.game}/index" for volume in volumes), "source/index")
    yield renderers["zh"].page("index", "front", homes, volumes=volumes)
    yield renderers["en"].page("commands", "commands", root=get_command(resolve_name(commands)()))


def targets(volumes: Sequence[Volume]) -> dict[tuple[str, str], Target]:
    """`GAME/ID`, and a bare `ID` for the first game that has it; after `zh/`, the Chinese page."""
    found: dict[tuple[str, str], Target] = {}
    for volume in volumes:
        game, spec = volume.game, volume.spec
        things = [
            *(("rule", r.id, "rules", r.id, r.title) for r in spec.rules.values()),
            *(("ruling", r.id, f"rulings/{r.id}", "", r.question) for r in spec.rulings.values()),
            *(("claim", c.id, f"claims/{c.id}", "", c.says) for c in volume.claims.values()),
        ]
        for kind, name, page, anchor, title in things:
            for language, prefix in (("en", ""), ("zh", "zh/")):
                target = Target(
                    f"{language}/{game}/{page}", anchor, getattr(title, language), False
                )
                found[kind, f"{prefix}{game}/{name}"] = target._replace(is_main=not prefix)
                found.setdefault((kind, f"{prefix}{name}"), target)
    return found


def _game(renderer: Renderer, volume: Volume) -> Iterator[Page]:
    game = volume.game
    parts: dict[str, dict[str, object]] = {"rules": {}, "quick": {}, "rulings/index": {}}
    if volume.claims:
        parts["claims/index"] = {}
    parts["invariants"] = {"entries": entries(game)}
    parts["errata"] = {}
    if volume.definition is ISLAND:
        parts["odds"] = _odds(volume, renderer.language)
    if volume.claims:
        parts["vocabulary"] = {
            "glossary": glossary.glossary(backend_of(game)),
            "titles": glossary.SECTIONS,
        }
    for part, values in parts.items():
        template = part.removesuffix("/index")
        yield renderer.page(f"{game}/{part}", template, (), None, True, volume=volume, **values)
    children = tuple(f"{game}/{part}" for part in parts)
    yield renderer.page(f"{game}/index", "game", children, volume=volume, parts=parts)
    for ruling in volume.spec.rulings.values():
        name, under = f"{game}/rulings/{ruling.id}", f"{game}/rulings/index"
        yield renderer.page(name, "ruling", under=under, volume=volume, ruling=ruling)
    for claim in volume.claims.values():
        name, under = f"{game}/claims/{claim.id}", f"{game}/claims/index"
        covers = backend_of(game).covers
        yield renderer.page(name, "claim", under=under, volume=volume, claim=claim, covers=covers)


def _odds(volume: Volume, language: Language) -> dict[str, object]:
    """The tides' odds, once for each group of player counts that share them."""
    starts = {n: ISLAND.start(n, volume.edition) for n in ISLAND.counts(volume.edition)}
    forecasts = {n: odds.forecast(start) for n, start in starts.items()}
    groups = {
        tuple(n for n in forecasts if forecasts[n] == forecast): forecast
        for forecast in forecasts.values()
    }
    return {
        "forecasts": [(counts, f, flood_plot(f, language)) for counts, f in groups.items()],
        "rolls": odds.subdue_table(next(iter(starts.values()))),
    }


def _source(renderer: Renderer, volumes: Sequence[Volume]) -> Iterator[Page]:
    yield renderer.page("source/index", "sources", searched=False, volumes=volumes)
    for volume in volumes:
        for name in dict.fromkeys(code.page for code in volume.code):
            code = [each for each in volume.code if each.page == name]
            yield renderer.page(
                name,
                "source",
                under="source/index",
                searched=False,
                volume=volume,
                file=code[0].file,
                passages=passages(code),
            )
