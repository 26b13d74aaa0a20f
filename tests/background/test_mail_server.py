"""What KON_SMTP_URL, or the lack of it, does to a letter."""

import ssl
from datetime import UTC, datetime
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.mail import send_mail
from django.test import Client
from django_tasks_db.models import DBTaskResult

from background import queue
from konsite import environment
from tests.accounts.test_accounts import confirm, sign_up
from tests.harness.mail import MailServer

pytestmark = pytest.mark.django_db


@pytest.fixture
def configure(settings, monkeypatch):
    def read(**variables):
        for name in ("KON_URL", "KON_SMTP_URL"):
            monkeypatch.setenv(name, variables.get(name, ""))
        settings.EMAIL_BACKEND = "background.mail.QueueingBackend"
        for name, value in environment.mail().items():
            setattr(settings, name, value)

    return read


@pytest.fixture
def certificate(tmp_path):
    """A self-signed one for 127.0.0.1, with its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=mail")
    span = [datetime(year, 1, 1, tzinfo=UTC) for year in (2000, 2200)]
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, *span)
    signed = draft.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "mail.pem").write_bytes(signed.public_bytes(pem) + secret)
    return tmp_path / "mail.pem"


@pytest.mark.parametrize(
    ("host", "offer", "delivered", "in_clear"),
    [
        ("mail.example", "trusted", 1, 0),
        ("mail.example", "self-signed", 0, 0),
        ("mail.example", "", 0, 0),
        ("127.0.0.1", "self-signed", 1, 0),
        ("127.0.0.1", "", 1, 1),
    ],
)
def test_a_password_is_encrypted_wherever_it_can_be_and_never_leaves_the_machine_in_clear(
    configure, settings, monkeypatch, certificate, host, offer, delivered, in_clear
):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    if offer == "trusted":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with MailServer("hush", tls if offer else None) as server:
        configure(KON_SMTP_URL=f"smtp://kon:hush@{host}:{server.port}")
        settings.EMAIL_HOST = "127.0.0.1"
        send_mail("Hello", "", None, ["masha@example.org"])
        queue.run_due()
    assert (len(server.received), server.passwords_in_clear) == (delivered, in_clear)
    assert DBTaskResult.objects.get().status == ("SUCCESSFUL" if delivered else "READY")


def test_a_private_site_without_a_mail_server_prints_its_mail(configure, capsys):
    configure()
    send_mail("Hello", "Ваш ход!", None, ["masha@example.org"])
    queue.run_due()
    assert "Ваш ход!" in capsys.readouterr().out


def test_a_public_site_without_one_says_so_and_logs_no_address_or_link(configure, capsys, caplog):
    configure(KON_URL="https://kon.example")
    client = Client()
    sign_up("Маша", client, "masha@example.org")
    pages = [client.get("/accounts/email/")]
    confirm("masha@example.org")
    asked = {"email": "masha@example.org"}
    pages.append(Client().get("/accounts/password/reset/"))
    pages.append(Client().post("/accounts/password/reset/", asked, follow=True))
    assert "masha@example.org нельзя подтвердить" in pages[0].text
    for page in pages:
        assert "не отправляет писем" in page.text
    assert not DBTaskResult.objects.exists()
    logged = caplog.text + "".join(capsys.readouterr())
    assert "KON_SMTP_URL" in logged
    assert "masha" not in logged
    assert "/accounts/" not in logged
