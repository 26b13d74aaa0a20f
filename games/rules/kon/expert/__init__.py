"""The expert: small networks, trained by self-play in `benchmarks.kon_training`."""
