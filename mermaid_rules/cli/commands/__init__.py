"""One module per subcommand, each with a function `command`. They import heavy things lazily."""
