"""The options that say which claims a command is about."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from mermaid_rules.cli.help import Argument, Option
from mermaid_rules.cli.options import DEFAULT_GAME, OptionalGameOption
from mermaid_rules.cli.output import Printer, remark
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.workbench.naming import game_called

if TYPE_CHECKING:
    from mermaid_rules.verify import Claim
    from mermaid_rules.verify.applying import Skipped

ClaimArguments = Annotated[
    list[str] | None,
    Argument(Text("The ids of claims.", "断言的名称。"), "[CLAIM]..."),
]
ClaimsOption = Annotated[
    str | None, Option("--claims", Text("A claim file of your own.", "你自己的断言文件。"), "FILE")
]
ClaimGameOption = OptionalGameOption
BudgetOption = Annotated[
    float,
    Option(
        "--budget",
        Text(
            "How hard to try on one question; raise it if a verdict is unknown.",
            "每个问题最多花多少力气；结论为未知时可调大。",
        ),
        "N",
    ),
]


def tell_skipped(
    skipped: Sequence["Skipped"],
    lang: str,
    json: bool,
    idle: bool = False,
    more: Sequence[Text] = (),
) -> None:
    """Say which claims cannot apply, and any `more`. If the command is `idle` otherwise, say so."""
    from mermaid_rules.verify.wording import NO_CLAIM, skip_notes

    for note in (*skip_notes(skipped), *more):
        if json:
            remark(note, lang)
        else:
            Printer(lang).say(note, "yellow")
    if idle and not (skipped or more):
        remark(NO_CLAIM, lang)


def claims_at_hand(file: str | None, game: str | None, shipped_too: bool) -> tuple["Claim", ...]:
    """A file's claims, or the game's own, or the game's own and then the file's."""
    from mermaid_rules.verify.ledger import read_claim_file, shipped_claims

    if file is None:
        return shipped_claims(game or DEFAULT_GAME)
    own = read_claim_file(file, defer="all")
    if game is not None and definition_of(game).spec.game != own[0].game:
        other = Text("{file}: its claims are about {game}", "{file}：其中的断言是关于{game}的")
        raise BadInput(other.format(file=file, game=game_called(own[0].game)))
    ids = {claim.id for claim in own}
    shipped = shipped_claims(own[0].game) if shipped_too else ()
    return (*(claim for claim in shipped if claim.id not in ids), *own)
