"""Rated games against the computer: what they must be like, and one at a time for each game."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import Problem
from games.engine.game import Game
from games.engine.options import Options
from games.models import OPEN, Kind, Seat, Table
from games.tables.editing import editing


class UnfinishedError(Problem):
    """The player must end the rated game at `table` first."""

    def __init__(self, table: Table) -> None:
        message = _("Finish or give up your rated game first: %(url)s")
        super().__init__("stale", message % {"url": table.get_absolute_url()})
        self.table = table


def unfinished(user: User, game: str) -> Table | None:
    return Table.objects.filter(
        seats__user=user, game=game, kind=Kind.RATED, status__in=OPEN
    ).first()


def admit(user: User, game: Game[Any], options: Options, people: int, ranked: bool) -> None:
    """Call it in the transaction that opens the table."""
    if ranked or game.solo or people != 1:
        message = _("A rated game is against the computer, with bots in all the other seats.")
        raise Problem("bad_request", message)
    if game.preset_of(options) is None:
        message = _("A rated game uses the standard options, with no house rules.")
        raise Problem("bad_request", message)
    User.objects.lock(user.pk)
    if begun := unfinished(user, game.name):
        raise UnfinishedError(begun)


def make_unrated(guest: User) -> None:
    """An old account takes a guest's games as plain ones, or it could take only the wins."""
    User.objects.lock(guest.pk)
    tables = Table.objects.filter(seats__user=guest, kind=Kind.RATED)
    for code in tables.filter(status__in=OPEN).order_by("pk").values_list("code", flat=True):
        with editing(code) as edit:
            edit.table.kind = Kind.CASUAL
            for seat in edit.seats:
                seat.rating, seat.provisional = None, False
    Seat.objects.filter(table__in=tables).update(rating=None, provisional=False)
    tables.update(kind=Kind.CASUAL)
