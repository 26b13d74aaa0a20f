"""The site's mail backend. It queues a message in the sender's transaction; a task delivers it."""

import contextlib
import re
import smtplib
from collections.abc import Collection, Sequence
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db import transaction
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from background.database import release_connection
from background.retries import TryAgain

ATTEMPTS = 150
"""They take about a day."""
ATTEMPTS_IF_REJECTED = 8
"""A few minutes, for a server that says that it will never take this message."""


class QueueingBackend(BaseEmailBackend):
    """A message's `owner`, if it has that attribute, is the id of the user whom it is about."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        copies: list[dict[str, Any]] = []
        for message in email_messages:
            # Made now, so that a bad header fails for the sender, and every retry has one id.
            content = message.message().as_bytes().decode("latin-1")
            sender = sanitize_address(message.from_email, "utf-8")
            common = {"sender": sender, "content": content, "owner": vars(message).get("owner")}
            # One for each recipient, as a server may take some and put off others.
            copies += [common | {"to": _bare(to)} for to in dict.fromkeys(message.recipients())]
        if copies:
            with transaction.atomic():
                for copy in copies:
                    deliver.enqueue(**copy)
        return sum(bool(message.recipients()) for message in email_messages)


class _Rendered(EmailMessage):
    """A message that is bytes already, with what Django's backends ask of a MIME object."""

    def message(self, **options: Any) -> Any:
        return self

    def as_bytes(self, linesep: str = "\n") -> bytes:
        return re.sub(r"\r?\n", linesep, str(self.body)).encode("latin-1")

    def get_charset(self) -> None:
        return None


@task(priority=50)
def deliver(sender: str, to: str, content: str, owner: int | None) -> None:
    release_connection()
    server = get_connection(settings.EMAIL_DELIVERY_BACKEND)
    try:
        server.open()
        server.send_messages([_Rendered(body=content, from_email=sender, to=[to])])
    except OSError as error:
        reason = re.sub(re.escape(to), "the recipient", repr(error), flags=re.IGNORECASE)
        raise TryAgain(reason, ATTEMPTS_IF_REJECTED if _is_final(error) else ATTEMPTS) from None
    finally:
        # A bad goodbye must not send an accepted message again.
        with contextlib.suppress(OSError):
            server.close()


def forget(owner: int, addresses: Collection[str]) -> None:
    """Drop the undelivered mail about this user, and any to these addresses."""
    unwanted = {_bare(address).lower() for address in addresses}
    queued = DBTaskResult.objects.filter(task_path=deliver.module_path, finished_at=None)
    fields = ("pk", "args_kwargs__kwargs__owner", "args_kwargs__kwargs__to")
    for pk, about, to in list(queued.values_list(*fields)):
        if about == owner or to.lower() in unwanted:
            DBTaskResult.objects.filter(pk=pk).delete()


def _bare(address: str) -> str:
    return parseaddr(sanitize_address(address, "utf-8"))[1]


def _is_final(error: OSError) -> bool:
    """A refused password or sender is not: the operator can put those right."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _words in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
