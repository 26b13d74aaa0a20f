"""A player who misses their first move is left out of later rounds until they return."""

from django.db.models import QuerySet

from games.engine.entries import VoidReason
from games.models import Table
from games.tables import history
from tournaments import notifications
from tournaments.models import STAYING, Pairing, State, Tournament


def note(tournament: Tournament, pairings: QuerySet[Pairing]) -> None:
    """Under the lock. It is done as it happens and again when the round closes, to no effect."""
    doubtful = pairings.filter(table__seats__has_moved=False).distinct()
    for pairing in doubtful.select_related("table"):
        assert pairing.table is not None
        missing = [pairing.players[seat] for seat in _seats(pairing.table)]
        for entrant in tournament.entrants.filter(pk__in=missing, missed_round__lt=pairing.round):
            entrant.missed_round = pairing.round
            if entrant.state in STAYING:
                entrant.state = State.ABSENT
                notifications.tell_of_absence(entrant.user, tournament)
            entrant.save()


def _seats(table: Table) -> list[int]:
    position = table.position or history.position_at(table)
    missing = position.get("no_shows", [])
    if "void" in position and position["void"]["reason"] == VoidReason.FIRST_MOVE:
        # Nobody came, except those who had given the game up.
        return missing + [s for s in range(table.seat_count) if s not in position["leavers"]]
    return missing
