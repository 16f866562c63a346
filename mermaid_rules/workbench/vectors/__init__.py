"""Conformance vectors for ports: `suite` writes them, and `check` judges what a port answers."""
