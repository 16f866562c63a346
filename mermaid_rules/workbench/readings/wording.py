"""Matrices, divergences and legalities in words, for the command line, the report and the site."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from mermaid_rules.core import choices as names
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of, definition_under
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.settings import number_name
from mermaid_rules.core.spec import Spec
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, GAP, SEMICOLON, SPACE, Text
from mermaid_rules.define.narration import stopped
from mermaid_rules.define.state import Played
from mermaid_rules.formats.records import Fault
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.wording import VERDICTS, counts, figure
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.readings.accounts import Fork, differences, differing
from mermaid_rules.workbench.readings.divergence import Divergence
from mermaid_rules.workbench.readings.legality import Legality
from mermaid_rules.workbench.readings.rows import Outcome, Row
from mermaid_rules.workbench.readings.space import Condition
from mermaid_rules.workbench.readings.survey import Compared

_MOST_CONDITIONS = 4
_FORBIDDEN = Text(
    "! These rules do not allow the same play: {why}.", "! 这套规则不允许同样的走法：{why}。"
)
_KEYS = {
    "finished": Text("game over", "已终局"),
    "stuck": Text("stuck", "卡死"),
    "winners": Text("winners", "胜者"),
    "score": Text("score", "得分"),
}


def readings(count: int) -> Text:
    """As in `82,944 readings`."""
    return Text("{n} reading{s}", "{n} 种读法").format(n=f"{count:,}", s="s" * (count != 1))


def choices(changes: Mapping[str, str], spec: Spec) -> Text:
    """Options, as `--ruling` takes them. Their Chinese names are in `spec`."""
    return COMMA.join(_one_of(spec, name, [option]) for name, option in changes.items())


def answered(spec: Spec, changes: Mapping[str, str]) -> Text:
    """Options, each as its ruling's question and the answer."""
    return GAP.join(names.answered(spec, *choice) for choice in changes.items())


def when(conditions: Sequence[Condition], spec: Spec) -> Text:
    """A set of readings, as in `rest_card=spent|fatigued and shared_rest=off`."""
    each = [
        Text(" and ", " 且 ").join(_one_of(spec, *allowed) for allowed in condition.items())
        for condition in conditions[:_MOST_CONDITIONS]
    ]
    if more := len(conditions[_MOST_CONDITIONS:]):
        each.append(Text("{n} more (see --json)", "另有 {n} 种情形（见 --json）").format(n=more))
    return Text("; or ", "；或 ").join(each)


def _one_of(spec: Spec, ruling: str, options: Sequence[str]) -> Text:
    named = (names.option_name(spec, ruling, option) for option in options)
    return Text("=", "=").join([_rulings(spec, [ruling]), Text("|", "|").join(named)])


def _rulings(spec: Spec, rulings: Sequence[str]) -> Text:
    return COMMA.join(names.ruling_name(spec, ruling) for ruling in rulings)


def sentences(claim: Claim, compared: Compared) -> list[Text]:
    """A claim's sentence, once for each side if their numbers make two of it."""
    return list(dict.fromkeys(claim.says_under(edition_for(claim, side)) for side in compared))


def answer(
    verdict: str,
    value: int | Fraction | float | None,
    vacuous: bool = False,
    reason: Text | None = None,
    error: float = 0,
) -> Text:
    """A verdict, with its value if it has one, or why it is unknown."""
    if reason:
        return Text("{v} ({why})", "{v}（{why}）").format(v=VERDICTS[verdict], why=reason)
    if vacuous:
        empty = Text("{v} (warning: its `given` is never met)", "{v}（警告：它的前提从未成立）")
        return empty.format(v=VERDICTS[verdict])
    if value is None:
        return VERDICTS[verdict]
    valued = Text("{v} (it comes to {n})", "{v}（结果为 {n}）")
    return valued.format(v=VERDICTS[verdict], n=figure(value, error))


def outcome(each: Outcome, unit: Text, spec: Spec) -> Text:
    """One outcome of a row, with the readings that give it. `unit` is what a round is called."""
    said = _answer_of(each, unit)
    line = Text("{said} under {n}: {when}", "{said}，共 {n}：{when}")
    if not any(each.when):
        line = Text("{said} under all {n}", "全部 {n}下均为{said}")
        if each.readings == 1:
            line = Text("{said} under the only reading", "在唯一的读法下为{said}")
    return line.format(said=said, n=readings(each.readings), when=when(each.when, spec))


def how_often(row: Row, each: Outcome, unit: Text) -> Text:
    """One outcome of a row, with how many readings give it."""
    line = Text("{said} under {k} of {n}", "{n}中有 {k} 种为{said}")
    return line.format(
        said=_answer_of(each, unit), k=f"{each.readings:,}", n=readings(row.readings)
    )


