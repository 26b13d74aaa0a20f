"""Who meets whom in a round. It is pure Python, and one seed gives one answer."""
