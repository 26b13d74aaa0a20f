"""Kon's coach: advice and its reasons, the lesson, and puzzles."""
