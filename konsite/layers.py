"""The site's packages, listed once. The settings, the build and the tests read this list."""

from pathlib import Path

# Each package imports only those that stand after it.
LAYERS = [
    "konsite",
    "backoffice",
    "pages",
    "moderation",
    "owner",
    "lobby",
    "coach",
    "tournaments",
    "friends",
    "ladder",
    "games",
    "notifications",
    "realtime",
    "accounts",
    "background",
    "core",
]
# The Django apps among them, from the bottom up.
APPS = [name for name in LAYERS[::-1] if (Path(__file__).parents[1] / name / "apps.py").exists()]
