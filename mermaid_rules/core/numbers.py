"""A game's numbers: those of its `components.toml`, with any that a house rule changes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from attrs import evolve, field, fields, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.core.names import tidy
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.core.ties import check_tie_break
from mermaid_rules.core.values import FrozenDict, cached

Reader = Callable[[Node], Any]


@frozen
class whole:
    """Reads a whole number in a range."""

    least: int
    most: int

    def __call__(self, node: Node) -> int:
        return node.integer(self.least, self.most)


def pile(least: int, most: int, longest: int, shortest: int = 0) -> Reader:
    """Reads a list of whole numbers whose order does not matter."""
    return lambda node: tuple(sorted(n.integer(least, most) for n in node.items(shortest, longest)))


def counts(most: int) -> Reader:
    """Reads the player counts that may sit down: `2`, `"2-6"`, or a list of either."""

    def span(node: Node) -> Iterator[int]:
        text = tidy(node.value) if isinstance(node.value, str) else ""
        ends = re.fullmatch(r"([0-9]+) ?(?:-|~|\.\.|to|至|到) ?([0-9]+)", text)
        nodes = [evolve(node, value=end) for end in ends.groups()] if ends else [node, node]
        low, high = sorted(end.integer(1, most) for end in nodes)
        yield from range(low, high + 1)

    def read(node: Node) -> tuple[int, ...]:
        items = node.items(1, 99) if isinstance(node.value, list | tuple) else [node]
        return tuple(sorted({count for item in items for count in span(item)}))

    return read


@frozen
class _Entries:
    """Reads a table, each of whose entries is read by `entry`."""

    read: Callable[[Node, Glossary | None], Any]
    entry: Reader
    kind: str | None = None
    """The kind of thing that its keys name."""

    def __call__(self, node: Node, names: Glossary | None = None) -> Any:
        """`names` are an edition's, if it may have things that the game does not ship with."""
        return self.read(node, names)


def by_name(spec: Spec, kind: str, read: Reader, *only: str) -> _Entries:
    """Reads a table whose keys name things of a kind: any of them, or `only` those given."""

    def table(node: Node, names: Glossary | None) -> FrozenDict[str, Any]:
        known = (names or spec).spellings(kind)
        spellings = {s: name for s, name in known.items() if name in only or not only}
        entries = node.entries(lambda key: key.name(spec.name("kind", kind), spellings))
        return FrozenDict({name: read(entry) for name, entry in entries.items()})

    return _Entries(table, read, kind)


def copies(spec: Spec, kind: str, most: int) -> Reader:
    """Reads how many there are of each thing of a kind: as a table, or as a list of them all."""
    table = by_name(spec, kind, whole(0, most))

    def read(node: Node, names: Glossary | None) -> Any:
        known = names or spec
        if isinstance(node.value, list | tuple):
            listed = Counter(known.read_name(kind, item) for item in node.items())
            node = evolve(node, value={name: listed[name] for name in known.ids(kind)})
        return table(node, known)

    return _Entries(read, whole(0, most), kind)


def by_count(most: int, read: Reader) -> Reader:
    """Reads a table whose keys are whole numbers from 1."""

    def table(node: Node, names: Glossary | None) -> FrozenDict[int, Any]:
        entries = node.entries(lambda key: key.integer(1, most))
        return FrozenDict({count: read(entries[count]) for count in sorted(entries)})

    return _Entries(table, read)


@frozen
class order:
    """Reads a list that has each thing of a kind exactly once."""

    spec: Spec
    kind: str

    def __call__(self, node: Node) -> tuple[str, ...]:
        spec, kind = self.spec, self.kind
        listed = tuple(spec.read_name(kind, item) for item in node.items())
        faults = (
            (Text("missing: {it}", "缺少：{it}"), [t for t in spec.ids(kind) if t not in listed]),
            (
                Text("repeated: {it}", "重复：{it}"),
                [t for t, n in Counter(listed).items() if n > 1],
            ),
        )
        found = [
            words.format(it=COMMA.join(Text(t, spec.name(kind, t).zh) for t in things))
            for words, things in faults
            if things
        ]
        if found:
            once = Text("name each {kind} once", "每种{kind}须恰好写一次")
            node.fail(SEMICOLON.join([once.format(kind=spec.name("kind", kind)), *found]))
        return listed


def number(read: Reader, *, partial: bool = False, spread: bool = False, **options: Any) -> Any:
    """A key's reader. A house rule gives only the entries that it changes of a `partial` table.

    One value in the place of a `spread` table stands for each of its entries. Any `options` are
    those of `attrs.field`.
    """
    return field(metadata={"read": read, "partial": partial, "spread": spread}, **options)


