"""What a report tells a designer to fix: as data, on the screen, and on paper."""

import json
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path

import pytest
from attrs import evolve

from mermaid_rules.cli import main
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.verify import check, checking, claim, ledger
from mermaid_rules.verify.sampling.estimates import Scores
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.workbench.dead import Life
from mermaid_rules.workbench.findings import errata
from mermaid_rules.workbench.findings.dead import from_dead_rules
from mermaid_rules.workbench.findings.finding import KINDS
from mermaid_rules.workbench.findings.ranking import rank
from mermaid_rules.workbench.findings.samples import from_samples
from mermaid_rules.workbench.findings.verdicts import from_verdicts
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.parts import Corrections
from mermaid_rules.workbench.simulate import Group, Simulation, method_of
from tests.stray import stray_in_page

EXAMPLES = Path(__file__).parents[2] / "examples"
ISLAND, SHIP = map(definition_of, ("mermaid-island", "abandon-ship"))


DRAWN = "two-treks", "solo-best", "two-rests-if-it-returns", "literal-sinking-never-sticks"
"""Only these keep their games, which are slow to draw."""
ledger_results = cache(stored_results)


def stored(jobs, *_, **__):
    """In place of deciding the whole ledger, which takes minutes."""
    have = {(r.claim.id, r.players): r for r in ledger_results(jobs[0].claim.game)}
    results = (have[job.claim.id, job.scope.players] for job in jobs)
    return [r if r.claim.id in DRAWN else evolve(r, witness=None) for r in results]


def written(file, *arguments):
    """A report's line of JSON, with its page as `html`."""
    asked = "report", "--out", file, "--json", "--workers", 1, *arguments
    with redirect_stdout(StringIO()) as out, pytest.raises(SystemExit):
        main(list(map(str, asked)))
    return json.loads(out.getvalue()) | {"html": file.read_text(encoding="utf-8")}


def of_the_ledger(folder, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checking, "run", stored)
        return written(folder / "report.html", *arguments)


@pytest.fixture(scope="module")
def island(tmp_path_factory):
    asked = "--skip", "questions,dead,repairs", "--games", 100
    return of_the_ledger(tmp_path_factory.mktemp("island"), *asked)


def ranked(definition, found, edition=None, wording=()):
    return rank(found, definition, edition or definition.standard(), dict(wording))


def won_by_seat(wins, stuck=0):
    scores = Scores({5: sum(wins)})
    method = method_of(SHIP.standard(), 3, games=sum(wins) + stuck)
    seats = tuple(Group(seat, scores, won) for seat, won in zip("ABC", wins, strict=True))
    return Simulation(method, stuck, 0, seats, (), scores, scores, stuck)


def verdicts(definition, settled=()):
    results = [r for r in ledger_results(definition.name) if r.players in (1, 3)]
    return list(from_verdicts(results, results, dict(settled)))


def test_the_islands_worst_come_first(island):
    ratings, typical, *others = findings = island["ranked"]
    assert (ratings["source"], typical["source"]) == ("L394-399", "L112")
    assert {*ratings["claims"]} == {"solo-rating-18", "solo-rating-24"}
    assert "The best solo score is 13" in ratings["true"][0]["text"]
    assert ratings["print"].startswith("Pass: 4 points or more.")
    assert typical["print"].startswith("With 6 players, a player typically scores 1-")
    assert "sum for the table" in typical["true"][1]["text"]
    seats = next(each for each in others[:3] if each["kind"] == "unfair")
    assert "seat A" in seats["title"] and "3 players" in seats["title"]
    assert seats["print"].startswith("With 3 players, the game favours seat A")
    assert seats["true"][0]["basis"] == "sampled" and "only warns" in seats["note"]
    grades = [[*KINDS].index(each["kind"]) for each in findings]
    assert grades == sorted(grades)
    assert island["findings"] == island["mended"] == []


def test_each_finding_has_a_headline_of_its_own_and_says_what_its_fix_needs(island):
    titles = [each["title"] for each in island["ranked"]]
    assert len(set(titles)) == len(titles) and not [each for each in titles if "(line" in each]
    notes = {each["erratum"]: each["note"] or "" for each in island["ranked"]}
    assert "other corrections" in notes["example-wrong-card"]
    assert "other corrections" not in notes["temple-trip-length"]


