"""The words beside a verdict say what was shown, under any rules, and are fair to the book."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from mermaid_rules import BadInput, games
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.rulebook import PLACEHOLDER
from mermaid_rules.verify import check, claim, load_claims, shipped_claims
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.verify.wording import reach

HEAD = 'format = 1\ngame = "mermaid-island"\n'
SHIPPED = {each.id: each for game in games.SHIPPED for each in shipped_claims(game)}
WRONG = "What the book gets wrong"
WIDE = {
    "columns": 6,
    "rows": 1,
    "treasure": [{"columns": [1, 2, 3, 4, 5, 6], "cards": [1, 1, 2, 2, 3, 5]}],
    "monster_columns": [3],
}


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Run a command under a `[house]` table. Gives its status, and its words on one line."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, house=None):
        if house:
            Path("house.toml").write_text(f"{HEAD}[house]\n{house}\n")
        done = cli(*arguments, "--workers", 1, *(("--house", "house.toml") if house else ()))
        return done._replace(out=done.out if "--json" in arguments else " ".join(done.out.split()))

    return command


@pytest.mark.parametrize(
    ("command", "language", "words"),
    [
        ("check", "en", "in some game, with all players and chance helping"),
        ("check", "zh", "在某一局里，所有玩家和运气都配合"),
        ("matrix", "en", "in some game, with all players and chance helping"),
        ("repair", "en", "in some game, with all players and chance helping"),
        ("report", "en", "in some game, with all players and chance helping"),
        ("report", "zh", "在某一局里，所有玩家和运气都配合"),
    ],
)
def test_a_boast_stands_beside_what_was_really_asked(run, command, language, words):
    Path("claims.toml").write_text(
        f'{HEAD}[[claim]]\nid = "x"\nsays = "A can be sure of a bento"\nplayers = [1]\n'
        'possible = """over  # not banked\n  and p.bento == 1"""\n'
    )
    only = ("--only", "verdicts") if command == "report" else ()
    said = run(
        command, "--claims", "claims.toml", "--lang", language, *only, house="rounds = 1"
    ).out
    said = Path("report.html").read_text(encoding="utf-8") if only else said
    formula = {"en": "possible: over and p.bento == 1", "zh": "可能：结束 且 玩家.便当 == 1"}
    assert words in said and formula[language] in said


@pytest.mark.parametrize(
    ("keys", "question", "formula"),
    [
        (
            {"always": "p.hand > 0", "given": "round < 3"},
            "Is this true in every game, at the end of every round, for every player p? "
            'Only the times at which "given" holds count.',
            "given: round < 3\nalways: p.hand > 0",
        ),
        (
            {"never": "any(p.jumped for p in players)"},
            "Is this false in every game, at the end of every round?",
            "never: any(p.jumped for p in players)",
        ),
        (
            {"game": "abandon-ship", "minimum": "p.score", "at_most": 2, "components": "any"},
            "What is the least that this can be, over all games, with all players and chance "
            "helping, at the end of any turn, for any player p? Is that at most 2?",
            "minimum: p.score\nat_most: 2\ncomponents: any",
        ),
        (
            {"probability": "over", "equals": "50%"},
            "How likely is this to be true at the end of some round, as an exact chance, however "
            "anyone plays? Is that exactly 1/2?",
            "probability: over\nequals: 1/2",
        ),
        (
            {"holds": "cells == 15"},
            "Is this true of the components, before any play?",
            "holds: cells == 15",
        ),
    ],
)
def test_each_kind_says_what_it_ranges_over(keys, question, formula):
    asked = claim(**keys)
    assert (asked.question.en, asked.formula) == (question, formula)
    assert not re.search("[a-z]{2}", asked.question.zh.replace("given", ""))


