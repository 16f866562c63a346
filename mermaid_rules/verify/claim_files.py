"""Reads claims: from a file, or from the same keys in Python."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from numbers import Real
from pathlib import Path
from typing import Any

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.keys import key_text, word_spellings
from mermaid_rules.core.names import fold, quoted, tidy, unknown
from mermaid_rules.core.numbers import counts
from mermaid_rules.core.rulebook import PLACEHOLDER, fill
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.games import DEFAULT_GAME
from mermaid_rules.language.parser import Defer
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claim_play import PLAY_KEYS, read_play
from mermaid_rules.verify.claim_terms import read_terms
from mermaid_rules.verify.claim_words import claim_spellings
from mermaid_rules.verify.claims import BEST_PLAY, EXTREMES, KINDS, SAMPLED, SUPPORTS, Claim, Kind

_BOUNDS = ("equals", "at_least", "at_most")
_OPTIONAL = (
    "chinese",
    "says",
    "players",
    "rulings",
    "variants",
    "house",
    "components",
    "given",
    "expect",
    "source",
    "twin",
    "instead",
    "requires",
    "template",
    "ours",
    "about",
)
_MOST_PLAYERS = 7
"""A house rule may seat so many at a shipped game."""
_CHOICE = Text("choice", "选项")
_TOPICS = word_spellings(["play", "figures"])
_SAME_NAME = Text("another claim is called {name}", "另一条断言也叫 {name}")


def claim(game: str = DEFAULT_GAME, **keys: Any) -> Claim:
    """A claim from the keys that a claim file would have. Its `id` may be left out."""
    unnamed = {} if Node(keys).get("id") else {"id": "claim"}
    return read_claim(Node(unnamed | keys), backend_of(game), Path())


def read_claims(
    document: Node, folder: Path | None = None, defer: Defer = "all but typos"
) -> tuple[Claim, ...]:
    """The claims of a document, each checked by itself.

    The files that they name are in `folder`; by default, beside the document.
    """
    game = document.game()
    entries = document.document(game, required=["claim"])
    folder = folder or Path(document.source).parent
    tables = entries["claim"].items(1)
    return tuple(read_claim(node, backend_of(game), folder, defer) for node in tables)


def linked(
    claims: tuple[Claim, ...], others: Callable[[], tuple[Claim, ...]] = tuple
) -> tuple[Claim, ...]:
    """The claims, with ids in `twin` and `instead`. Each must name one of them, or of `others`.

    No two may have one id, or one Chinese name.
    """
    ids: list[str] = []
    for each in claims:
        if each.id in ids:
            each.origin.fail(Text("another claim has this id", "另一条断言也用了这个名称"))
        ids.append(each.id)
    taken = {fold(name): name for name in ids}
    for each in claims:
        if each.chinese and taken.setdefault(fold(each.chinese), each.id) != each.id:
            each.origin.fail(_SAME_NAME.format(name=quoted(each.chinese)))

    def meant(link: str, origin: Node) -> str:
        if link in ids:
            return link
        known = claim_spellings((*others(), *claims))
        found = [known[name] for name in known if not name.isascii() and fold(name) == fold(link)]
        if link not in known and not found:
            origin.fail(unknown(link, Text("claim", "断言"), known))
        return known.get(link) or found[-1]

    return tuple(
        evolve(
            each,
            twin=each.twin and meant(each.twin, each.origin),
            instead=tuple(meant(link, each.origin) for link in each.instead),
        )
        for each in claims
    )


def read_claim(node: Node, game: Backend, folder: Path, defer: Defer = "all but typos") -> Claim:
    """One `[[claim]]` table."""
    keys = ["id"], (*KINDS, *_BOUNDS, *_OPTIONAL, *PLAY_KEYS)
    name = _read_id(node.table(*keys)["id"])
    place = Text("claim {name}", "断言 {name}").format(name=quoted(name))
    node = Node(node.value, node.source, (place,))
    entries, spec = node.table(*keys), game.definition.spec
    kinds = [kind for kind in KINDS if kind in entries]
    if len(kinds) != 1:
        node.fail(
            Text("give exactly one of {keys}", "{keys} 必须恰好写一个").format(
                keys=COMMA.join(map(key_text, KINDS))
            )
        )
    kind = kinds[0]
    _refuse_misfits(kind, entries)
    most = max(_MOST_PLAYERS, *game.definition.player_counts)
    players = counts(most)(entries["players"]) if "players" in entries else None
    own = game.definition.standard().changed(None, entries.get("variants"), entries.get("house"))
    chinese = _read_id(entries["chinese"]) if "chinese" in entries else ""
    says = entries["says"].text() if "says" in entries else Text(name, chinese or name)
    template = None
    if "template" in entries:
        template, says = _read_template(entries["template"], own, game)
    requires = entries.get("requires")
    terms = read_terms(kind, entries, game.vocabularies(own), defer)
    return Claim(
        game=spec.game,
        id=name,
        chinese=chinese,
        says=says,
        kind=kind,
        expression=entries[kind].string(),
        given=entries["given"].string() if "given" in entries else None,
        players=players,
        rulings=FrozenDict(spec.read_rulings(entries["rulings"]) if "rulings" in entries else {}),
        variants=own.variants,
        house=_read_house(entries["house"], own) if "house" in entries else FrozenDict(),
        bounds=FrozenDict(
            {key: _read_figure(entries[key], kind) for key in _BOUNDS if key in entries}
        ),
        expect=_read_expect(entries["expect"], kind, players, most)
        if "expect" in entries
        else FrozenDict(),
        source=entries["source"].string() if "source" in entries else "",
        twin=_read_id(entries["twin"]) if "twin" in entries else None,
        instead=tuple(map(_read_id, _one_or_more(entries.get("instead", Node([]))))),
        origin=Node(None, node.source, node.path),
        names_new_cards=any(term.is_pending for term in terms.values()),
        any_components="components" in entries and _read_components(entries["components"], game),
        template=template,
        requires=requires.string() if requires else None,
        ours=_read_ours(entries["ours"], most) if "ours" in entries else FrozenDict(),
        is_figures="about" in entries and entries["about"].name(_CHOICE, _TOPICS) == "figures",
        **terms,
        **read_play(kind, node, entries, game.definition, folder),
    )


def _read_house(node: Node, edition: Edition[Any, Any]) -> Any:
    return _frozen({key: it.value for key, it in edition.numbers.house_entries(node).items()})


def _frozen(value: Any) -> Any:
    """A table that has been checked, in a form that can be hashed."""
    if isinstance(value, Mapping):
        return FrozenDict({key: _frozen(each) for key, each in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _read_template(node: Node, edition: Edition[Any, Any], game: Backend) -> tuple[Text, Text]:
    """A sentence with placeholders, and the same with the book's numbers in them."""
    template = node.text()
    figures = game.definition.placeholders(edition)
    for name, _ in PLACEHOLDER.findall(f"{template.en}\n{template.zh}"):
        if name not in figures:
            node.fail(unknown(name, Text("number", "数值"), list(figures)))
    return template, fill(template, figures)


