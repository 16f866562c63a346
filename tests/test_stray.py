"""The finder of stray English misses nothing that has a Chinese form."""

import pytest

from tests.stray import stray, stray_in_page


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("第 1 轮 tide 平潮", ["tide"]),
        ("A：subdue roll 6 take 5", ["subdue roll 6 take"]),
        ("A：subdue roll 6", ["subdue roll"]),
        ("请加 --ruling shared_rest=off", ["shared_rest=off"]),
        ("无法解析：invalid syntax", ["invalid syntax"]),
        ("潮汐tide与p.banked", ["tide", "p.banked"]),
        ("见 temple-needs-the-tide", ["temple-needs-the-tide"]),
        ("选 on/off，或 是/no", ["on", "off", "no"]),
        ("Bank 3，见 Line 4，用时 3s", ["Bank", "Line", "s"]),
        ("[BAD] [AB] [X] (3)x", ["BAD", "x"]),
        ("运行 check，--game abandon-ship", ["check", "abandon-ship"]),
    ],
)
def test_english_is_found(text, found):
    assert stray(text) == found


def test_what_has_no_chinese_form_is_allowed():
    assert not stray(
        "A、B 获胜（L118、L120-122）。运行 mermaid-rules check --lang zh --players 3 -h，"
        "读 house.toml、out/rulebook.html、./pig 和 /tmp/a-1/书，输出 JSON，[ABD]。"
    )


def test_only_the_whole_of_an_allowed_string_is_allowed():
    assert stray("我的 fog、foggy 和 fog-bank", allow=["fog"]) == ["foggy", "fog-bank"]


def test_a_page_is_read_as_it_is_shown_and_spoken():
    page = (
        '<title>Report</title><style>p { color: red }</style><script>let a = "b"</script>'
        '<details><p class="note" title="tip">海<br><img alt="board" src="x"></p>folded</details>'
        '<div class="code x"><div>def</div>f<br></div><button aria-label="Next">下</button>&amp;'
    )
    assert stray_in_page(page, skip=[".code"]) == ["Report", "tip", "board", "folded", "Next"]
