"""Which rules each character and tide bends: from the tags in the code, and the cards' numbers."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from textwrap import dedent

from mermaid_rules.adapters.sphinx.site.code import Code
from mermaid_rules.adapters.sphinx.site.listing import lines_of
from mermaid_rules.core.rulebook import RuleText, conditions_in


def bends(
    rules: Mapping[str, RuleText],
    chapters: Collection[str],
    code: Sequence[Code],
    adjusted: Iterable[tuple[str, str]],
) -> list[tuple[str, str]]:
    """Each card's rule with a rule that it bends, in the rules' order. Both are in force.

    The cards' rules are those of `chapters`, and `adjusted` has the pairs that their numbers give.
    """
    order = {id: at for at, (id, reading) in enumerate(rules.items()) if reading.in_force}
    cards = {id for id, reading in rules.items() if reading.rule.chapter in chapters}
    pairs = {*adjusted, *_in_code(cards, code), *_in_words(cards, rules)}
    found = (pair for pair in pairs if order.keys() >= {*pair})
    return sorted(found, key=lambda pair: (order[pair[0]], order[pair[1]]))


def _in_code(cards: Collection[str], code: Sequence[Code]) -> Iterator[tuple[str, str]]:
    """A card bends the rule with which it shares a function; or else those that call its own.

    A card that has a task to itself is an event, and bends nothing.
    """
    functions: dict[Code, list[str]] = defaultdict(list)
    for each in code:
        if each.role == "engine":
            functions[each._replace(subject="")].append(each.subject)
    usual = {f: [tag for tag in tags if tag not in cards] for f, tags in functions.items()}
    for card in cards:
        own = [function for function, tags in functions.items() if card in tags]
        if any(
            function.name.endswith((".run", ".answer")) and not usual[function] for function in own
        ):
            continue
        shared = [function for function in own if usual[function]]
        names = {function.name for function in own}
        callers = (
            function for function in functions if usual[function] and _calls(function) & names
        )
        for function in shared or callers:
            yield card, usual[function][0]


def _calls(function: Code) -> set[str]:
    nodes = ast.walk(ast.parse(dedent("\n".join(lines_of(function)))))
    return {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}


def _in_words(cards: Collection[str], rules: Mapping[str, RuleText]) -> Iterator[tuple[str, str]]:
    """A card that has no code bends each rule that makes an exception for it."""
    for id, reading in rules.items():
        for name in conditions_in(reading.rule.says.en):
            if name in cards and rules[name].rule.table and id not in cards:
                yield name, id
