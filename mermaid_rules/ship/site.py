"""What the site shows of this game alone."""

from mermaid_rules.adapters.site_parts import SiteParts


class ShipSite(SiteParts):
    """This game's own."""
