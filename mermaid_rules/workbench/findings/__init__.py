"""What a designer should fix, worst first, drawn from the other tools' results. It is private."""
