"""The claim language: a small subset of Python, which is parsed and never run."""
