"""States, views, actions and events as JSON. Only the names below are public."""

from mermaid_rules.data.documents import dumps, from_data, loads, schema, to_data

__all__ = ["dumps", "from_data", "loads", "schema", "to_data"]
