"""Where notifications, which lie below this app, meet its page socket and its periodic jobs."""

from typing import Any

from django.dispatch import receiver

from background import periodic
from notifications import delivery, inbox
from notifications.signals import inbox_changed
from realtime import pages

pages.register_state("bell", inbox.bell)
periodic.register(delivery.release_held, 3)
periodic.register(inbox.prune, 3600)


@receiver(inbox_changed)
def ring(user_id: int, **signal: Any) -> None:
    pages.state_changed(user_id, "bell")
