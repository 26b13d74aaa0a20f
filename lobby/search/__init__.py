"""The search for rivals, from the first tap to the table. See docs/internals/lobby.md."""
