"""Users, their names, faces, tokens and blocks."""
