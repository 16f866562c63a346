"""A game's steps as HTML."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import Any
from urllib.parse import quote

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.records import Fault
from mermaid_rules.workbench.stepper.steps import Step

_BUTTONS = {
    "first": Text("« Start", "« 开局"),
    "back": Text("← Back", "← 上一步"),
    "next": Text("Next →", "下一步 →"),
    "last": Text("End »", "结尾 »"),
}
_LABEL = Text(
    "A game, step by step. Use the left and right arrow keys.", "逐步查看对局，可用左右方向键。"
)
_FAULT = Text("✗ Fault: {why}.", "✗ 违规：{why}。")
_TAG_START = re.compile("(?=<[a-z])")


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

    def line(words: str, rules: Iterable[str], kind: str = "") -> str:
        links = " ".join(
            f'<a class="stepper-rule" href="{escape(rule_url(rule))}">'
            f"{escape(definition.rule_of(rule, start.edition).title[language])}</a>"
            for rule in dict.fromkeys(rules)
        )
        return f'<p class="{kind}">{escape(words)} {links}</p>'

    def lines(step: Step) -> Iterator[str]:
        for rule, events in groupby(step.events, lambda event: event.rule):
            for (kind, _), run in groupby(events, lambda e: (_kind(e, follow), e.seat)):
                if step.scene or kind == "stepper-fault":
                    yield line(" ".join(map(told, run)), [rule], kind)
        if not step.scene:
            ready = Text("The table is set.", "布置完毕。")[language]
            yield line(ready, (event.rule for event in step.events))

    story = "".join(
        '<li><span class="stepper-scene">'
        f"{escape(definition.scene_name(scene)[language])}</span><ol>"
        + "".join(
            f'<li class="stepper-step" id="{escape(name)}-{n}">{"".join(lines(step))}</li>\n'
            for n, step in numbered
        )
        + "</ol></li>"
        for scene, numbered in groupby(enumerate(steps), lambda pair: pair[1].scene)
    )
    buttons = [
        f'<button type="button" data-go="{key}">{label[language]}</button>'
        for key, label in _BUTTONS.items()
    ]
    buttons.insert(2, '<span class="stepper-count"></span>')
    pictures = [definition.svg(step.state, language) for step in steps]
    return (
        f'<div class="stepper" id="{escape(name)}" role="group" aria-label="{_LABEL[language]}">'
        f'<div class="stepper-controls" hidden>{" ".join(buttons)}</div>'
        f'<div class="stepper-picture">{pictures[-1]}</div>'
        '<div class="stepper-spoken" aria-live="polite"></div>'
        f'<ol class="stepper-story">{story}</ol>'
        f'<script type="application/json">{_packed(pictures)}</script></div>'
    )


def record_link(record: str, file_name: str, label: str) -> str:
    """A link that saves a record. The link holds it, so the page needs no other file."""
    address = f"data:application/toml;charset=utf-8,{quote(record)}"
    return f'<a href="{address}" download="{escape(file_name)}">{escape(label)}</a>'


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
