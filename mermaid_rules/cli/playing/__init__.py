"""What `play` is made of: the match, the terminal, what people type, and the saved record."""
