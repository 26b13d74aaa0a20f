"""An app that uses notifications and the page socket, for tests that run a real server."""
