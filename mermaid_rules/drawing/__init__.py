"""The parts from which pictures and text tables are made. This package is private."""
