"""The policy `search`: a bot for any game, which knows its rules and nothing of its strategy."""
