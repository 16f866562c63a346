"""A spec that is written in Python: the same content as a folder under `specs/` would have."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, TypeVar

import attrs

from mermaid_rules.core.document import Node
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.numbers import Numbers, counts, number
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.text import COMMA, Text, as_text
from mermaid_rules.core.ties import read_tie_break
from mermaid_rules.define import source
from mermaid_rules.define.options import DECLARED, Words

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

N = TypeVar("N", bound=Numbers)

MOST_PLAYERS: Final = 26
_CHAPTER: Final = "rules"
_EMPTY: Final[dict[str, dict[str, Any]]] = {
    "rules": {"chapters": {}, "rule": []},
    "rulings": {"ruling": []},
    "components": {},
    "chinese": {},
    "errata": {"erratum": []},
    "names": {"kind": {}, "variant": {}},
    "source": {"language": "", "sha256": "", "lines": 0, "passages": []},
}


def declared(kind: Any) -> Iterator[tuple[str, Any]]:
    """The fields that `ruling` or `number` made in a class, each with those arguments."""
    return ((f.name, f.metadata[DECLARED]) for f in attrs.fields(kind) if DECLARED in f.metadata)


class WrittenSpec(Spec):
    """What a definition declares, on top of the shipped spec of the game that it derives from."""

    def __init__(self, definition: "Definition[Any]", base: Spec | None) -> None:
        super().__init__(definition.name)
        self._definition, self._base = definition, base

    def __reduce__(self) -> tuple[Any, ...]:
        return _spec, (self.game,)

    def read(self, name: str) -> dict[str, Any]:
        own, base = self._definition, self._base.read(name) if self._base else _EMPTY[name]
        match name:
            case "rules":
                return self._rules(base)
            case "rulings":
                return {"ruling": [*base["ruling"], *self._rulings()]}
            case "components":
                numbers = {key: each.default for key, each in declared(own.numbers)}
                common: dict[str, Any] = {} if self._base else {"players": own.player_counts}
                common |= {"tie_break": ()} if _takes_tie_break(self, own.numbers) else {}
                return base | common | numbers
            case "chinese":
                return base | {"game": own.chinese.get(own.name, ()), "own": own.chinese}
            case "source":
                title = _both(own.title or own.name.replace("-", " ").capitalize())
                if title["zh"].isascii():
                    title["zh"] = own.chinese.get(own.name, title["zh"])
                return {"note": _both("")} | base | {"title": title}
        return base

    @cached_property
    def mentions(self) -> list[source.Mention]:
        """Where the author's code names each rule."""
        return list(source.mentions(self._definition.modules))

    @cached_property
    def told(self) -> tuple[str, ...]:
        named = {each.rule for each in self.mentions if each.is_told}
        named |= source.texts_in_functions(self._definition.modules)
        named.update(self._base.told if self._base else ())
        return tuple(rule for rule in self.rules if rule in named)

    def _rules(self, base: dict[str, Any]) -> dict[str, Any]:
        own, rules = self._definition, {entry["id"]: entry for entry in base["rule"]}
        coded = {each.rule for each in self.mentions} | source.texts_in_functions(own.modules)
        for rule in [*own.rules, *(each.rule for each in self.mentions)]:
            title = rule.replace(".", ": ").replace("_", " ").capitalize()
            doc = next((m.doc for m in self.mentions if m.rule == rule and m.doc), f"{title}.")
            new: dict[str, Any] = {
                "id": rule,
                "chapter": _CHAPTER,
                "standing": "stated",
                "source": "",
            }
            named = Text(title, own.chinese.get(rule, title))
            new |= {"title": _both(named), "says": _both(doc), "table": rule not in coded}
            rules.setdefault(rule, new)
        for rule, words in own.rules.items():
            *title_given, says = words if isinstance(words, tuple) else (words,)
            rules[rule] |= {"says": _both(says), "standing": "stated", "source": "", "assumes": ()}
            rules[rule] |= {"when": ""} | ({"card": _both(says)} if "card" in rules[rule] else {})
            rules[rule] |= {"title": _both(title_given[0])} if title_given else {}
        for name, each in declared(own.rulings):
            if each.rule in rules:
                rules[each.rule]["rulings"] = [*rules[each.rule].get("rulings", ()), name]
        chapters = dict(base["chapters"])
        if any(entry["chapter"] == _CHAPTER for entry in rules.values()):
            more = Text("More rules", "新增规则") if self._base else Text("The rules", "规则")
            chapters[_CHAPTER] = _both(more)
        return {"chapters": chapters, "rule": list(rules.values())}

    def _rulings(self) -> Iterator[dict[str, Any]]:
        for name, each in declared(self._definition.rulings):
            options = {option: _both(answer) for option, answer in each.options.items()}
            question, evidence = _both(each.question), _both(each.evidence)
            yield {"id": name, "question": question, "options": options} | {
                "evidence": evidence,
                "source": "",
            }


def _spec(game: str) -> Spec:
    return definition_of(game).spec


def _both(words: Words) -> Any:
    return attrs.asdict(as_text(words))


def _takes_tie_break(spec: Spec, numbers: type[Numbers]) -> bool:
    """Whether that name is free. An author's own ruling or number keeps it."""
    return not hasattr(numbers, "tie_break") and "tie_break" not in spec.rulings


def numbers_for(spec: Spec, given: type[N], players: tuple[int, ...]) -> type[N]:
    """A subclass of an author's numbers that knows its spec, with `players` and `tie_break`."""

    def read_players(node: Node) -> tuple[int, ...]:
        found: tuple[int, ...] = counts(MOST_PLAYERS)(node)
        if not set(found) <= set(players):
            only = Text("the rules are written for {n} players", "这套规则只适用于 {n} 人")
            node.fail(only.format(n=COMMA.join(players)))
        return found

    def reduce(numbers: Any) -> tuple[Any, ...]:
        return _numbers, (spec.game, attrs.asdict(numbers, recurse=False))

    body: dict[str, Any] = {"spec": spec, "__reduce__": reduce, "__module__": __name__}
    if "players" not in attrs.fields_dict(given):
        metadata = {"read": read_players, "partial": False, "spread": False}
        body["players"] = attrs.field(kw_only=True, metadata=metadata)
        body["__annotations__"] = {"players": tuple[int, ...]}
        if not hasattr(given, "tie_break"):
            body["tie_break"] = ()
        if _takes_tie_break(spec, given):
            body["tie_break"] = number(read_tie_break, default=(), kw_only=True)
            body["__annotations__"]["tie_break"] = tuple[str, ...]
    return attrs.frozen(type(given.__name__, (given,), body), cache_hash=True, repr=False)


def _numbers(game: str, values: dict[str, Any]) -> Numbers:
    return definition_of(game).numbers_class(**values)
