"""Kon's coach: which move to advise and why, the first lesson, and puzzles. See docs/internals/coach.md."""
