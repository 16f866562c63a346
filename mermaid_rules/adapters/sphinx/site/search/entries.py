"""What a search can find, and those of a game: each rule, ruling, claim and erratum by itself."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple, get_args
from urllib.parse import quote

from sphinx.environment import BuildEnvironment

from mermaid_rules.adapters.sphinx.site.pages import file_name
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.choices import ruling_name
from mermaid_rules.core.rulebook import printed
from mermaid_rules.core.text import NOTHING, SPACE, Language, Text
from mermaid_rules.verify import wording
from mermaid_rules.verify.claim_words import claim_name

_NOT_STANDARD: Final = Text("The standard game does not have this rule.", "标准规则中没有这一条。")
_NOT_IN_HOUSE: Final = Text("This rule does not apply.", "没有这条规则。")
_KINDS: Final = {
    "rule": Text("Rule", "规则"),
    "ruling": Text("Ruling", "裁定"),
    "claim": Text("Claim", "断言"),
    "erratum": Text("Erratum", "勘误"),
}


class Entry(NamedTuple):
    """One result."""

    kind: str
    """One of a game's four, or `page`, `manual` or `api`. It sets the result's weight."""
    pages: Mapping[Language, str]
    """The name of its page in each language that it is written in."""
    anchor: str
    title: Text
    text: Text
    trail: Text
    """What it is, and where."""
    game: str = ""
    name: str = ""
    """The id by which it is also found."""
    note: Text = NOTHING
    """What is shown after the text, and never cut short."""
    more: Text = NOTHING
    """Words that find it, but are not shown."""
    asked: Sequence[str] = ()

    def as_json(self, addresses: Mapping[str, str]) -> dict[str, Any]:
        """`addresses` gives each page's. Its words in a language that has no page only find it."""
        anchor = self.anchor and f"#{quote(self.anchor)}"
        shown = {
            language: _filled(
                link=addresses[page] + anchor if page in addresses else "",
                title=self.title[language],
                text=self.text[language],
                note=self.note[language],
                trail=self.trail[language],
                more=self.more[language].strip(),
            )
            for language, page in self.pages.items()
        }
        return _filled(kind=self.kind, game=self.game, name=self.name, asked=self.asked, **shown)


def of_game(
    env: BuildEnvironment, volume: Volume, asked: Mapping[str, Sequence[str]]
) -> Iterator[Entry]:
    """`asked` gives, by rule, the questions that it answers."""
    spec = volume.spec

    def entry(kind: str, name: str, page: str, anchor: str, title: Text, text: Text) -> Entry:
        pages = {language: f"{language}/{volume.game}/{page}" for language in get_args(Language)}
        trail = Text(" · ", " · ").join([_KINDS[kind], spec.book.title])
        return Entry(kind, pages, anchor, title, text, trail, volume.game, name)

    for name, reading in (volume.under_house | volume.readings).items():
        rule, says = reading.rule, reading.says if name in volume.readings else NOTHING
        found = entry("rule", name, "rules", name, rule.title, says if says.en else _NOT_STANDARD)
        more = SPACE.join([spec.chapters.get(rule.chapter, NOTHING), reading.card])
        yield found._replace(note=_under_house(volume, name), more=more, asked=asked.get(name, ()))
    for name, ruling in spec.rulings.items():
        default, *others = ruling.options.values()
        answer = Text("By default: {it}", "默认：{it}").format(it=default)
        found = entry("ruling", name, f"rulings/{file_name(name)}", "", ruling.question, answer)
        yield found._replace(more=SPACE.join([ruling_name(spec, name), *others]))
    for name, claim in volume.claims.items():
        page = f"claims/{file_name(name)}"
        # The page's title has the verdict, without which a false statement would read as a rule.
        titles = (env.titles.get(f"{each}/{volume.game}/{page}") for each in ("en", "zh"))
        title = Text(*(each.astext() if each else "" for each in titles))
        found = entry("claim", name, page, "", title, NOTHING)
        yield found._replace(note=wording.reach(volume.results[name]), more=claim_name(claim))
    for name, erratum in spec.errata.items():
        title = spec.cite(erratum.at or erratum.source)
        found = entry("erratum", name, "errata", name, title, erratum.says)
        yield found._replace(more=SPACE.join([_KINDS["erratum"], erratum.printed]))


def _under_house(volume: Volume, rule: str) -> Text:
    if not volume.house or rule not in volume.under_house:
        return NOTHING
    says = printed(volume.under_house[rule])
    return Text("Under {file}: {says}", "按 {file}：{says}").format(
        file=volume.house.name, says=says if says.en else _NOT_IN_HOUSE
    )


def _filled(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
