"""Awards, computed from the logs as ratings are. See `docs/internals/awards.md`."""
