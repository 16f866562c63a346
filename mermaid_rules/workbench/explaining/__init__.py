"""Says why a witness shows what it does, in the words of its game."""
