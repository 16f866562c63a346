"""A Sphinx extension with the roles `rule`, `ruling` and `claim`.

In another project they resolve through intersphinx. `site` builds the pages that they point to.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from mermaid_rules.adapters.sphinx.domain import KINDS, Reference, RulebookDomain

__all__ = ["setup"]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx calls this when `extensions` lists this package."""
    app.add_domain(RulebookDomain)
    for kind in KINDS:
        app.add_role(kind, Reference())
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
