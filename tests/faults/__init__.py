"""Seeds faults in a copy of the project, one at a time, to show that the tests catch each."""
