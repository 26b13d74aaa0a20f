"""One package for each game: its rules, bots and texts. They import only the engine."""