def test_every_mistake_of_the_books_is_listed_once_and_none_of_ours(island):
    findings = island["ranked"]
    assert sorted(filter(None, (f["erratum"] for f in findings))) == sorted(ISLAND.spec.errata)
    blamed = {r.claim.id for r in ledger_results(ISLAND.name) if r.blame == "book"}
    assert sorted(name for each in findings for name in each["claims"]) == sorted(blamed)
    for each in findings:
        assert each["true"] and each["evidence"] and bool(each["says"]) == bool(each["source"])
        assert each["print"] or not each["erratum"]
        assert all(f' id="{anchor}"' in island["html"] for anchor in each["evidence"])


def test_it_has_no_solvers_words_and_says_once_what_proved_rests_on(island):
    words = "z3", "with value", "hold together", "they part", "k-induction", "lemma", "shared_rest="
    assert [word for word in words if word in island["html"]] == []
    assert island["html"].count("What “proved” rests on") == 1


def test_the_ship_can_get_stuck_unless_a_rule_is_changed():
    first, second, third, *_ = ranked(SHIP, verdicts(SHIP)).open
    assert [each.kind for each in (first, second, third)] == ["stuck", "stuck", "ending"]
    assert first.title.en == "The rules as written can get stuck: “When the ship sinks”"
    assert "exactly 1 die" in first.says.en and "one die, or none" in first.fix.en
    assert "can always move" in first.facts[-1].text.en
    assert "only with a change to the rule “When the ship sinks”" in first.facts[-1].text.en
    assert SHIP.spec.rulings["sink_trigger"].question.en in first.note.en


@pytest.mark.parametrize(("option", "mended"), [("one_or_none", 1), ("exactly_one", 0)])
def test_a_ruling_that_the_editor_settles_mends_the_letter(option, mended):
    ranking = ranked(SHIP, verdicts(SHIP, {"sink_trigger": option}))
    assert [f.claims for f in ranking.mended] == [("literal-sinking-never-sticks",)] * mended
    assert sum(each.kind == "stuck" for each in ranking.open) == 2 - mended


def test_the_second_edition_has_mended_some_and_not_others(monkeypatch):
    house = ISLAND.house(EXAMPLES / "second-edition.toml")
    monkeypatch.setattr(type(ISLAND.publish_parts()), "corrections", lambda *_: Corrections())
    brief = Brief(ISLAND, house.edition, ISLAND.rulebook(house.edition, house.wording), "en")
    top = [f for f in verdicts(ISLAND) if f.claims == ("solo-rating-24",)]
    found = [*top, *errata.from_errata(brief, [], {"rest_card": "spent"}, ())]
    ranking = ranked(ISLAND, found, house.edition, house.wording)
    treks = {name for name in ISLAND.spec.errata if name.startswith("example-trek")}
    mended = {each.erratum or each.claims[0] for each in ranking.mended}
    assert mended == {"solo-rating-24", "number-of-rests", *treks}
    assert len(ranking.open) == 24 - 5
    assert ranked(ISLAND, top, house.edition).open  # Only its wording mends the ratings.


def test_a_house_rule_mends_one_claim_and_breaks_another_without_blaming_the_book():
    names = ["best-cards-in-the-temple", "shortest-game", "hand-counts"]
    house = {"reserve": [1, 2], "rounds": 2, "hand": {"trek": 2}}
    results = check(ledger.select(names, ledger.shipped_claims()), players=1, house=house)
    assert [result.verdict for result in results] == ["proved", "refuted", "refuted"]
    (broken,), (mended,) = ranked(ISLAND, from_verdicts(results, results, {}))
    assert (mended.claims, broken.claims) == ((names[0],), (names[1],))
    assert (broken.kind, broken.speaker.en) == ("changed", "In the standard game")


def test_a_dead_rule_takes_in_its_tiers_and_its_claim():
    def life(rule, tier, players, status):
        return Life(rule, tier, Text(rule, rule), players, status, unit=ISLAND.unit)

    lives = [life("score.tiers", tier, n, "dead") for tier in (None, 3) for n in (1, 3)]
    lives += [life("rest.shared", None, 1, "dead"), life("rest.shared", None, 3, "live")]
    found = [*from_dead_rules(lives, ISLAND, ISLAND.standard(), {}), *verdicts(ISLAND)]
    (dead,) = (each for each in ranked(ISLAND, found).open if each.dead_rule)
    assert (dead.dead_rule, dead.claims) == ("score.tiers", ("three-certificates",))
    assert dead.fix.en == "With 1, 3 players, “score.tiers” never applies."
    assert "did not check 4-6 players" in dead.facts[0].text.en


