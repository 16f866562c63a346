"""What the editor's tools can do for Mermaid Island alone. Each part is loaded on demand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Language, Text
from mermaid_rules.game import Game
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.workbench.editor import Circuits, EditorTools, Example, SolveOptions, Tier

if TYPE_CHECKING:
    from mermaid_rules.runtime.workers import Progress
    from mermaid_rules.verify.origin import Origin
    from mermaid_rules.workbench.repair.edits import MoveRepair
    from mermaid_rules.workbench.report.brief import Brief, Desk


class IslandTools(EditorTools):
    example = "book-example.toml"
    summary_names: ClassVar[Mapping[str, Text]] = {
        "place": Text("place", "位置"),
        "carry": Text("carried", "携带"),
        "boat": Text("boat", "小舟"),
        "hand": Text("hand", "手牌"),
        "certificates": Text("certificates", "讨伐证"),
        "bento": Text("bentos", "便当"),
    }

    def house_examples(self) -> Mapping[str, Example]:
        from mermaid_rules.island.editor.examples import EXAMPLES

        return EXAMPLES

    def applies(self, rule: str, players: int) -> bool:
        return rule != "setup.solo" or players == 1

    def tiers(self, rule: str, edition: Any) -> Iterable[Tier]:
        title = Text("+{points} for {n} certificates", "满 {n} 张讨伐证加 {points} 分")
        for n, points in edition.numbers.certificate_tiers.items() if rule == "score.tiers" else ():
            reached = f'fired("{rule}", p) and p.certificates >= {n}'
            yield Tier(n, title.format(n=n, points=points), reached)

    def reach(self, numbers: Numbers) -> Mapping[str, tuple[int, int]]:
        """The numbers that most limit what a player can do may each rise a little."""
        limiting = "rounds", "trek_steps", "hand.trek", "hand.subdue", "tides.calm"
        return dict.fromkeys(limiting, (0, 2))

    def repair_moves(
        self, document: Node, edition: Any, effort: int, progress: "Progress | None"
    ) -> "MoveRepair | None":
        from mermaid_rules.island.editor.moves import repair_moves
        from mermaid_rules.island.records import Record

        record = self.definition.read_record(document, lambda _: edition)
        # The search prunes by what the book's cards can do, and edits a record in the book's form.
        if self.definition.replaces or not isinstance(record, Record):
            return None
        return repair_moves(record, effort, progress)

    def circuits(self) -> Circuits | None:
        from mermaid_rules.island.verify import backend, relaxation

        return Circuits(backend.games, relaxation.is_costly, relaxation.relaxed)

    def figures(self, brief: "Brief", desk: "Desk", counts: Sequence[int]) -> Iterable[object]:
        from mermaid_rules.island.editor.figures import figures

        return figures(brief, desk, counts)

    @property
    def has_odds(self) -> bool:
        return not self.definition.replaces

    def odds(
        self,
        seen: Sequence[str],
        players: list[int] | None,
        terms: Terms,
        lang: Language,
        json: bool,
        origin: "Origin | None" = None,
    ) -> None:
        from mermaid_rules.island.editor.odds import command

        command(self.definition, seen, players, terms, lang, json, origin)

    def require_solver(self) -> None:
        from mermaid_rules.island.solo.search import require_book_rules

        require_book_rules(self.definition)

    def rate(self, asked: SolveOptions, terms: Terms, lang: Language, json: bool) -> None:
        from mermaid_rules.island.editor.solve import show_ratings

        self.require_solver()
        show_ratings(self.definition, asked, terms, lang, json)

    def begun(self, asked: SolveOptions, terms: Terms) -> Game[Any]:
        """A solo set-up, dealt by the seed."""
        from mermaid_rules.island.solo.solving import dealt

        who = SPEC.ids("character")[0] if asked.character is None else asked.character
        return dealt(self.definition.edition(terms), who, asked.seed or 0)

    def steps(self, asked: SolveOptions) -> Iterator[tuple[str, str]]:
        if asked.tide is not None:
            yield "--tide", f"tide {asked.tide}"
        yield from (("--refill", f"refill {value}") for value in asked.refill or ())

    def solve_solo(self, state: Any, asked: SolveOptions, lang: Language, json: bool) -> bool:
        from mermaid_rules.island.editor.solve import show_solution

        if len(state.players) > 1 or self.definition.replaces:
            return False
        show_solution(self.definition, state, asked.limit, lang, json)
        return True
