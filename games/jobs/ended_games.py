"""Handing each ended game to the apps that count it, exactly once."""

import logging
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from background import periodic
from background.database import AWAY
from core.prepared import Prepared
from games.models import Table
from games.signals import game_ended, table_saved
from games.tables import history
from games.tables.snapshot import Snapshot, find_table

logger = logging.getLogger("kon.counting")
BATCH = 200


@receiver(table_saved)
def count_soon(snapshot: Snapshot, **signal: Any) -> None:
    if not snapshot.table.counted:
        periodic.hurry(count_ended_games)


@Prepared
def _waiting(most: int) -> QuerySet[Table, str]:
    waiting = Table.objects.filter(counted=False).order_by("ended_at")
    return waiting.values_list("code", flat=True)[:most]


def count_ended_games() -> None:
    for code in _waiting(most=BATCH):
        try:
            with transaction.atomic():
                if Table.objects.filter(code=code, counted=False).update(counted=True):
                    table = find_table(code)
                    game_ended.send(Table, table=table, result=history.last_move(table).entry)
        except AWAY:
            raise
        except Exception:
            # One faulty game must not keep the later ones from being counted.
            logger.exception("Game %s could not be counted", code)
