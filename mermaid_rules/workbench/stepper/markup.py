"""A game's steps as HTML."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.drawing.svg import well_formed
from mermaid_rules.formats.records import Fault
from mermaid_rules.workbench import templating
from mermaid_rules.workbench.explaining.teller import teller_of
from mermaid_rules.workbench.stepper.steps import Step

_FAULT = Text("✗ Fault: {why}.", "✗ 违规：{why}。")
_READY = Text("The table is set.", "布置完毕。")
_TAG_START = re.compile("(?=<[a-z])")


class _Line(NamedTuple):
    words: str
    rules: list[tuple[str, str]]
    """The address and the title of each."""
    kind: str


def stepper(
    definition: Definition[Any],
    steps: Sequence[Step],
    language: Language,
    name: str,
    rule_url: Callable[[str], str],
    follow: Seat | None = None,
) -> str:
    """`name` is its id in the page, and step N is `NAME-N`. What `follow` does stands out."""
    start: Any = steps[0].state

    def told(event: Event | Fault) -> str:
        if isinstance(event, Fault):
            return _FAULT.format(why=event.message)[language]
        return definition.sentence(event, start.edition)[language]

    def line(words: str, rules: Iterable[str], kind: str = "") -> _Line:
        links = [
            (rule_url(rule), definition.rule_of(rule, start.edition).title[language])
            for rule in dict.fromkeys(rules)
        ]
        return _Line(words, links, kind)

    def lines(step: Step) -> Iterator[_Line]:
        for rule, events in groupby(step.events, lambda event: event.rule):
            for (kind, _), run in groupby(events, lambda e: (_kind(e, follow), e.seat)):
                if step.scene or kind == "stepper-fault":
                    yield line(" ".join(map(told, run)), [rule], kind)
        if not step.scene:
            yield line(_READY[language], (event.rule for event in step.events))

    teller = teller_of(definition)
    pictures = [teller.svg(step.state, step.so_far, language) for step in steps]
    return render(
        "stepper",
        language,
        name=name,
        scenes=[
            (definition.scene_name(scene)[language], [(step, [*lines(step)]) for step in own])
            for scene, own in groupby(steps, lambda step: step.scene)
        ],
        picture=Markup(pictures[-1]),
        packed=Markup(_packed(pictures)),
    )


def record_link(record: str, file_name: str, label: str) -> str:
    """A link that saves a record. The link holds it, so the page needs no other file."""
    link = Markup('<a href="data:application/toml;charset=utf-8,{}" download="{}">{}</a>')
    return str(link.format(quote(record), file_name, label))


def render(template: str, language: Language, **values: object) -> str:
    """Fill one of this package's templates, in which `t` picks between English and Chinese."""
    page = _templates().get_template(f"{template}.html")
    return well_formed(page.render(t=lambda en, zh: Text(en, zh)[language], **values))


@cache
def _templates() -> Environment:
    return templating.templates(__package__)


def _kind(event: Event | Fault, follow: Seat | None) -> str:
    if isinstance(event, Fault):
        return "stepper-fault"
    return "stepper-follow" if follow is not None and event.seat == follow else ""


def _packed(pictures: Sequence[str]) -> str:
    """Each distinct element once, as `parts`; and each picture as `[start, end)` runs of them."""
    parts: dict[str, int] = {}
    frames = []
    for picture in pictures:
        runs: list[list[int]] = []
        for part in _TAG_START.split(picture):
            index = parts.setdefault(part, len(parts))
            if runs and runs[-1][1] == index:
                runs[-1][1] += 1
            else:
                runs.append([index, index + 1])
        frames.append(runs)
    packed = json.dumps(
        {"parts": [*parts], "frames": frames}, ensure_ascii=False, separators=(",", ":")
    )
    return packed.replace("</", "<\\/")
