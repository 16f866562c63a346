"""The editor's report: all that the workbench finds, as one HTML file. It is private."""
