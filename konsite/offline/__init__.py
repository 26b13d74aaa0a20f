"""The installed site: its manifest, its service worker, and what that keeps for no network."""