def _answer_of(each: Outcome, unit: Text) -> Text:
    said = answer(each.verdict, each.value, each.vacuous, each.reason)
    if each.depth is None:
        return said
    within = Text("{said} (no witness within {n} {unit}{s})", "{said}（{n} {unit}内没有见证）")
    return within.format(said=said, unit=unit, n=each.depth, s="s" * (each.depth != 1))


def dependence(row: Row) -> Text:
    """What a claim turns on."""
    values = [name for name in row.turns_on if name not in row.verdict_turns_on]
    parts = [
        words.format(names=_rulings(row.edition.numbers.spec, rulings))
        for rulings, words in (
            (row.verdict_turns_on, Text("The verdict turns on {names}.", "结论取决于 {names}。")),
            (values, Text("The value alone turns on {names}.", "只有数值取决于 {names}。")),
        )
        if rulings
    ]
    if not row.is_decided:
        parts.append(
            Text(
                "Not every reading is decided, so it may turn on other rulings.",
                "并非每种读法都有结论，所以它还可能取决于别的裁定。",
            )
        )
    return GAP.join(parts or [Text("No ruling changes it.", "任何裁定都不影响它。")])


def flip(row: Row) -> Text | None:
    """A smallest set of changes that flips the verdict, if one does."""
    if row.flip is None:
        return None
    line = Text("Fewest changes that flip it: {changes}.", "使结论反转的最少改动：{changes}。")
    if not row.is_decided:
        line = Text(
            "Fewest changes known to flip it: {changes}.", "已知使结论反转的最少改动：{changes}。"
        )
    return line.format(changes=choices(row.flip.changes, row.edition.numbers.spec))


def labels(compared: Compared) -> tuple[Text, Text]:
    """A name for each of two editions, that says only how it differs from the other."""

    def label(own: Edition[Any, Any], other: Edition[Any, Any]) -> Text:
        spec, options = own.numbers.spec, own.rulings.as_dict()
        parts = [names.setting(spec, name, options[name]) for name in differing(compared)]
        parts += [names.variant_name(spec, v) for v in own.variants if v not in other.variants]
        theirs = other.numbers.changes()
        for key, value in own.numbers.changes().items():
            if value != theirs.get(key):
                parts += _own(own.numbers, key, value, theirs.get(key))
        usual = "the book" if own.numbers.spec.book.lines else "the usual rules"
        return COMMA.join(parts or [Text(usual, "原规则")])

    return label(*compared), label(*compared[::-1])


def _own(numbers: Numbers, key: str, value: object, theirs: object) -> list[Text]:
    """What an edition makes of a key. A table of cards is told by card, or by where one differs."""
    if isinstance(value, int):
        return [Text("=", "=").join([number_name(numbers, key), value])]
    if isinstance(value, dict):
        is_shared = isinstance(theirs, dict)
        others = theirs if isinstance(theirs, dict) else {}
        if is_shared or (value and all(isinstance(each, dict) for each in value.values())):
            differing = {k: v for k, v in value.items() if v != others.get(k)}
            told = [
                p
                for k, v in differing.items()
                for p in _own(numbers, f"{key}.{k}", v, others.get(k))
            ]
            if 0 < len(told) <= _MOST_CONDITIONS:
                return told
    return [Text("own {k}", "自定 {k}").format(k=number_name(numbers, key))]


def divergence(alike: Sequence[Divergence]) -> Text:
    """A divergence in words, for the player counts that have the same result."""
    first = alike[0]
    unit = definition_of(first.compared[0].numbers.spec.game).unit
    if first.status == "same":
        said = Text("every game plays the same (proved)", "任何对局的玩法都相同（已证明）")
    elif first.rounds == 0:
        said = Text("the set-up is already different", "布置时就已不同")
    elif first.is_shortest:
        said = Text(
            "play can differ in {unit} {n}, and no sooner (proved)",
            "第 {n} {unit}的玩法就可能不同，且不会更早（已证明）",
        )
    elif first.status == "parts":
        said = Text(
            "play can differ in {unit} {n}; a shorter game may exist",
            "第 {n} {unit}的玩法就可能不同；可能还有更短的对局",
        )
    elif first.status == "bounded":
        said = Text(
            "bounded: play is the same up to {unit} {k}; longer games are open",
            "有界：到第 {k} {unit}为止没有分歧，更长的对局尚无结论",
        )
    else:
        said = Text(
            "unknown: no game was found that plays differently, and no proof that there is none",
            "未知：没有找到有分歧的对局，也没能证明不存在",
        )
    line = Text("{counts}: {said}.", "{counts}：{said}。").format(
        counts=counts(each.players for each in alike),
        said=said.format(unit=unit, n=first.rounds, k=first.agreed),
    )
    return GAP.join(filter(None, [line, first.remark]))


def rule(found: Divergence) -> Text:
    """The rule at which two editions diverge, and where the book has it."""
    rules, (one, other) = definition_under(found.compared[0]), found.compared
    spec, at = rules.spec, (rules.rulebook(one) | rules.rulebook(other))[found.rule or ""].rule
    named = SEMICOLON.join([at.title, spec.cite(at.source)] if at.source else [at.title])
    line = Text("The difference comes from rule {id}: {named}.", "差别出自这条规则：{named}。")
    return line.format(id=at.id, named=named)


