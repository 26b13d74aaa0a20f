"""Handing each ended game to the apps that count it, exactly once."""

import logging
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from background import periodic
from background.database import AWAY
from games.models import Table
from games.signals import game_ended, table_saved
from games.tables.snapshot import Snapshot

logger = logging.getLogger("kon.counting")
BATCH = 200


@receiver(table_saved)
def count_soon(snapshot: Snapshot, **signal: Any) -> None:
    if not snapshot.table.counted:
        periodic.hurry(count_ended_games)


def count_ended_games() -> None:
    waiting = Table.objects.filter(counted=False).order_by("ended_at")
    for pk in waiting.values_list("pk", flat=True)[:BATCH]:
        try:
            with transaction.atomic():
                if Table.objects.filter(pk=pk, counted=False).update(counted=True):
                    table = Table.objects.get(pk=pk)
                    game_ended.send(Table, table=table, result=table.moves.latest("index").entry)
        except AWAY:
            raise
        except Exception:
            # One faulty game must not keep the later ones from being counted.
            logger.exception("Game %s could not be counted", pk)
