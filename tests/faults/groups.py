"""Every group of faults, with its judges."""

from tests.faults import derivation, island, ship
from tests.faults.kinds import Group, Judge
from tests.faults.seeding import ROOT

GOLDEN = "tests/vectors/test_playthroughs.py::test_playthroughs"
INVARIANTS = "tests/faults/steered.py::test_steered_games_keep_every_invariant"
LEDGER = (
    "tests/verify/test_ledger.py"
    "::test_every_stored_witness_replays_and_shows_its_point_in_its_last_round"
)


def examples(name):
    """The files with examples of an engine's rules. Others may play a game as they are imported."""
    paths = sorted((ROOT / "tests" / name).glob("test_*.py"))
    marked = (path for path in paths if "@pytest.mark.rul" in path.read_text("utf-8"))
    return tuple(path.relative_to(ROOT).as_posix() for path in marked)


def engine(name, game, faults):
    """An engine's faults. Its judges use no circuit, and come in order of cost for each catch."""
    judges = (
        Judge("examples", examples(name)),
        Judge("golden", (f"{GOLDEN}[{game}]",)),
        Judge("invariants", (f"{INVARIANTS}[{game}]",)),
        Judge("ledger", (f"{LEDGER}[{game}]",)),
    )
    return Group(name, faults, judges)


GROUPS = (
    engine("island", "mermaid-island", island.FAULTS),
    engine("ship", "abandon-ship", ship.FAULTS),
    Group("derivation", derivation.FAULTS, (Judge("tests", ("tests/derive",), seconds=600),)),
)
