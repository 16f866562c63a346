"""The manual's shape: who each page is for, and that the Chinese pages follow the English."""

import re

import pytest

from mermaid_rules.core.games import definition_of
from tests.test_docs import FENCE, ROOT, TWINS, blocks

GAME = "mermaid-island"
DOCS = ROOT / "docs"
README = ROOT / "README.md"
INTERNALS = re.compile(
    r"(?i)\b(z3|cvc5|smt-?(?:lib|2)|unsat|circuits?|induction|unrolling|lemmas?|pickles?)\b"
    r"|cache key|mermaid_rules\.|```py"
)


def read(page):
    return page.read_text(encoding="utf-8")


def menus(page):
    """Each of a page's menus by its caption, with the written pages under it at any depth."""
    found = {}
    for block in blocks(read(page)):
        if block.language == "{toctree}":
            caption = re.search(r":caption: (.*)", block.text)
            names = re.findall(r"(?m)(?:^|<)([\w/-]+)>?$", block.text)
            pages = [file for name in names if (file := DOCS / f"{name}.md").exists()]
            under = [deeper for each in pages for deeper in menus(each).get(None, [])]
            found[caption and caption[1]] = pages + under
    return found


def test_each_page_is_under_one_reader_and_in_the_readme():
    groups = menus(DOCS / "index.md")
    readers = [f"For {who}" for who in ("players", "editors", "importers", "game authors")]
    assert list(groups) == [*readers, "Proofs and development"]
    pages = sorted(set(DOCS.glob("*.md")) - {DOCS / "index.md"})
    assert sorted(page for group in groups.values() for page in group) == pages
    listed = re.findall(r"\((docs/[\w-]+\.md)\)", read(README).partition("## Manual")[2])
    assert sorted(ROOT / name for name in listed) == pages


@pytest.mark.parametrize("reader", ["players", "editors"])
def test_no_internals_are_on_the_pages_for(reader):
    for page in menus(DOCS / "index.md")[f"For {reader}"]:
        shown = re.sub(r"\]\([^)]*\)", "]", read(page))
        assert not [found[0] for found in INTERNALS.finditer(shown)], page.name


@pytest.mark.parametrize("page", [README, TWINS[README]], ids=lambda page: page.name)
def test_the_readme_links_to_what_exists(page):
    assert not [to for to in re.findall(r"\]\(([^)#]+)", read(page)) if not (ROOT / to).exists()]


def outline(page):
    """For each section: its level and number, its kinds of example, and its measured figures."""
    text = FENCE.sub(lambda fence: f"<<{fence[3]}>>", read(page))
    _, *parts = re.split(r"(?m)^(#+ (?:\d+\.)?)", text)
    return [
        (heading, re.findall(r"<<(.*)>>", body), sorted(re.findall(r"\d+[.,]\d[\d.,]*\d", body)))
        for heading, body in zip(parts[::2], parts[1::2], strict=True)
    ]


@pytest.mark.parametrize("page", TWINS, ids=lambda page: page.name)
def test_a_chinese_page_has_the_sections_examples_and_figures_of_its_twin(page):
    chinese = TWINS[page]
    assert outline(chinese) == outline(page)
    for one, other in (page, chinese), (chinese, page):
        links = re.findall(r"\]\(([^)#]+)", read(one))
        assert other in [(one.parent / to).resolve() for to in links]


def test_the_glossaries_pair_the_same_words():
    def pairs(page):
        rows = re.findall(r"(?m)^\| (.+?) \| (.+?) \| .*[.。] \|$", read(page))
        return [{re.sub(r"\]\(.*|[\[`]", "", word) for word in row} for row in rows]

    assert pairs(DOCS / "glossary.md") == pairs(DOCS / "zh" / "glossary.md") != []


@pytest.mark.parametrize("guide", [DOCS / "editor.md", TWINS[DOCS / "editor.md"]], ids=["en", "zh"])
def test_the_guide_quotes_the_second_edition(guide, tmp_path):
    text = "".join(block.text for block in blocks(read(guide)) if block.language == "toml")
    house = "[房规]" if guide.parent.name == "zh" else "[house]"
    changes = "\n".join(re.findall(r"(?m)^\| `(\S+ = .+?)` \|", read(guide)))
    file = tmp_path / "quoted.toml"
    file.write_text(f'format = 1\ngame = "{GAME}"\n{text}{house}\n{changes}', encoding="utf-8")
    quoted, whole = map(definition_of(GAME).house, (file, ROOT / "examples/second-edition.toml"))
    assert quoted.edition.numbers == whole.edition.numbers
    assert quoted.rulings and quoted.rulings.items() <= whole.rulings.items()
    assert quoted.wording["table.ratings"].zh == whole.wording["table.ratings"].zh
