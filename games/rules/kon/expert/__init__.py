"""The expert: small networks, trained by self-play in `training.kon_training`."""