@pytest.mark.parametrize(
    ("wins", "stuck", "kinds"),
    [
        ((6, 2, 2), 0, []),  # Too few games to tell.
        ((3800, 3100, 3100), 0, []),  # Sure, but slight.
        ((60, 20, 20), 0, ["unfair"]),
        ((60, 20, 20), 1, ["stuck", "unfair"]),
    ],
)
def test_only_a_large_and_sure_gap_is_called_unfair(wins, stuck, kinds):
    run = won_by_seat(wins, stuck)
    assert [each.kind for each in ranked(SHIP, from_samples([run])).open] == kinds


@pytest.mark.parametrize(
    ("wins", "english", "chinese"),
    [
        ((500, 260, 240), "favours seat A, and is hard on seat C.", "座位 A 占优，座位 C 吃亏。"),
        ((400, 200, 400), "is hard on seat B.", "座位 B 吃亏。"),
    ],
)
def test_the_warning_to_print_names_only_the_seats_that_stand_out(wins, english, chinese):
    (found,) = from_samples([won_by_seat(wins)])
    assert found.fix.en == f"With 3 players, the game {english} Change seats between games."
    assert found.fix.zh == f"3 人局里，{chinese}请每局轮换座位。"


def test_an_authors_game_gets_findings(tmp_path):
    (tmp_path / "h.toml").write_text('format = 1\ngame = "pig"\n[house]\ngoal = 4\n')
    terms = "--house", tmp_path / "h.toml", "--ruling", "ending=last_turn"
    asked = "--game", EXAMPLES / "pig", "--only", "verdicts", "goal-wins", "no-single-point"
    line = written(tmp_path / "pig.html", *asked, *terms)
    (found,) = line["ranked"]
    assert (found["kind"], found["claims"], found["print"]) == ("ending", ["goal-wins"], None)
    assert "We have no replacement text." in line["html"] and "The book" not in line["html"]


def test_a_claims_id_cannot_break_the_style_sheet():
    asked = claim(id='a"){}</style> b', players=[1], holds="seats == 2")
    (found,) = from_verdicts(results := check(asked), results, {})
    assert not {*found.evidence[0].anchor} & {*'"){}</> '}
    assert found.speaker.en == "The claim says"


@pytest.mark.parametrize("definition", [ISLAND, SHIP])
def test_the_errata_name_only_what_exists(definition):
    claims = {each.id for each in ledger.shipped_claims(definition.name)}
    for each in definition.spec.errata.values():
        assert each.kind in ("contradiction", "figure", "slip") and {*each.claims} <= claims
        assert each.ruling in ("", *definition.spec.rulings)
        assert each.title.en and each.title.zh


# In a browser.

UNSEEN = """links => links.map(a => a.hash).filter(hash => {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    return !(target?.checkVisibility() && target.innerText.trim());
})"""


def opened(browser, line, width=1280, **options):
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True, **options)
    page.goto(Path(line["file"]).as_uri())
    return page


def test_the_first_screens_hold_the_worst_and_each_link_shows_its_evidence(browser, island):
    page = opened(browser, island)
    boxes = [page.locator(f"#finding-{n}").bounding_box() for n in (1, 2, 5)]
    assert [box["y"] + box["height"] < 900 for box in boxes[:2]] == [True, True]
    assert boxes[2]["y"] < 1800 and "seat A" in page.locator("#finding-5").inner_text()
    assert page.eval_on_selector_all("#findings a", UNSEEN) == []
    page.locator("#finding-2 .evidence a").click()
    assert abs(page.locator("#sample-6").bounding_box()["y"]) < 50
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.close()


@pytest.mark.parametrize("script", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_printout_has_the_evidence_and_its_games_and_no_more(browser, island, script):
    page = opened(browser, island, java_script_enabled=script)
    assert "What is proved" in page.inner_text("main")
    page.emulate_media(media="print")
    assert page.eval_on_selector_all("#findings .evidence a", UNSEEN) == []
    game = page.locator("#claim-two-treks-book details").first
    assert game.locator("svg:visible").count() == 1 and "Round 3" in game.inner_text()
    text = page.inner_text("main")
    dropped = "What is proved", "One game in 55", "sentence is ours", "The flood\n", "Save the"
    assert [words for words in dropped if words in text] == []
    page.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    "asked",
    [
        ["--game", "鼠儿船难", "--only", "结论,数字,修订版", "--games", 2],
        ["--only", "结论,修复,数字,修订版", "--games", 2],
    ],
)
def test_a_chinese_report_has_no_english(tmp_path, asked):
    line = of_the_ledger(tmp_path, *asked, "--lang", "zh")
    assert line["ranked"] and stray_in_page(line["html"]) == []
