"""Writes every generated file, or checks that none is stale: `python -m tools.generate`."""
