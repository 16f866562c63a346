"""Rules, rulings and claims as things that a page can refer to."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from docutils import nodes  # type: ignore[import-untyped, unused-ignore]
from sphinx.addnodes import pending_xref
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util.nodes import make_refnode

KINDS: Final = ("rule", "ruling", "claim")


class Target(NamedTuple):
    """Where a name leads. Of the names of one thing, a search lists only the main one."""

    page: str
    anchor: str
    title: str
    is_main: bool


class Reference(XRefRole):
    """A role of the domain, with or without the domain's name before it."""

    def __init__(self) -> None:
        super().__init__(warn_dangling=True)

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        self.name = f"{RulebookDomain.name}:{self.name.rpartition(':')[2]}"
        self.innernodeclass = nodes.inline if self.has_explicit_title else nodes.literal
        return super().run()


class RulebookDomain(Domain):
    """Its targets come from `specs/` and `proofs/`, so no page declares any."""

    name = "rulebook"
    label = "Rulebook"
    object_types = {kind: ObjType(kind, kind) for kind in KINDS}  # noqa: RUF012
    roles = {kind: Reference() for kind in KINDS}  # noqa: RUF012
    targets: Mapping[tuple[str, str], Target] = {}
    """By kind and name. Empty in a project that only links to the site."""

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for (kind, name), target in self.targets.items():
            yield name, name, kind, target.page, target.anchor, 1 if target.is_main else -1

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        found = self.targets.get((typ, target))
        if found is None:
            return None
        return make_refnode(builder, fromdocname, found.page, found.anchor, contnode, found.title)

    def resolve_any_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> list[tuple[str, nodes.reference]]:
        return [
            (f"{self.name}:{kind}", link)
            for kind in KINDS
            if (link := self.resolve_xref(env, fromdocname, builder, kind, target, node, contnode))
        ]

    def merge_domaindata(self, docnames: Any, otherdata: dict[str, Any]) -> None:
        """Reading a page adds nothing to this domain."""