WORDS = [
    "one|first|once|lone",
    "two|second|twice|both",
    "three|third",
    "four|fourth",
    "five|fifth",
    "six|sixth",
    "seven|seventh",
    "eight|eighth",
    "nine|ninth",
    "ten|tenth",
    "eleven",
    "twelve",
]
CHINESE = dict(zip("二两三四五六七八九十", (2, 2, 3, 4, 5, 6, 7, 8, 9, 10), strict=True))
DERIVED = {
    "three-to-one": {3},  # One boards, one drowns and one is left.
    "scoring-example-sum": {8},  # 3 + 2 + 2 + 1.
    "theft-bonuses-stack": {2},  # "Both" bonuses.
    "points-without-treasure": {2},  # "Both" a certificate and a bento.
    "early-rest-score": {2, 3},  # These three have their rounds in their strategies.
    "midgame-rest-score": {4, 5},
    "last-rest-score": {6},
}
"""Numbers in a sentence that follow from its formula, though they are not written there."""


def numbers_in(text):
    """Those above 1, which is too often only an article."""
    found = {int(digits) for digits in re.findall(r"\d+", text)}
    found |= {n for n, words in enumerate(WORDS, 1) if re.search(rf"\b({words})\b", text.lower())}
    return (found | {CHINESE[c] for c in text if c in CHINESE}) - {0, 1}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_number_in_a_shipped_sentence_is_the_formulas_or_else_the_editions(name):
    each = SHIPPED[name]
    tested = {int(digits) for digits in re.findall(r"\d+", each.formula)} | DERIVED.get(name, set())
    for language in ("en", "zh"):
        fixed = PLACEHOLDER.sub("", (each.template or each.says)[language])
        for decimal in re.findall(r"\d+\.\d+", fixed):  # A formula writes it as a fraction.
            fixed = (
                fixed.replace(decimal, "") if Fraction(decimal) in each.bounds.values() else fixed
            )
        assert numbers_in(fixed) <= tested, fixed
    if "temple" in each.says.en:
        assert "temple" in each.formula or each.requires == "columns == 5"
    book = definition_of(each.game).standard()
    for key, _ in PLACEHOLDER.findall(each.template.en if each.template else ""):
        other = getattr(book.numbers, key) + 3
        says = each.says_under(edition_for(each, book.changed(house={key: other})))
        assert str(other) in says.en and str(other) in says.zh
        assert says.en != each.says.en and says.zh != each.says.zh


def test_the_sentence_beside_a_verdict_has_the_editions_numbers(run):
    said = run("check", "momonga-fifth-card", "--players", 3, house="carry_limit = 1").out
    assert "Momonga can take a card beyond the usual limit of 1." in said
    (result,) = check(
        SHIPPED["small-boat-overflows"], players=1, house={"small_boat_size": 1}, examples=0
    )
    assert result.says.en == "The small boat, which holds 1 card, can overflow."
    assert "holds 6 cards" in result.claim.says.en


def test_a_users_braces_stay_text_unless_they_ask_for_a_template():
    assert claim(says="{carry_limit}", holds="True").says.en == "{carry_limit}"
    assert claim(template="{carry_limit:card}", holds="True").says.en == "4 cards"
    with pytest.raises(BadInput, match="did you mean 'carry_limit'"):
        claim(template="{cary_limit}", holds="True")
    with pytest.raises(BadInput, match="not both"):
        claim(template="a", says="a", holds="True")


def test_the_temple_the_columns_and_the_still_tides_are_the_editions():
    names = "temple-earliest-arrival-solo", "column-5-floods-in-round-1"
    arrival, flood = check(
        [SHIPPED[name] for name in names], players=1, house=WIDE | {"trek_steps": 5}
    )
    assert (arrival.value, str(flood.value)) == (2, "1/6")
    lively = {"tide_columns": {"normal": 0, "fish": 0}}
    (still,) = check(SHIPPED["temple-needs-two-still-tides"], players=1, house=lively, examples=0)
    assert still.verdict == "proved"


def test_a_figure_that_a_house_rule_changes_is_neither_the_books_mistake_nor_a_finding(run):
    asked = "check", "hand-counts", "column-5-floods-in-round-1", "--players", 3
    house = "hand = { trek = 2 }\ntides = { calm = 2 }"
    done = run(*asked, house=house)
    assert done.status == 0 and WRONG not in done.out
    assert (
        done.out.count("Your house rules change this: in the book's own edition it is proved") == 2
    )
    assert [(n["verdict"], n["changed"]) for n in run(*asked, "--json", house=house).lines] == [
        ("refuted", True)
    ] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "house", "words"),
    [
        (["--players", 1], "trek_steps = 5", "Your house rules change this"),
        (["--players", 2], "trek_steps = 5\nplayers = 2", "for the book's own player counts"),
        (["--players", 3, "--variant", "prank_fest"], None, "Your variants change this"),
        (["--players", 4, "--ruling", "fatigue_timing=on_reveal"], None, "Your rulings change"),
    ],
)
def test_what_the_users_rules_overturn_is_put_down_to_them(run, arguments, house, words):
    done = run("check", "temple-round-trip", *arguments, house=house)
    assert done.status == 1 and words in done.out and WRONG not in done.out
    assert "False under your rules: Nobody walks" in done.out


