"""What surrounds a page: the menu and the theme in its language, and the way to its twin."""

import re
from typing import Any, cast

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters.toctree import TocTree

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
        chinese = name.startswith("zh/")
        twin = f"{'en' if chinese else 'zh'}/{name.partition('/')[2]}"
        if twin not in app.env.found_docs:
            twin = app.config.root_doc if chinese else _CHINESE_HOME
        context["twin"] = twin
        if chinese:
            context["language"] = "zh-Hans"
            context["master_doc"] = _CHINESE_HOME
            context["gettext"] = lambda words: _CHINESE.get(words, words)
        under = app.env.metadata.get(name, {}).get("under")
        if chinese or under:
            menu = self._menu(app, under or name, _CHINESE_HOME if chinese else app.config.root_doc)
            if under:
                menu = _moved(menu, app.builder.get_relative_uri(name, under))
            context["toctree"] = lambda **_: menu

    def _menu(self, app: Sphinx, name: str, home: str) -> str:
        if name not in self._menus:
            builder = cast(StandaloneHTMLBuilder, app.builder)
            trees = (
                TocTree(app.env).resolve(name, builder, tree, True, -1, True, includehidden=True)
                for tree in app.env.get_doctree(home).findall(addnodes.toctree)
            )
            self._menus[name] = "".join(builder.render_partial(tree)["fragment"] for tree in trees)
        return self._menus[name]


def _moved(menu: str, way: str) -> str:
    """A page's menu, for a page from which `way` leads to that one."""
    folder = way[: way.rfind("/") + 1]
    return re.sub('(?<=href=")[^"]*', lambda to: way if to[0] == "#" else folder + to[0], menu)
