"""An edition in print: its rulebook, its errata sheet and its print-and-play kit."""
