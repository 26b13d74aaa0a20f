"""Work beside the requests: the process pool, periodic jobs, and what follows a game's end."""
