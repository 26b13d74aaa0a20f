"""The key with which the site signs its pushes. Browsers tie their subscriptions to it."""

import contextlib
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid


@cache
def signer() -> Vapid:
    given = os.environ.get("KON_PUSH_KEY")
    path = settings.DATA_DIR / "push-key"
    try:
        return Vapid.from_string(given or _stored(path))
    except ValueError:
        source = "KON_PUSH_KEY" if given else path
        message = f"{source} must hold a P-256 private key: 32 bytes in URL-safe Base64."
        raise ImproperlyConfigured(message) from None


def public_key() -> str:
    point = signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def _stored(path: Path) -> str:
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(32))
            # Of workers that get here together, the first to link decides the key.
            with contextlib.suppress(FileExistsError):
                os.link(draft, path)
    return path.read_text().strip()
