"""`publish`: writes an edition's rulebook, errata sheet and print-and-play kit."""

from pathlib import Path
from typing import Annotated

from mermaid_rules.cli.compared import game_of
from mermaid_rules.cli.help import Option, described
from mermaid_rules.cli.options import (
    HouseOption,
    JsonOption,
    Lang,
    LangOption,
    OptionalGameOption,
    RulingOption,
    VariantOption,
    read_terms,
)
from mermaid_rules.cli.output import Printer, emit, remark
from mermaid_rules.cli.saving import ForceOption, check_names
from mermaid_rules.core.text import Text
from mermaid_rules.formats.files import write_folder

_WROTE = Text("Wrote to {folder}:", "已写入 {folder}：")
_PURPOSES = (
    Text("the rulebook, to read or print", "规则书，可阅读或打印"),
    Text("the same for layout, with {n} picture{s} beside it", "同一本书的排版稿，另附 {n} 张图"),
    Text("for owners of the first printing", "给初版持有者的勘误表"),
    Text("the print-and-play kit", "可自行打印的游戏配件"),
    Text("the book's example, for `replay`", "书中的对局示例，可用 mermaid-rules replay 重放"),
)


@described(
    Text(
        "Write an edition's rulebook, its errata sheet and its print-and-play kit.",
        "写出一个版本的规则书、勘误表和可自行打印的游戏配件。",
    )
)
def command(
    out: Annotated[
        str, Option("--out", Text("The folder to write to.", "写到哪个文件夹。"), "DIR")
    ],
    force: ForceOption = False,
    game: OptionalGameOption = None,
    ruling: RulingOption = None,
    variant: VariantOption = None,
    house: HouseOption = None,
    lang: LangOption = Lang.en,
    json: JsonOption = False,
) -> None:
    from mermaid_rules.core.ties import tie_break_warnings
    from mermaid_rules.workbench.publish.brief import Brief
    from mermaid_rules.workbench.publish.folder import DOCUMENTS, PICTURES, files, is_our_picture
    from mermaid_rules.workbench.rewording import wording_warnings

    def is_ours(name: str) -> bool:
        return name in DOCUMENTS or bool(PICTURES.fullmatch(name))

    definition, printer = game_of((), game, house), Printer(lang)
    edition = definition.edition(read_terms(ruling, variant, house))
    check_names(out, force, is_ours)
    own = definition.house(house) if house else None
    rules = definition.rulebook(edition, own.wording if own else None)
    warnings = wording_warnings(definition, own, edition)
    for warning in (*warnings.values(), *tie_break_warnings(edition.numbers)):
        remark(warning, lang)

    made = files(Brief(definition, edition, rules, printer.language))
    check_names(out, force, is_ours)  # Again, as the work takes some seconds.
    write_folder(out, made, [path.name for path in Path(out).glob("*") if is_our_picture(path)])
    if json:
        facts = {"folder": out, "game": definition.spec.game, "language": printer.language}
        emit(facts | {"files": list(made), "doubtful_wording": list(warnings)})
        return
    printer.say(_WROTE.format(folder=out))
    pictures = len(made) - len(DOCUMENTS)
    for name, purpose in zip(DOCUMENTS, _PURPOSES, strict=True):
        words = printer.words(purpose.format(n=pictures, s="s" * (pictures != 1)))
        printer.verbatim(f"{name:23}{words}", indent=2)
