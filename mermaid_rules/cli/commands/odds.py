"""`odds`: exact tide and dice odds; and for any game, those of a record's next chance step."""

from typing import Annotated, Any

from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.options import (
    FromOption,
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    OptionalGameOption,
    PlayersOption,
    RulingOption,
    VariantOption,
    game_meant,
    read_origin,
    read_terms,
)
from mermaid_rules.cli.output import Printer, emit
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.settings import edition_rule_name
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.verify import wording
from mermaid_rules.verify.origin import Origin
from mermaid_rules.workbench.editor import tools_of

_ENDED = Text(
    "{name}: the game cannot go on, so nothing is left to chance",
    "{name}：对局无法再继续，没有随机步骤了",
)
_A_CHOICE = Text(
    "{name}: {seat} chooses next, and a choice has no odds. To measure what may follow, use "
    "simulate --from, or a `frequency` or `best_chance` claim",
    "{name}：接下来由 {seat} 选择，而选择没有概率可言。要估计此后的情形，"
    "请用 mermaid-rules simulate --from，"
    "或写一条“频率”“最佳机会”断言",
)
_NEXT = Text(
    "Exact odds under {terms}, of the chance step that follows {name}: {rule}.",
    "精确概率，按{terms}，{name} 之后的随机步骤：{rule}。",
)


@described(
    Text(
        "Exact odds: when each column floods, how long a game lasts, and the subdue rolls.\n\nIn "
        "any other game, --from gives those of the chance step that follows a record.",
        "精确概率：各列何时被淹、一局有多长，以及讨伐的掷骰。\n\n在其他游戏中，用 --from "
        "可得到一份记录之后那个随机步骤的概率。",
    )
)
def command(
    seen: Annotated[
        list[str] | None,
        Option(
            "--seen",
            Text(
                "A tide card already flipped, in order. Repeatable.",
                "已翻开的潮汐卡，按先后顺序。可重复。",
            ),
            "TIDE",
        ),
    ] = None,
    game: OptionalGameOption = None,
    record: FromOption = None,
    players: PlayersOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    terms = read_terms(ruling, variant, house)
    origin = read_origin(record, game, players, terms)
    tools = tools_of(rules := definition_of(game_meant(game, origin)))
    if origin and not (tools.has_odds or seen):
        _next_step(rules, origin, lang, json)
    else:
        tools.odds(seen or (), players, terms, lang.value, json, origin)


def _next_step(rules: Definition[Any], origin: Origin, lang: Lang, json: bool) -> None:
    """The odds of each outcome of the step at which a record stops."""
    state = origin.game.state
    if not state.legal_actions():
        raise BadInput(_ENDED.format(name=origin.name))
    if not (chances := state.chances()):
        raise BadInput(_A_CHOICE.format(name=origin.name, seat=letter(state.actor)))
    rule = state.agenda[0].under
    if json:
        odds = {str(action): str(chance) for action, chance in chances}
        emit({"players": origin.players, "from": origin.name, "rule": rule, "next": odds})
        return
    printer, terms = Printer(lang), wording.terms(origin.edition)
    printer.say(
        _NEXT.format(
            terms=terms, name=origin.name, rule=edition_rule_name(origin.edition.numbers, rule)
        ),
        wrap=True,
    )
    if caveat := origin.edition.caveat:
        printer.say(caveat)
    rows = (
        [rules.action_text(action, origin.edition), wording.figure(chance)]
        for action, chance in chances
    )
    printer.table([Text("outcome", "结果"), Text("chance", "概率")], rows)
