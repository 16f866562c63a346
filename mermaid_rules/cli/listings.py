"""What `check --list` and `check --vocabulary` print. Neither decides anything."""

from collections.abc import Collection, Iterable
from itertools import groupby

from mermaid_rules.cli.output import Printer, emit
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.verify import glossary, wording
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.prover import Job
from mermaid_rules.verify.questions import RANGES

_HEADINGS = {
    True: Text(
        "The main claims, decided unless you name others", "主要的断言（不指名时就判定这些）"
    ),
    False: Text("The others: name one, or use --all", "其余的断言（写出名字，或用 --all）"),
}


def list_claims(printer: Printer, jobs: Iterable[Job], main: Collection[Claim], json: bool) -> None:
    """Each claim's sentence under the edition, with its counts. `main` is what `check` runs."""
    listed = [(claim, list(group)) for claim, group in groupby(jobs, lambda job: job.claim)]
    has_both = len({claim in main for claim, _ in listed}) > 1
    for is_main, part in groupby(listed, lambda each: each[0] in main):
        if has_both and not json:
            if not is_main:
                printer.say()
            printer.say(_HEADINGS[is_main], "bold underline")
        for claim, group in part:
            says = claim.says_under(group[0].scope.edition)
            players = [job.scope.players for job in group]
            if json:
                line = {"claim": claim.id, "says": says.en, "kind": claim.kind, "players": players}
                emit(line | {"source": claim.source, "main": is_main})
                continue
            notes = [wording.counts(players), RANGES[claim.kind]]
            notes += [wording.OURS] if set(players) <= set(claim.ours) else []
            notes += [definition_of(claim.game).spec.cite(claim.source)] if claim.source else []
            printer.say(COLON.join([claim_name(claim), says]))
            printer.say(SEMICOLON.join(notes), "dim", indent=2)


def list_vocabulary(
    printer: Printer, sections: dict[str, list[glossary.Entry]], json: bool
) -> None:
    """The names that claims may use."""
    for section, entries in sections.items():
        if json:
            for entry in entries:
                means = printer.words(entry.means)
                emit(
                    {
                        "section": section,
                        "name": entry.name,
                        "type": entry.type.en,
                        "means": means,
                        "words": entry.words,
                    }
                )
        elif entries:
            rows = (
                (
                    e.written,
                    e.type,
                    COLON.join([e.means, COMMA.join(e.written_words)]) if e.words else e.means,
                )
                for e in entries
            )
            printer.table(
                [glossary.SECTIONS[section], Text("type", "类型"), Text("meaning", "含义")], rows
            )
            printer.say()
