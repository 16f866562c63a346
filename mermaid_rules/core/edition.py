"""Which game is being played: a reading of the book, its variants, and its numbers."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Generic, Self, TypeVar

from attrs import asdict, evolve, frozen

from mermaid_rules.core.choices import find_choice, game_name, option_name, ruling_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.text import COMMA, Text, as_text


@frozen
class Rulings:
    """One option of each ruling. A game's subclass has a field for each."""

    @classmethod
    def default(cls, spec: Spec) -> Self:
        """The first option of each.

        :meta private:
        """
        return cls(**{ruling.id: ruling.default for ruling in spec.rulings.values()})

    def as_dict(self) -> dict[str, str]:
        """Each ruling's id, with its option."""
        return asdict(self)


R = TypeVar("R", bound=Rulings)
N = TypeVar("N", bound=Numbers)


@frozen
class Edition(Generic[R, N]):
    """All that is agreed before a game starts, but for who plays."""

    rulings: R
    variants: tuple[str, ...]
    numbers: N

    def changed(
        self,
        rulings: Mapping[str, str] | Node | None = None,
        variants: Iterable[str] | Node | None = None,
        house: Mapping[str, Any] | Node | None = None,
    ) -> Self:
        """This edition with some rulings overridden, variants added and numbers changed.

        Each argument is a user's input, and is checked. A `Node` names its file in any error.
        """
        edition = self
        if rulings is not None:
            chosen = self.numbers.spec.read_rulings(_node(rulings, "rulings"))
            edition = evolve(edition, rulings=evolve(self.rulings, **chosen))
        if variants is not None:
            if isinstance(variants, Iterable) and not isinstance(variants, str | Mapping):
                variants = list(variants)
            added = _read_variants(self.numbers.spec, _node(variants, "variants"))
            edition = evolve(edition, variants=tuple(sorted({*self.variants, *added})))
        if house is not None:
            edition = evolve(edition, numbers=self.numbers.changed(_node(house, "house")))
        if cause := edition.impossibility():
            for given in (house, variants):
                if isinstance(given, Node):
                    given.fail(cause)
            raise BadInput(cause)
        return edition

    def impossibility(self) -> Text | None:
        """Why these variants cannot be played with these numbers, if they cannot."""
        return None

    @property
    def stand_ins(self) -> tuple[str, ...]:
        """The keys whose values are still ours, made up because the book does not list them."""
        return ()

    @property
    def caveat(self) -> Text | None:
        """What to show beside any result that depends on stand-in components."""
        if not self.stand_ins:
            return None
        spec = self.numbers.spec
        return Text("Stand-in components: {keys}.", "代用配件：{keys}。").format(
            keys=COMMA.join(spec.name("component", key) for key in self.stand_ins)
        )


@frozen
class Terms:
    """What a user asks for on top of a record's, or the book's, own rules."""

    rulings: Mapping[str, str] | Node | None = None
    variants: Iterable[str] | Node | None = None
    house: str | os.PathLike[str] | Mapping[str, Any] | None = None
    """The path of a house-rule file, or a mapping like its `[house]` table."""
    answers: tuple[Node, ...] = ()
    """Options that are given without their rulings, which only the game can tell."""

    def chosen(self, spec: Spec) -> dict[str, str]:
        """The `rulings` and the `answers` together, as ids."""
        chosen = {} if self.rulings is None else spec.read_rulings(_node(self.rulings, "rulings"))
        for answer in self.answers:
            with answer.blamed():
                ruling, option = find_choice(spec, answer.string())
            if (first := chosen.setdefault(ruling, option)) != option:
                one, other = (option_name(spec, ruling, each) for each in (first, option))
                answer.fail(given_twice(ruling_name(spec, ruling), one, other))
        return chosen


def given_twice(ruling: Text | str, one: Text | str, other: Text | str) -> Text:
    """That a ruling is given two options."""
    names = {"name": as_text(ruling), "one": as_text(one), "other": as_text(other)}
    return Text(
        "{name} is given two options, {one} and {other}; choose one",
        "{name} 给了两个选项：{one} 和 {other}；请只选一个",
    ).format(**{key: Text(quoted(it.en), quoted(it.zh)) for key, it in names.items()})


def _read_variants(spec: Spec, node: Node) -> list[str]:
    if node.items() and not spec.ids("variant"):
        node.fail(Text("{game} has no variants", "{game} 没有变体").format(game=game_name(spec)))
    return [spec.read_name("variant", item) for item in node.items()]


def _node(given: object, name: str) -> Node:
    return given if isinstance(given, Node) else Node(given, path=(name,))
