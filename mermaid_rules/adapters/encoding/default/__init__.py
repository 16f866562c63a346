"""The encoding of a game that has none of its own, worked out from annotations and sampled play."""
