"""What surrounds a page: the menu and the theme in its language, and the way to its twin."""

import re
from typing import Any, cast

from markupsafe import Markup
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters.toctree import TocTree

from mermaid_rules.adapters.sphinx.site.pages import UNDER, is_generated
from mermaid_rules.adapters.sphinx.site.theme_words import use_chinese

_SWITCH = Markup('<a class="language-switch" href="{0}" lang="{1}" hreflang="{1}">{2}</a>\n')
_CHINESE_HOME = "zh/index"


class Navigation:
    """The pages under one entry of the menu share that entry's menu, which is built once."""

    def __init__(self) -> None:
        self._menus: dict[str, str] = {}

    def add_to_page(
        self, app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
    ) -> str | None:
        """Gives the template that is to stand in for `template`, if any is."""
        has_home = is_generated(app, _CHINESE_HOME)
        chinese = name.startswith("zh/") and (has_home or is_generated(app, name))
        twin = _twin(app, name, chinese, has_home)
        twin = context.get("twin_page", twin)
        if twin and "body" in context:
            other = ("en", "English") if chinese else ("zh-Hans", "中文")
            switch = _SWITCH.format(app.builder.get_relative_uri(name, twin), *other)
            context["body"] = str(switch) + context["body"]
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
        if not chinese:
            return None
        if has_home:  # The order of reading is that of the English menu.
            context["prev"] = context["next"] = None
        return use_chinese(template, context, app.config.language.startswith("zh"))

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


def _twin(app: Sphinx, name: str, chinese: bool, has_home: bool) -> str:
    """The same page in the other language; or else that language's front page, if there is one.

    A page of the manual is `NAME` in English, and `zh/NAME` in Chinese.
    """
    rest = name.partition("/")[2]
    twin = f"{'en' if chinese else 'zh'}/{rest}"
    if is_generated(app, name) and is_generated(app, twin):
        return twin
    if not has_home:
        return ""
    twin = rest if chinese else f"zh/{name}"
    return twin if twin in app.env.found_docs else app.config.root_doc if chinese else _CHINESE_HOME


def _moved(menu: str, way: str) -> str:
    """A page's menu, for a page from which `way` leads to that one."""
    folder = way[: way.rfind("/") + 1]

    def moved(to: re.Match[str]) -> str:
        return way + to[0].removesuffix("#") if to[0].startswith("#") else folder + to[0]

    return re.sub(r'(?<=href=")(?!\w+:|/)[^"]*', moved, menu)