def _read_ours(node: Node, most: int) -> FrozenDict[int, Text]:
    """What the book says instead, for each count at which the sentence goes beyond it."""
    entries = node.table(["book"], ["players"])
    players = counts(most)(entries["players"]) if "players" in entries else range(1, most + 1)
    return FrozenDict(dict.fromkeys(players, entries["book"].text()))


def _read_components(node: Node, game: Backend) -> bool:
    if game.other_components is None:
        node.fail(
            Text("this game's book lists all its components", "这个游戏的规则书列出了全部配件")
        )
    return node.name(_CHOICE, word_spellings(["any", "in_use"])) == "any"


def _read_id(node: Node) -> str:
    name = node.string().strip()
    if not name or len(name) > 80 or not name.isprintable():
        node.fail(Text("an id is one line of 1 to 80 characters", "名称应为一行，1 至 80 个字符"))
    return name


def _refuse_misfits(kind: Kind, entries: Mapping[str, Node]) -> None:
    misfits = [] if kind in (*EXTREMES, *SAMPLED, "probability", "best_chance") else [*_BOUNDS]
    misfits += ["given"] if kind in ("probability", "holds", *BEST_PLAY) else []
    misfits += ["components"] if kind in ("probability", "holds", *SAMPLED, *BEST_PLAY) else []
    misfits += [key for key, kinds in PLAY_KEYS.items() if kind not in kinds]
    if "says" in entries and "template" in entries:
        entries["template"].fail(Text("give `says` or this, not both", "与“陈述”只能写一个"))
    for key in misfits:
        if key in entries:
            entries[key].fail(
                Text("`{kind}` takes no `{key}`", "“{kind}”不能带“{key}”").format(
                    kind=key_text(kind), key=key_text(key)
                )
            )


def _one_or_more(node: Node) -> list[Node]:
    return node.items() if isinstance(node.value, list | tuple) else [node]


def _read_expect(
    node: Node, kind: Kind, players: tuple[int, ...] | None, most: int
) -> FrozenDict[int, str]:
    expected = ["sampled", *SUPPORTS] if kind in SAMPLED else ["proved", "refuted", "bounded"]

    def verdict(written: Node) -> str:
        return written.name(Text("verdict", "结论"), word_spellings(expected))

    if not isinstance(node.value, Mapping):
        return FrozenDict(dict.fromkeys(range(1, most + 1), verdict(node)))
    entries = node.entries(lambda key: key.integer(1, most))
    for count, entry in entries.items():
        if players and count not in players:
            entry.fail(
                Text("this count is not among the claim's players", "这个人数不在该断言的人数里")
            )
    return FrozenDict({count: verdict(entry) for count, entry in entries.items()})


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | Real)


def _read_figure(node: Node, kind: Kind) -> Fraction:
    if kind in EXTREMES:
        return Fraction(node.integer(-(10**9), 10**9))
    text = tidy(str(node.value)).replace(" ", "") if _is_scalar(node.value) else ""
    if kind == "average":
        if re.fullmatch(r"-?[0-9]{1,18}(?:/[1-9][0-9]{0,17}|\.[0-9]{1,18})?", text):
            return Fraction(text)
        node.fail(Text("expected a number, such as 2.5", "应为一个数，如 2.5"))
    if written := re.fullmatch(r"([0-9]{1,18}(?:/[1-9][0-9]{0,17}|\.[0-9]{1,18})?)(%?)", text):
        chance = Fraction(written[1]) / (100 if written[2] else 1)
        if chance <= 1:
            return chance
    node.fail(
        Text('expected a chance from 0 to 1, such as "2/3"', '应为 0 到 1 之间的概率，如 "2/3"')
    )
