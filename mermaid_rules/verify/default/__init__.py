"""The backend of a game that has none of its own: all is worked out from its definition."""
