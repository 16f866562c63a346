"""The rule editor's tools. Each module is one tool, and is imported when it is needed."""
