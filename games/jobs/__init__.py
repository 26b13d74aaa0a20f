"""What the games do later: bots in the pool, clean-up, and what follows a game's end."""
