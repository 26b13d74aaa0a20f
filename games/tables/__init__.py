"""One table: its snapshot, policy, clock, log and frames, and the one way to change it."""
