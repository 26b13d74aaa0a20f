"""What every app needs, and nothing about players or games."""
