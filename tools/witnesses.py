"""Looks for better stored witnesses, with more work than `check` can spend. No verdict changes.

`python -m tools.witnesses [CLAIM ...]` starts from each stored game, and replaces it only with one
that is shorter or wastes fewer moves. It prints the rounds and the wasted moves, before and after.

A row of the matrix starts from its claim's witness, so check the matrix afterwards. If the row
needs the old game for other readings, keep that under the same name in `proofs/GAME/spares/`.
"""

from argparse import ArgumentParser
from collections.abc import Sequence

from attrs import evolve

from mermaid_rules.formats.files import write_text
from mermaid_rules.game import Game
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.improving.choosing import improved
from mermaid_rules.verify.ledger import witness_path
from mermaid_rules.verify.moments import rounds_of
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.stored import stored_results, verdicts_path
from mermaid_rules.verify.witness import read_back
from tools.generate.verdicts import EFFORT, lines, stored_witness


def measure(result: Result) -> tuple[int, int]:
    """The rounds of a result's witness, and its wasted moves."""
    assert result.witness
    backend, game = backend_of(result.claim.game), Game.loads(result.witness)
    rounds = [now for _, now in rounds_of(backend.closing, game.start, game.steps())]
    return len(rounds), sum(len(backend.wasted(now.events)) for now in rounds)


def renewed(result: Result, effort: float) -> Result:
    """A result with a better witness if one is found, and with what is proved of its length."""
    witness, scope = stored_witness(result, effort)
    better = improved(result.claim, evolve(witness, is_shortest=result.shortest), scope)
    if (read := read_back(result.claim, better, scope)) is None:
        return result
    record, better = read
    new = evolve(result, witness=record, seat=better.seat)
    if result.rounds and measure(new) >= measure(result):
        new = result
    return evolve(new, rounds=better.rounds, shortest=better.is_shortest)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser("python -m tools.witnesses", description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("claims", nargs="*", metavar="CLAIM", help="only these claims' witnesses")
    add("--game", choices=list(SHIPPED), help="only this game's")
    add("--players", type=int, action="append", metavar="N", help="only those for so many")
    add("--effort", type=float, default=EFFORT, metavar="N", help="times the usual work")
    options = parser.parse_args(arguments)
    for game in [options.game] if options.game else SHIPPED:
        results = stored_results(game)
        for at, old in sorted(enumerate(results), key=lambda each: each[1].players):
            is_chosen = old.claim.id in (options.claims or [old.claim.id])
            is_chosen &= old.players in (options.players or [old.players])
            if is_chosen and old.grounds in ("witness", "both"):
                results[at] = new = renewed(old, options.effort)
                note = "shortest" if new.shortest else ""
                print(old.claim.id, old.players, measure(old), measure(new), note, flush=True)
                write_text(witness_path(new.claim, new.players), new.witness or "")
                write_text(verdicts_path(game), lines(results))


if __name__ == "__main__":
    main()
