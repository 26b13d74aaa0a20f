"""Swiss tournaments for every game of two or more. See docs/internals/tournaments.md."""
