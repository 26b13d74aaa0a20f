"""Open sockets follow what happens to an account."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import access_changed, blocks_changed
from realtime import hub


@receiver([access_changed, blocks_changed])
def recheck_sockets(user: User, **signal: Any) -> None:
    hub.recheck_user(user.pk)


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user is not None:
        # Django deletes it only after this signal, and a socket might look in between.
        request.session.delete()
        hub.recheck_user(user.pk)
