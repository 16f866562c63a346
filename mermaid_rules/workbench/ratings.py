"""The released import path of Mermaid Island's solo ratings."""

from mermaid_rules.island.solo.ratings import GAMES, Rating, Ratings, Setup, rate, shipped_ratings

__all__ = ["GAMES", "Rating", "Ratings", "Setup", "rate", "shipped_ratings"]