def test_the_book_is_not_blamed_for_a_table_or_a_number_that_it_does_not_have(run):
    assert WRONG in run("check", "gather-in-round-1", "--players", 1, house="rounds = 2").out
    assert WRONG not in run("check", "gather-in-round-1", house="rounds = 2\nplayers = 2").out
    boat = "check", "small-boat-overflows", "--players", 1
    assert WRONG not in run(*boat, house="rounds = 2\nsmall_boat_size = 7").out


@pytest.mark.parametrize("command", ["check", "matrix", "diff", "report"])
def test_a_claim_that_cannot_apply_is_skipped_with_a_note(run, command):
    Path("claims.toml").write_text(
        f'{HEAD}[[claim]]\nid = "fest"\nvariants = ["prank_fest"]\nholds = "round_limit > 0"\n'
        '[[claim]]\nid = "crowd"\nplayers = [6]\nholds = "seats == 6"\n'
        '[[claim]]\nid = "rip"\nrequires = "rip_tides > 0"\nholds = "tide_cards > 0"\n'
        '[[claim]]\nid = "fine"\nholds = "tide_cards > 0"\n'
    )
    only = ("--only", "verdicts,questions,changes") if command == "report" else ()
    house = 'rounds = 2\nplayers = 1\ntides = ["calm", "fish"]'
    done = run(command, "--claims", "claims.toml", *only, house=house)
    said = Path("report.html").read_text(encoding="utf-8") if only else done.out
    assert done.status == 0
    assert "fest. It cannot apply: the variant prank_fest cannot be played" in said
    assert "crowd. It cannot apply: these rules do not allow that many players" in said
    assert "rip. It cannot apply: that takes rip_tides" in said
    assert "fine. It cannot" not in said


def test_json_and_python_keep_the_note_apart_from_the_results(run, caplog):
    done = run(
        "check", "prank-fest-counts", "tide-mix", "--players", 3, "--json", house="rounds = 12"
    )
    assert (done.status, [line["claim"] for line in done.lines]) == (0, ["tide-mix"])
    assert "Skipped for 3 players: prank-fest-counts." in done.err
    assert check(SHIPPED["prank-fest-counts"], house={"rounds": 12}) == []
    assert "13 rounds need 13 tide cards" in caplog.text
    refused = run("repair", "prank-fest-counts", house="rounds = 12")
    assert refused.status == 2 and "prank-fest-counts cannot apply" in refused.err


def test_the_report_keeps_apart_whose_fault_each_false_claim_is(run):
    names = "hand-counts", "temple-round-trip", "gather-in-round-1", "empty-hand"
    house = "hand = { trek = 2 }\ntrek_steps = 5"
    run("report", *names, "--players", 1, "--only", "verdicts", house=house)
    page = Path("report.html").read_text(encoding="utf-8").partition('id="edition"')[0]
    parts = {part.partition("</h3>")[0]: part for part in page.split("<h3>")[1:]}
    under = {name: [t for t, part in parts.items() if f">{name}<" in part] for name in names}
    assert under == {
        "gather-in-round-1": [WRONG],
        "empty-hand": ["Sentences of our own that are false; the book says less"],
        "temple-round-trip": ["What your rulings and house rules change"],
        "hand-counts": ["Figures of the standard game that no longer apply"],
    }


