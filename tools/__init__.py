"""Commands for those who work on the project. They run from a checkout, and are not installed."""
