"""Fills the templates, in one language. A `Text` that is put in a page becomes that language's."""

import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from mermaid_rules.adapters.sphinx.site.listing import excerpt
from mermaid_rules.adapters.sphinx.site.pages import Page, file_name, link_to
from mermaid_rules.adapters.sphinx.site.volume import Volume, quote
from mermaid_rules.core import choices
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Language, Text, as_text
from mermaid_rules.define import Definition
from mermaid_rules.verify import claim_words, wording
from mermaid_rules.verify.policies.naming import policy_names
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench import templating
from mermaid_rules.workbench.bearing.links import HOWS
from mermaid_rules.workbench.readings import wording as readings
from mermaid_rules.workbench.readings.accounts import fork
from mermaid_rules.workbench.readings.rescue import other_reading
from mermaid_rules.workbench.stepper import record_link, stepper, steps_of, witness_html


class Renderer:
    def __init__(self, language: Language, has_manual: bool) -> None:
        self.language, self.has_manual = language, has_manual
        self._written: dict[object, Markup] = {}
        self.templates = templating.templates(
            __package__,
            finalize=lambda value: value[language] if isinstance(value, Text) else value,
        )
        self.templates.globals |= {
            "language": language,
            "has_manual": has_manual,
            "file_name": file_name,
            "t": lambda en, zh: Text(en, zh)[language],
            "wording": wording,
            "readings": readings,
            "fork": fork,
            "other_reading": other_reading,
            "letter": letter,
            "quote": quote,
            "choices": choices,
            "policy_name": _policy_name,
            "claim_words": claim_words,
            "url": pass_context(lambda context, name: _url(context, name)),
            "stepper": self._stepper,
            "witness": self._witness,
            "once": self._once,
            "excerpt": excerpt,
            "hows": HOWS,
            "download": lambda *arguments: Markup(record_link(*arguments)),
        }

    def page(
        self,
        name: str,
        template: str | Path,
        children: tuple[str, ...] = (),
        under: str | None = None,
        searched: bool = True,
        **values: Any,
    ) -> Page:
        """Fill one of the site's templates, or a game's own. Names omit the language's folder."""
        if isinstance(template, Path):
            html = self.templates.from_string(template.read_text(encoding="utf-8")).render(**values)
        else:
            html = self.templates.get_template(f"{template}.html").render(**values)
        children = tuple(f"{self.language}/{child}" for child in children)
        under = under and f"{self.language}/{under}"
        return Page(f"{self.language}/{name}", html, children, under, searched)

    def _once(self, key: object, macro: Callable[..., Markup], *arguments: object) -> Markup:
        """What a macro gives, for markup that many pages have alike."""
        if key not in self._written:
            self._written[key] = macro(*arguments)
        return self._written[key]

    @pass_context
    def _stepper(
        self, context: Context, record: str, name: str, follow: Seat | None = None, **options: bool
    ) -> Markup:
        volume: Volume = context["volume"]
        steps = steps_of(volume.definition, volume.replay(record), **options)
        rule_url = _rule_url(context)
        return Markup(stepper(volume.definition, steps, self.language, name, rule_url, follow))

    @pass_context
    def _witness(self, context: Context, result: Result, name: str) -> Markup:
        return Markup(witness_html(result, self.language, name, _rule_url(context)))


def _policy_name(game: Definition[Any], name: str) -> Text:
    return next((known for known in policy_names(game) if known.en == name), as_text(name))


def _rule_url(context: Context) -> Callable[[str], str]:
    page = _url(context, f"{context['volume'].game}/rules")
    return lambda rule: f"{page}#{rule}"


def _url(context: Context, name: str) -> str:
    """A link to a page in the same language. `../` leads out to the manual."""
    return link_to(posixpath.normpath(f"{context['language']}/{name}"))
