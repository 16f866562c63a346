"""The theme's own words, for a Chinese page of a project whose language may be another."""

import gettext
import re
from functools import cache
from pathlib import Path
from typing import Any, Final

import sphinx.locale

TEMPLATES: Final = Path(__file__).with_name("theme")
_ASKED: Final = {
    "Search": "搜索",
    "On this page": "本页内容",
    "Back to top": "回到顶部",
    "Skip to content": "跳到正文",
    "Next": "下一页",
    "Previous": "上一页",
    "Home": "首页",
    "Index": "索引",
}
"""Words that a theme asks to have translated. Sphinx's own catalogue has any others."""
_LABELS: Final = {
    "Toggle site navigation sidebar": "打开或收起站点导航",
    "Toggle table of contents sidebar": "打开或收起本页目录",
    "Toggle Light / Dark / Auto color theme": "切换浅色、深色或自动配色",
    "Link to this heading": "链接到这个标题",
    "Permalink to this heading": "链接到这个标题",
    "Contents": "目录",
    "Menu": "菜单",
    "Expand": "展开",
    "Light mode": "浅色",
    "Dark mode": "深色",
    "Auto light/dark mode": "自动配色",
    "Auto light/dark, in light mode": "自动配色，当前为浅色",
    "Auto light/dark, in dark mode": "自动配色，当前为深色",
}
"""Labels and tooltips that Sphinx and Furo write without asking."""
_LABEL: Final = re.compile(
    rf'(aria-label="|title="|<title>)({"|".join(map(re.escape, _LABELS))})(?="|</title>\s*<svg)'
)
_BRANCH: Final = re.compile(r'(?<=aria-label=")Toggle navigation of ([^"]*)')
_CREDIT: Final = re.compile(
    r"Made with (<a [^>]*>Sphinx</a>) and <a [^>]*>@pradyunsg</a>'s\s+(<a [^>]*>Furo</a>)"
)


def use_chinese(template: str, context: dict[str, Any], is_chinese_project: bool) -> str:
    """Have a page's theme speak Chinese. Gives the template with which to write the page."""
    if not is_chinese_project:
        context["language"] = "zh-Hans"
        context["gettext"] = lambda words: _ASKED.get(words) or _catalogue().gettext(words)
    context |= {"themed_template": template, "theme_in_chinese": _translated}
    return "rulebook-chinese.html"


@cache
def _catalogue() -> gettext.NullTranslations:
    folder = Path(sphinx.locale.__file__).parent
    return gettext.translation("sphinx", folder, ["zh_CN"], fallback=True)


def _translated(page: str) -> str:
    page = _LABEL.sub(lambda found: found[1] + _LABELS[found[2]], page)
    return _CREDIT.sub(r"用 \1 和 \2 制作", _BRANCH.sub(r"展开或收起\1", page))
