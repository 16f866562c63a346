"""The one way in which HTML templates are loaded: with escaping on, and no name left undefined."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates(package: str | None, **settings: Any) -> Environment:
    """Those in a package's `templates` folder. `settings` are Jinja's."""
    assert package
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **settings,
    )
