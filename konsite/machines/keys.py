"""The first machine leaves its generated keys in the database, and the others take them.

A key that is given in the environment is never stored, so every machine must be given it.
"""

import logging
import os
from pathlib import Path

from django.conf import settings

from konsite.models import GeneratedKey
from notifications import keys as push_keys

logger = logging.getLogger("kon.machines")
VARIABLES = {"secret-key": "KON_SECRET_KEY", "push-key": "KON_PUSH_KEY"}


def take_the_sites() -> None:
    """Into the data folder, where workers, commands and backups read them."""
    for file in _generated():
        own = file.read_text().strip()
        shared = GeneratedKey.objects.filter(name=file.name).first()
        if shared and shared.value != own:
            _replace(file, shared.value)
            if file.name == "secret-key":
                settings.SECRET_KEY = shared.value
    push_keys.signer.cache_clear()


def offer_own() -> None:
    """For a machine that has been admitted, and so has the keys that the site is run with."""
    for file in _generated():
        GeneratedKey.objects.get_or_create({"value": file.read_text().strip()}, name=file.name)


def _generated() -> list[Path]:
    # The push key's file is made when the key is first used.
    push_keys.signer()
    return [settings.DATA_DIR / name for name, v in VARIABLES.items() if not os.environ.get(v)]


def _replace(file: Path, key: str) -> None:
    draft, kept = file.with_suffix(".new"), file.with_suffix(".replaced")
    for path, text in ((kept, file.read_text()), (draft, key)):
        path.touch(mode=0o600)
        path.write_text(text)
    draft.replace(file)
    logger.info("Took the site's %s from the database; this machine's is in %s", file.name, kept)
