"""Finding a tournament, and locking it for a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.problems import Problem
from games.tables.snapshot import CODE
from realtime import pages
from tournaments.models import Tournament

TOPIC = "tournament:"


def find(code: str) -> Tournament:
    return _one(Tournament.objects.all(), code)


@contextmanager
def changing(code: str) -> Iterator[Tournament]:
    """The row's lock orders every change of a tournament and of its entrants. Keep it short."""
    with transaction.atomic():
        tournament = _one(Tournament.objects.select_for_update(no_key=True), code)
        yield tournament
        tournament.save()
        announce(code)


def announce(code: str) -> None:
    pages.topic_changed(TOPIC + code)


def _one(among: QuerySet[Tournament], code: str) -> Tournament:
    if CODE.fullmatch(code) and (found := among.filter(code=code).first()):
        return found
    raise Problem("not_found", _("There is no such tournament. Check the link."))
