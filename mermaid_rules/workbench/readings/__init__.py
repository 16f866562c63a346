"""What the readings of a book do to its claims, its games and a record."""
