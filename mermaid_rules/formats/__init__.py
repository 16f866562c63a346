"""Users' files: TOML, JSON, records and house rules. This package is private."""
