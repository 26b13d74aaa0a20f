"""The expert: a network for each variant, and a look one roll ahead."""