@frozen(repr=False)
class Numbers:
    """What a house rule may change. Only the fields, which a game's subclass adds, are public."""

    spec: ClassVar[Spec]
    replaced: ClassVar[Mapping[Any, Callable[..., Any]]] = {}
    """In a derived game: each rule's function that it replaces, with what is called instead.

    :meta private:
    """

    if TYPE_CHECKING:

        @property
        def players(self) -> tuple[int, ...]: ...

        @property
        def tie_break(self) -> tuple[str, ...]: ...

    @property
    def glossary(self) -> Glossary:
        """The things of this edition: the game's, and any that its house rules add.

        :meta private:
        """
        return self.spec

    @property
    def new_rules(self) -> Mapping[str, bool]:
        """The ids of the rules that its house rules add, and whether an event may name each.

        :meta private:
        """
        return {}

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """Every rule of this edition.

        :meta private:
        """
        return (*self.spec.rules, *self.new_rules)

    @property
    def told_rules(self) -> tuple[str, ...]:
        """The rules that an event may name in this edition.

        :meta private:
        """
        return (*self.spec.told, *(rule for rule, is_told in self.new_rules.items() if is_told))

    @classmethod
    @cached
    def standard(cls) -> Self:
        """The numbers that ship with the game."""
        entries = Node(cls.spec.read("components"), "components.toml").table(optional=cls.keys())
        return cls(**{key.name: key.metadata["read"](entries[key.name]) for key in _keys(cls)})

    @classmethod
    def keys(cls) -> tuple[str, ...]:
        """The keys that a `[house]` table may have."""
        return tuple(key.name for key in _keys(cls))

    @classmethod
    def reader(cls, key: str) -> Any:
        """What reads a key's value in a `[house]` table."""
        return getattr(fields(cls), key).metadata["read"]

    @classmethod
    def limits(cls, key: str) -> tuple[int, int]:
        """The least and the most that a house rule may give one of `wholes`."""
        read = cls.reader(key.partition(".")[0])
        read = getattr(read, "entry", read)
        return read.least, read.most

    def wholes(self) -> dict[str, int]:
        """Each number that stands alone, or in a table under a key such as `hand.trek`."""
        found: dict[str, int] = {}
        for key, value in self.as_table().items():
            named = {f"{key}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {}
            found |= {k: v for k, v in (named or {key: value}).items() if isinstance(v, int)}
        return found

    def as_table(self) -> dict[str, Any]:
        """The `[house]` table that states every number, as plain data."""
        return {key.name: _plain(getattr(self, key.name)) for key in _keys(type(self))}

    def house_entries(self, house: Node) -> dict[str, Node]:
        """A user's `[house]` table by ids, whatever language its keys are in.

        :meta private:
        """
        return house.table(optional=self.keys(), chinese=self.spec.number_names)

    def stated_in_chinese(self, key: str, value: Any) -> Any:
        """A key's plain value in a `[house]` table, with Chinese for the ids in it.

        :meta private:
        """
        kind = getattr(self.reader(key), "kind", None)
        if kind and isinstance(value, Mapping):
            return {self.glossary.called(kind, name).zh: entry for name, entry in value.items()}
        if kind and isinstance(value, list | tuple):
            return [self.glossary.called(kind, name).zh for name in value]
        return value

    def changed(self, house: Node) -> Self:
        """These numbers, changed by a user's `[house]` table."""
        entries = self.house_entries(house)
        values = {}
        for key in _keys(type(self)):
            if key.name in entries:
                old, read, given = getattr(self, key.name), key.metadata["read"], entries[key.name]
                spread = key.metadata["spread"] and not isinstance(given.value, Mapping)
                new = dict.fromkeys(old, read.entry(given)) if spread else self._read(read, given)
                values[key.name] = FrozenDict(old | new) if key.metadata["partial"] else new
        numbers = evolve(self, **values)
        if cause := numbers.impossibility():
            house.fail(cause)
        kept = Node(numbers.tie_break, house.source, (*house.path, "tie_break"))
        check_tie_break(entries.get("tie_break", kept), numbers)
        return numbers

    def _read(self, read: Reader, given: Node) -> Any:
        return read(given, self.glossary) if isinstance(read, _Entries) else read(given)

    def impossibility(self) -> Text | None:
        """Why no game can be set up with these numbers, if none can."""
        return None

    def seating(self, count: int, given: Node) -> int:
        """`count`, if so many may play. Otherwise the error is laid at `given`."""
        if count not in self.players:
            wrong = Text(
                "the game is for {counts} players, not {n}", "本游戏限 {counts} 人，不能是 {n} 人"
            )
            given.fail(wrong.format(counts=COMMA.join(self.players), n=count))
        return count

    def changes(self) -> dict[str, Any]:
        """The `[house]` table that gives these numbers: plain data, and empty for the standard."""
        changed = {}
        for key in _keys(type(self)):
            ours, usual = getattr(self, key.name), getattr(self.standard(), key.name)
            if ours != usual and key.metadata["partial"]:
                changed[key.name] = _plain({k: v for k, v in ours.items() if usual.get(k) != v})
            elif ours != usual:
                changed[key.name] = _plain(ours)
        return changed

    def __repr__(self) -> str:
        return f"<Numbers {self.changes() or 'as shipped'}>"


def _keys(numbers: type[Numbers]) -> list[Any]:
    """The fields that `number` made."""
    return [key for key in fields(numbers) if "read" in key.metadata]


def _plain(value: object) -> object:
    """A named tuple becomes a table, and a thing with a notation of its own becomes its text."""
    if isinstance(value, dict):
        return {str(key): _plain(entry) for key, entry in value.items()}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int) else str(value)
