"""Kon's first lesson and its puzzles. The thinking is in `games.rules.kon.coach`."""
