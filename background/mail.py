"""The site's mail backend. It queues a message in the sender's transaction; a task delivers it."""

import contextlib
import logging
import re
import smtplib
import ssl
from collections.abc import Collection, Sequence
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.http import HttpRequest
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from background.database import release_connection
from background.retries import TryAgain

logger = logging.getLogger("kon.mail")
ATTEMPTS = 150
"""They take about a day."""
ATTEMPTS_IF_REJECTED = 8
"""A few minutes, for a server that says that it will never take this message."""


def can_send() -> bool:
    """A public site with no mail server cannot, and must not print people's links to its log."""
    return bool(settings.EMAIL_DELIVERY_BACKEND)


def for_templates(request: HttpRequest) -> dict[str, bool]:
    return {"can_send_mail": can_send()}


class QueueingBackend(BaseEmailBackend):
    """A message's `owner`, if it has that attribute, is the id of the user whom it is about."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not can_send():
            logger.warning("A letter was not sent, as KON_SMTP_URL names no mail server.")
            return 0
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


class SmtpBackend(smtp.EmailBackend):
    """Where the settings demand no TLS, it still uses STARTTLS if the server offers it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.tls_is_optional = not (self.use_tls or self.use_ssl)
        self.use_tls = not self.use_ssl

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsIfOffered if self.tls_is_optional else super().connection_class


class _TlsIfOffered(smtplib.SMTP):
    def starttls(self, *given: Any, **options: Any) -> Any:
        # Any certificate beats plain text, and a local relay's is usually self-signed.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with contextlib.suppress(smtplib.SMTPNotSupportedError):
            super().starttls(context=context)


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
    send_now(_Rendered(body=content, from_email=sender, to=[to]))


def send_now(message: EmailMessage) -> None:
    """For a task, which runs again if the server does not take this message to one recipient."""
    if not can_send():
        return
    release_connection()
    server = get_connection(settings.EMAIL_DELIVERY_BACKEND)
    try:
        server.open()
        server.send_messages([message])
    except OSError as error:
        to = _bare(message.to[0])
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
