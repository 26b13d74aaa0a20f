"""A notification as a letter."""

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
    """None if the reader has unsubscribed meanwhile, or has no confirmed address."""
    chosen, address = Preferences.of(item.user_id), confirmed_address(item.user_id)
    if not (chosen.mail and address):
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
    }
    message = EmailMessage(subject, body, to=[address], headers=headers)
    # By this the mail queue drops it if the account is deleted before it goes.
    vars(message)["owner"] = item.user_id
    return message
