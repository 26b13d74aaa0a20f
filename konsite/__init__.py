"""Settings, URLs, the server and the commands."""
