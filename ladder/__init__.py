"""Ratings, history and statistics, all computed from the logs."""