def test_a_changed_number_or_variant_is_shown_and_no_change_is_said(run):
    asked = "report", "--only", "changes", "--players", 1, "--force"
    done = run(*asked, "--variant", "small_boat", house="trek_steps = 3\nrounds = 2")
    page = Path("report.html").read_text(encoding="utf-8").partition('id="edition"')[0]
    assert done.status == 0 and "with changes, edition" in done.out
    assert (
        "<del>2</del><ins>3</ins> steps" in page
        and "#rule-variant.small_boat" in page
        and "<svg" in page
    )
    assert "No ruling, variant or number is changed" in run(*asked).out


def test_these_are_all_that_we_say_the_books_get_wrong():
    """Before you add one, read its lines again. If the book says less, give the claim `ours`."""
    blamed = {
        r.claim.id for game in games.SHIPPED for r in stored_results(game) if r.blame == "book"
    }
    assert blamed == {
        "temple-needs-the-tide",
        "temple-leave-at-once",
        "two-treks",
        "three-certificates",
        "scoring-example",
        "solo-rating-18",
        "solo-rating-24",
        "small-boat-overflows",
        "gather-in-round-1",
        "four-gathers-by-the-advice",
        "plan-treks-in-round-3",
        "plan-gathers-in-round-5",
        "last-rest-bento",
        "only-treasure-scores",
        "most-games-flood-late",
        "best-cards-in-the-temple",
        "column-3-most-monsters",
        "literal-sinking-never-sticks",
        "literal-ending-never-skipped",
        "literal-ending-never-sticks",
        "eight-dice-each-round",
    }


def test_a_stronger_sentence_of_ours_is_called_ours(run):
    said = run("check", "temple-rip-alone", "temple-trip-on-foot-in-four", "--players", 1).out
    assert WRONG not in said and said.count("This sentence is ours, not the book's.") == 2
    book, ours = run("check", "column-3-most-monsters").out.split(WRONG)[1].split("of our own")
    assert "[3-4 players;" in book and "[1, 5-6 players;" in ours


@pytest.mark.slow
def test_a_mistake_that_hangs_on_one_of_our_rulings_says_so(run):
    said = run("check", "solo-rating-18", "gather-in-round-1", "--players", 1).out
    assert said.count("another reading") == 1
    assert "Under another reading it holds, for 1 player. How long is a solo game? — It" in said


def test_our_stand_ins_are_not_called_the_books(run):
    Path("own.toml").write_text('format = 1\ngame = "abandon-ship"\n[house]\nsinkings = [6]\n')
    done = run("check", "component-counts", "--game", "abandon-ship", "--house", "own.toml")
    assert done.status == 0 and "with our stand-in set" in done.out and "book's own" not in done.out


@pytest.mark.parametrize("command", [["matrix"], ["diff", "rest_card=returns"]], ids=" ".join)
@pytest.mark.slow
def test_every_unknown_says_why_and_every_verdict_has_its_formula(run, command):
    Path("claims.toml").write_text(f'{HEAD}[[claim]]\nid = "x"\nnever = "p.certificates > 1"\n')
    asked = *command, "--claims", "claims.toml", "--players", 1, "--budget", 1e-6
    said = run(*asked, house="rounds = 3").out
    assert "budget" in said and "never: p.certificates > 1" in said
    assert "ran out of budget" in run(*asked, "--json", house="rounds = 3").out


def test_a_claim_in_a_list_keeps_its_player_counts():
    results = [r for r in stored_results("mermaid-island") if r.claim.id == "temple-rip-in-a-crowd"]
    assert reach(results).en == "(in some game, with all players and chance helping; 5-6 players)"


def test_counts_and_games_as_people_write_them(tmp_path):
    path = tmp_path / "claims.toml"
    path.write_text(f'{HEAD}[[claim]]\nid = "a"\nplayers = "3-6"\nholds = "True"\n')
    assert load_claims(path)[0].players == (3, 4, 5, 6)
    assert claim(game="abandon-ship", players=[3, "5-6"], never="stuck").players == (3, 5, 6)


def test_numpys_numbers_will_do():
    np = pytest.importorskip("numpy", reason="needs numpy, which the adapters' extras bring")
    sums = claim(players=list(np.arange(3, 5)), holds="cells == 15")
    assert [r.players for r in check(sums, players=np.int64(4), budget=np.float32(1))] == [4]
    assert claim(probability="over", equals=np.float32(0.5)).formula.endswith("1/2")
