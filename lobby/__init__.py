"""The front page: who is here, who is looking for a game, and what to play next."""
