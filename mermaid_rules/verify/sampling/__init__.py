"""Figures from seeded games, with their intervals. None of them is a proof."""