def stories(found: Fork) -> list[list[Text]]:
    """The round in which two editions diverge, sentence by sentence, under each."""
    return [_story(account.state.edition, account.events) for account in found.accounts]


def paragraphs(found: Fork) -> list[Text]:
    """A paragraph for each earlier round; or one for them all, where every step is a round."""
    edition, rounds = found.accounts[0].state.edition, found.earlier[1:]
    if Played in definition_under(edition).closing:
        rounds = (tuple(event for events in rounds for event in events),)
    told = filter(None, (_story(edition, events) for events in rounds))
    return [GAP.join(map(stopped, each)) for each in told]


def _story(edition: Edition[Any, Any], events: Sequence[Event | Fault]) -> list[Text]:
    rules = definition_under(edition)
    return [
        _FORBIDDEN.format(why=e.message) if isinstance(e, Fault) else rules.sentence(e, edition)
        for e in events
        if isinstance(e, Fault) or rules.is_told(e)
    ]


def contrasts(found: Fork) -> Iterator[tuple[Text, Text, Text]]:
    """What differs at the round's end: its name, and its value under each edition."""
    editions = [account.state.edition for account in found.accounts]
    keys = {**_KEYS, **tools_of(definition_under(editions[0])).summary_names}
    for seat, key, one, other in differences(found):
        name = keys.get(key) or Text(key.replace("_", " "), _word(key, editions[0]).zh)
        values = _plain(one, editions[0]), _plain(other, editions[1])
        yield SPACE.join(filter(None, (seat, name))), *values


def _plain(value: object, edition: Edition[Any, Any]) -> Text:
    if isinstance(value, bool):
        return Text("yes", "是") if value else Text("no", "否")
    if isinstance(value, dict):
        pairs = ((_word(key, edition), _inner(entry, edition)) for key, entry in value.items())
        return COMMA.join(map(SPACE.join, pairs))
    if isinstance(value, list) and value:
        return SPACE.join(_inner(entry, edition) for entry in value)
    return _word("-" if value in (None, []) else str(value), edition)


def _inner(value: object, edition: Edition[Any, Any]) -> Text:
    plain = _plain(value, edition)
    return Text("({x})", "({x})").format(x=plain) if isinstance(value, list | dict) else plain


def _word(word: str, edition: Edition[Any, Any]) -> Text:
    """A word of `replay --json`, with its Chinese if the game has any."""
    glossary = edition.numbers.glossary
    named = (glossary.name(k, word) for k in glossary.kinds() if word in glossary.ids(k))
    return Text(word, next(named, edition.numbers.spec.term("field", word)).zh)


def legality(found: Legality, spec: Spec) -> Iterator[Text]:
    """Under which readings a record is legal, and whether its winner changes."""
    total = readings(found.readings)
    if found.readings == 1:
        yield Text(
            "No ruling is open, so there is no other reading.", "没有待定的裁定，所以没有别的读法。"
        )
        return
    if not found.legal:
        yield Text("Illegal under all {n}.", "在全部 {n}下都不合法。").format(n=total)
        return
    line = Text("Legal under {k} of {n}: {when}.", "在 {n}中的 {k} 种下合法：{when}。")
    if found.legal == found.readings:
        line = Text("Legal under all {n}.", "在全部 {n}下都合法。")
    yield line.format(k=f"{found.legal:,}", n=total, when=when(found.legal_when, spec))
    nearest = found.endings[0]
    if nearest.changes:
        line = Text("Fewest changes that make it legal: {c}.", "使它合法的最少改动：{c}。")
        yield line.format(c=choices(nearest.changes, spec))
    if found.winner_changes:
        yield Text("The winner changes with the reading.", "胜者随读法而变。")
        for ending in found.endings:
            yield Text("{who} under {n}: {when}.", "{who}，共 {n}：{when}。").format(
                who=_winners(ending.winners),
                n=readings(ending.readings),
                when=when(ending.when, spec),
            )
    elif not nearest.winners:
        yield Text("Under none of them is there a winner yet.", "这些读法下都还没有胜者。")
    else:
        line = Text("{who} under every one of them.", "这些读法下都是{who}。")
        yield line.format(who=_winners(nearest.winners))
    if found.scores_turn_on:
        line = Text("The scores turn on {names}.", "得分取决于 {names}。")
        yield line.format(names=_rulings(spec, found.scores_turn_on))


def _winners(seats: Sequence[int]) -> Text:
    if not seats:
        return Text("No winner yet", "尚无胜者")
    line = Text("{seats} share the win", "{seats} 并列获胜")
    return (line if seats[1:] else Text("{seats} wins", "{seats} 获胜")).format(
        seats=COMMA.join(map(letter, seats))
    )
