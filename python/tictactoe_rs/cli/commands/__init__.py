"""One module for each command, with its `EXAMPLE`, `configure(parser)` and `run(arguments)`."""
