"""Private sites, servers and scripted players, which tests and benchmarks share."""
