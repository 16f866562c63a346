"""Which pages the site has, and where each rule, ruling and claim stands among them."""

from collections.abc import Iterator, Sequence
from pkgutil import resolve_name

from mermaid_rules.adapters.sphinx.domain import Target
from mermaid_rules.adapters.sphinx.site.invariants import entries
from mermaid_rules.adapters.sphinx.site.listing import passages
from mermaid_rules.adapters.sphinx.site.pages import Page, file_name
from mermaid_rules.adapters.sphinx.site.rendering import Renderer
from mermaid_rules.adapters.sphinx.site.settings import Settings
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.text import Language
from mermaid_rules.verify import glossary
from mermaid_rules.verify.backends import backend_of


def pages(volumes: Sequence[Volume], settings: Settings) -> Iterator[Page]:
    """Every generated page."""
    has_manual = settings.tests is not None
    for language in settings.languages:
        renderer = Renderer(language, has_manual)
        for volume in volumes:
            yield from _game(renderer, volume)
        yield from _source(renderer, volumes)
        if has_manual and language == "zh":
            yield _chinese_front(renderer, volumes, settings)
        if settings.commands:
            root, *commands = resolve_name(settings.commands)(language)
            yield renderer.page("commands", "commands", root=root, commands=commands)


def targets(
    volumes: Sequence[Volume], languages: Sequence[Language]
) -> dict[tuple[str, str], Target]:
    """`GAME/ID`, and a bare `ID` for the first game that has it.

    Each leads to the first language's page, unless a language such as `zh/` stands before it.
    """
    found: dict[tuple[str, str], Target] = {}
    prefixes = {"": languages[0]} | {f"{language}/": language for language in languages}
    for volume in volumes:
        game, spec = volume.game, volume.spec
        rulings, claims = spec.rulings.values(), volume.claims.values()
        things = [
            *(("rule", r.id, "rules", r.id, r.title) for r in spec.rules.values()),
            *(("ruling", r.id, f"rulings/{file_name(r.id)}", "", r.question) for r in rulings),
            *(("claim", c.id, f"claims/{file_name(c.id)}", "", c.says) for c in claims),
            *(("claim", c.id, "claims/index", "skipped", c.says) for c in volume.inapplicable),
        ]
        for kind, name, page, anchor, title in things:
            for prefix, language in prefixes.items():
                target = Target(f"{language}/{game}/{page}", anchor, title[language], False)
                found[kind, f"{prefix}{game}/{name}"] = target._replace(is_main=not prefix)
                found.setdefault((kind, f"{prefix}{name}"), target)
    return found


def _chinese_front(renderer: Renderer, volumes: Sequence[Volume], settings: Settings) -> Page:
    groups = {
        "玩家": [f"{volume.game}/index" for volume in volumes],
        "编辑": [*settings.guides],
        "参考": [*(["commands"] if settings.commands else []), "source/index"],
    }
    children = tuple(name for group in groups.values() for name in group)
    page = renderer.page("index", "front", children, volumes=volumes, settings=settings)
    return page._replace(captions={f"zh/{g[0]}": caption for caption, g in groups.items() if g})


def _game(renderer: Renderer, volume: Volume) -> Iterator[Page]:
    game, spec, backend = volume.game, volume.spec, backend_of(volume.game)
    invariants = entries(volume)
    extra = volume.own.pages(renderer.language) if volume.definition.is_shipped else ()
    own = {page.name: page for page in extra}
    wanted = {
        "rules": spec.rules,
        "quick": spec.rules,
        "rulings/index": spec.rulings,
        "claims/index": volume.claims or volume.inapplicable,
        "invariants": invariants,
        "errata": spec.errata,
        **own,
        "vocabulary": True,
    }
    parts = [part for part, content in wanted.items() if content]
    values = {
        "volume": volume,
        "entries": invariants,
        "glossary": glossary.glossary(backend),
        "sections": glossary.SECTIONS,
        **{key: value for page in extra for key, value in page.values.items()},
    }
    for part in parts:
        template = own[part].template if part in own else part.removesuffix("/index")
        yield renderer.page(f"{game}/{part}", template, (), None, True, **values)
    children = tuple(f"{game}/{part}" for part in parts)
    yield renderer.page(f"{game}/index", "game", children, volume=volume, parts=parts, own=own)
    for ruling in spec.rulings.values():
        name, under = f"{game}/rulings/{file_name(ruling.id)}", f"{game}/rulings/index"
        yield renderer.page(name, "ruling", under=under, volume=volume, ruling=ruling)
    for claim in volume.claims.values():
        name, under = f"{game}/claims/{file_name(claim.id)}", f"{game}/claims/index"
        covers = backend.covers
        yield renderer.page(name, "claim", under=under, volume=volume, claim=claim, covers=covers)


def _source(renderer: Renderer, volumes: Sequence[Volume]) -> Iterator[Page]:
    yield renderer.page("source/index", "sources", searched=False, volumes=volumes)
    for volume in volumes:
        for file in dict.fromkeys(code.file for code in volume.code):
            code = [each for each in volume.code if each.file == file]
            yield renderer.page(
                volume.listing(code[0]),
                "source",
                under="source/index" if renderer.has_manual else f"{volume.game}/index",
                searched=False,
                volume=volume,
                file=file,
                passages=passages(code),
            )
