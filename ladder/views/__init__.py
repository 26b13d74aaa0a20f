"""The pages of ladders, profiles, the queue and the game of the day."""
