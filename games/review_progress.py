"""Tells a page how far its review has come, by the topic `review:KEY`."""

from typing import Any

from django.dispatch import receiver

from games.analysis import reviews
from games.signals import analysis_advanced
from realtime import pages

pages.register_topic("review:", reviews.progress)


@receiver(analysis_advanced)
def announce(key: str, **signal: Any) -> None:
    pages.topic_changed(f"review:{key}")
