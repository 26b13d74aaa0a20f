"""The search for rivals, from the first tap to the table. See docs/lobby.md."""
