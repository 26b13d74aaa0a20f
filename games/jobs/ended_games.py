"""Handing each ended game to the apps that count it, exactly once."""

import logging

from django.db import InterfaceError, OperationalError, transaction

from games.models import Table
from games.signals import game_ended

logger = logging.getLogger("kon.counting")
BATCH = 200


def count_ended_games() -> None:
    waiting = Table.objects.filter(counted=False).order_by("ended_at")
    for pk in waiting.values_list("pk", flat=True)[:BATCH]:
        try:
            with transaction.atomic():
                if Table.objects.filter(pk=pk, counted=False).update(counted=True):
                    table = Table.objects.get(pk=pk)
                    game_ended.send(Table, table=table, result=table.moves.latest("index").entry)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            # One faulty game must not keep the later ones from being counted.
            logger.exception("Game %s could not be counted", pk)
