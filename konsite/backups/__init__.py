"""Backups: one archive with the database as of one moment, and the site's keys."""
