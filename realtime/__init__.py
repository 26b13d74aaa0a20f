"""Sockets, and what is told over them. It knows no game. See docs/internals/architecture.md."""
