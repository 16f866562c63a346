"""What `check --list` and `check --vocabulary` print. Neither decides anything."""
