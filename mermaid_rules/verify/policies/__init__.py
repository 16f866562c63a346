"""Policies: who picks for a seat, from its view alone; and games played by them."""
