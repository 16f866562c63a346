"""What surrounds a page: the menu and the theme in its language, and the way to its twin."""

import re
from typing import Any, cast

from markupsafe import Markup
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters.toctree import TocTree

from mermaid_rules.adapters.sphinx.site.pages import UNDER, is_generated

_SWITCH = Markup('<a class="language-switch" href="{0}" lang="{1}" hreflang="{1}">{2}</a>\n')
_CHINESE_HOME = "zh/index"
_CHINESE = {
    "Search": "搜索",
    "On this page": "本页内容",
    "Back to top": "回到顶部",
    "Skip to content": "跳到正文",
    "Next": "下一页",
    "Previous": "上一页",
}


class Navigation:
    """The pages under one entry of the menu share that entry's menu, which is built once."""

    def __init__(self) -> None:
        self._menus: dict[str, str] = {}

    def add_to_page(
        self, app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
    ) -> None:
        chinese = name.startswith("zh/") and is_generated(app, name)
        has_home = is_generated(app, _CHINESE_HOME)
        twin = f"{'en' if chinese else 'zh'}/{name.partition('/')[2]}"
        if not (is_generated(app, name) and is_generated(app, twin)):
            twin = (app.config.root_doc if chinese else _CHINESE_HOME) if has_home else ""
        twin = context.get("twin_page", twin)
        if twin and "body" in context:
            other = ("en", "English") if chinese else ("zh-Hans", "中文")
            switch = _SWITCH.format(app.builder.get_relative_uri(name, twin), *other)
            context["body"] = str(switch) + context["body"]
        if chinese and not app.config.language.startswith("zh"):
            context["language"] = "zh-Hans"
            context["gettext"] = lambda words: _CHINESE.get(words, words)
        home = _CHINESE_HOME if chinese and has_home else app.config.root_doc
        under = app.env.metadata.get(name, {}).get(UNDER)
        if home == _CHINESE_HOME:
            context["master_doc"] = home
        if home == _CHINESE_HOME or under:
            way = app.builder.get_relative_uri(name, under) if under else None

            def toctree(**options: Any) -> str:
                menu = self._menu(app, under or name, home, options)
                return menu if way is None else _moved(menu, way)

            context["toctree"] = toctree

    def _menu(self, app: Sphinx, name: str, home: str, options: dict[str, Any]) -> str:
        """The `options` are those that the theme gives to Sphinx's own `toctree`."""
        if (key := f"{name} {options}") not in self._menus:
            builder = cast(StandaloneHTMLBuilder, app.builder)
            options = {"collapse": True} | options | {"maxdepth": int(options.get("maxdepth") or 0)}
            trees = (
                TocTree(app.env).resolve(name, builder, tree, **options)
                for tree in app.env.get_doctree(home).findall(addnodes.toctree)
            )
            self._menus[key] = "".join(builder.render_partial(tree)["fragment"] for tree in trees)
        return self._menus[key]


def _moved(menu: str, way: str) -> str:
    """A page's menu, for a page from which `way` leads to that one."""
    folder = way[: way.rfind("/") + 1]

    def moved(to: re.Match[str]) -> str:
        return way + to[0].removesuffix("#") if to[0].startswith("#") else folder + to[0]

    return re.sub(r'(?<=href=")(?!\w+:|/)[^"]*', moved, menu)
