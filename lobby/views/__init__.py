"""The front page and the search page."""
