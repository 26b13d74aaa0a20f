"""The pages of ladders, profiles and the game of the day."""
