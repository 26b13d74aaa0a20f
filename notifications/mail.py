"""A notification as a letter."""

from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from notifications.models import Notification, Preferences


def confirmed_address(user_id: int) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user_id, verified=True).order_by("-primary")
    return confirmed.values_list("email", flat=True).first()


def letter(item: Notification) -> EmailMessage | None:
    """None if it has gone stale, is no longer wanted, or has no confirmed address to go to."""
    chosen, address = Preferences.of(item.user_id), confirmed_address(item.user_id)
    if not (item.seconds_fresh and chosen.mail and chosen.wants("mail", item.declared) and address):
        return None
    origin = settings.SITE_URL or chosen.origin
    unsubscribe = origin + reverse("unsubscribe", args=[chosen.unsubscribe_token])
    with translation.override(item.user.language or chosen.language):
        words = " ".join(item.words.split())
        context = {"words": words, "origin": origin, "url": item.url, "unsubscribe": unsubscribe}
        body = render_to_string("notifications/letter.txt", context)
        subject = f"{_('Kon')}: {words}"
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        # The same at every attempt, so that a mailbox can drop a repeat.
        "Message-ID": f"<{item.created_at.timestamp()}.{item.pk}@{urlsplit(origin).hostname}>",
    }
    return EmailMessage(subject, body, to=[address], headers=headers)
