"""Abandon Ship as the prover sees it."""
