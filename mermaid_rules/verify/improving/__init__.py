"""Makes a witness worth reading: short, sensibly played, and one of several if asked."""
