"""What the site shows of this game alone."""

from mermaid_rules.adapters.site_parts import SiteParts


class IslandSite(SiteParts):
    """This game's own."""
