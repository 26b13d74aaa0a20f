"""Reports, sanctions, conduct and collusion."""
