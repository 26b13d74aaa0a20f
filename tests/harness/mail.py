"""A real SMTP server on loopback, which can refuse, hang and go away."""

import asyncio
import email
import email.policy
import re
import ssl
from email.message import EmailMessage
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.harness.site import Service, free_port, wait_until


class MailServer(Service):
    def __init__(self, password: str = "", tls: ssl.SSLContext | None = None) -> None:
        """With a password, it takes mail only from the user `kon`. `tls` offers STARTTLS."""
        self.tls = tls
        self.passwords_in_clear = 0
        self.port, self.password = free_port(), password
        self.url = f"smtp://{f'kon:{password}@' if password else ''}127.0.0.1:{self.port}"
        self.received: list[tuple[str, EmailMessage]] = []
        self.asked_for: list[str] = []
        self.refusal = ""
        """An answer such as "451 Later", given for every recipient while it is set."""
        self.hanging = False
        self.controller: Controller | None = None

    def start(self) -> None:
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="localhost",
            ready_timeout=30,
            authenticator=self._authenticate,
            auth_require_tls=False,
            tls_context=self.tls,
        )
        self.controller.start()

    def stop(self) -> None:
        if self.controller:
            self.controller.stop()
            self.controller = None

    def mail_to(self, address: str) -> list[EmailMessage]:
        return [message for recipient, message in self.received if recipient == address]

    def wait_for(self, address: str, count: int = 1) -> EmailMessage:
        wait_until(lambda: len(self.mail_to(address)) >= count, 90, f"mail to {address}")
        return self.mail_to(address)[count - 1]

    def _authenticate(self, *details: Any) -> AuthResult:
        self.passwords_in_clear += details[1].ssl is None
        given = (details[-1].login, details[-1].password)
        return AuthResult(success=given == (b"kon", self.password.encode()), handled=False)

    async def handle_RCPT(  # noqa: N802 - aiosmtpd's name
        self, server: Any, session: Any, envelope: Any, address: str, options: Any
    ) -> str:
        answer = self.refusal or "250 OK"
        self.asked_for.append(address)
        while self.hanging:  # noqa: ASYNC110 - another thread clears it
            await asyncio.sleep(0.05)
        if self.password and not session.authenticated:
            return "530 Sign in first"
        if answer.startswith("250"):
            envelope.rcpt_tos.append(address)
        return answer

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.received += [(recipient, message) for recipient in envelope.rcpt_tos]
        return "250 OK"


def link_in(message: EmailMessage) -> str:
    """The path of the first link in its text."""
    text = message.get_body(("plain",))
    found = text and re.search(r"https?://[^/\s]+(/\S*)", text.get_content())
    if not found:
        raise LookupError(f"There is no link in:\n{message}")
    return str(found[1])
