"""Best play."""
