"""Clauses of a rule's text that hold only in some editions: `{if C}…{elif C}…{else}…{end}`.

A condition is names joined by `not`, `and` and `or`, which bind in that order. A name may be
compared with a whole number or with another name: `rest.shared and shared_cards > 1`.
"""

import operator
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, Final, NamedTuple, TypeAlias

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import cached

Facts: TypeAlias = Callable[[str], Any]
"""What each name stands for."""

_TAG: Final = re.compile(r"\{(?:(if|elif)\s([^{}]*)|(else|end))\}")
_TEST: Final = re.compile(r"(not )?([\w.-]+)(?: ?([=!<>]=|[<>]) ?([\w.-]+))?")
_WHOLE: Final = re.compile(r"-?[0-9]+")
_COMPARISONS: Final[dict[str, Callable[[Any, Any], bool]]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_UNREADABLE: Final = Text(
    "cannot read the condition {it}; write one like `goal > 1 and not ending.at_once`",
    "无法理解条件 {it}；请仿照 `goal > 1 and not ending.at_once` 来写",
)
_UNCLOSED: Final = Text("an {if ...} has no {end}", "有一个 {if ...} 缺少 {end}")
_MISPLACED: Final = Text(
    "{tag} must follow an {{if ...}}, and come before its {{else}}",
    "{tag} 必须写在 {{if ...}} 之后、{{else}} 之前",
)


class _Test(NamedTuple):
    negated: bool
    name: str
    comparison: str | None
    other: str | None

    def holds(self, facts: Facts) -> bool:
        value = facts(self.name)
        if self.comparison and self.other:
            other = int(self.other) if _WHOLE.fullmatch(self.other) else facts(self.other)
            value = _COMPARISONS[self.comparison](value, other)
        return bool(value) != self.negated


class Condition(NamedTuple):
    """It holds if all the tests of one of its alternatives do."""

    alternatives: tuple[tuple[_Test, ...], ...]

    def holds(self, facts: Facts) -> bool:
        return any(all(test.holds(facts) for test in tests) for tests in self.alternatives)

    def names(self) -> Iterator[str]:
        for test in (test for tests in self.alternatives for test in tests):
            yield test.name
            if test.other and not _WHOLE.fullmatch(test.other):
                yield test.other


ALWAYS: Final = Condition(((),))


@cached
def condition(written: str) -> Condition:
    """Read a condition, or raise `BadInput`."""

    def test(words: str) -> _Test:
        if not (found := _TEST.fullmatch(words)):
            raise BadInput(_UNREADABLE.format(it=quoted(written)))
        return _Test(bool(found[1]), found[2], found[3], found[4])

    alternatives = " ".join(written.split()).split(" or ")
    return Condition(tuple(tuple(map(test, each.split(" and "))) for each in alternatives))


class Passage(NamedTuple):
    """Plain words, and choices between passages. Of each choice, the first that holds is read."""

    parts: list["str | list[tuple[Condition, Passage]]"]

    def read(self, facts: Facts) -> Iterator[str]:
        """The words that hold. No condition is looked at before the words ahead of it are taken."""
        for part in self.parts:
            if isinstance(part, str):
                yield part
            elif chosen := next((then for when, then in part if when.holds(facts)), None):
                yield from chosen.read(facts)

    def everything(self) -> Iterator[str | Condition]:
        """All its words and conditions, whatever holds."""
        for part in self.parts:
            if isinstance(part, str):
                yield part
            else:
                for when, then in part:
                    yield when
                    yield from then.everything()


def _is_plain(written: str) -> bool:
    """With no `{else}` or `{end}`, words such as `{if you can}` are only words."""
    return "{end}" not in written and "{else}" not in written


def refuse_unclosed(written: str, names: Collection[str]) -> None:
    """Raise `BadInput` if a plain text has an `{if C}` where C tests only these names."""
    for tag in _TAG.finditer(written) if _is_plain(written) else ():
        try:
            is_meant = all(name in names for name in condition(tag[2]).names())
        except BadInput:
            continue
        if is_meant:
            raise BadInput(_UNCLOSED)


@cached
def passage(written: str) -> Passage:
    """Read a text, or raise `BadInput`. Outside a choice, `{end}` is an ordinary placeholder."""
    if _is_plain(written):
        return Passage([written])
    whole, at = Passage([]), 0
    choices: list[list[tuple[Condition, Passage]]] = []

    def innermost() -> Passage:
        return choices[-1][-1][1] if choices else whole

    for tag in _TAG.finditer(written):
        word = tag[1] or tag[3]
        if word == "end" and not choices:
            continue
        innermost().parts.append(written[at : tag.start()])
        at = tag.end()
        if word == "end":
            choices.pop()
            continue
        if word == "if":
            innermost().parts.append(choice := list[tuple[Condition, Passage]]())
            choices.append(choice)
        elif not choices or choices[-1][-1][0] is ALWAYS:
            raise BadInput(_MISPLACED.format(tag=tag[0]))
        choices[-1].append((ALWAYS if word == "else" else condition(tag[2]), Passage([])))
    if choices:
        raise BadInput(_UNCLOSED)
    whole.parts.append(written[at:])
    return whole
