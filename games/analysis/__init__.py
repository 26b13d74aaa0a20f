"""What is worked out from finished games."""
