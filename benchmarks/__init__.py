"""Measurements of speed, load and the bots' strength."""
