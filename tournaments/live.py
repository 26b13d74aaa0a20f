"""What open pages are told: their part of a tournament, and a player's call to a table."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from core.prepared import Prepared
from core.types import Json
from games.models import Seat, Status, Table
from games.tables.snapshot import Snapshot
from games.tables.unfinished import unfinished
from realtime import pages
from tournaments import board, listing, timing
from tournaments.lookup import find
from tournaments.models import Pairing, Tournament

STATE = "tournament"


def snapshot(code: str) -> Json:
    return whole(find(code))


def whole(tournament: Tournament) -> Json:
    """What a worker keeps for all viewers. No page gets it, only `for_viewer`'s part."""
    is_timed = tournament.status != Status.WAITING or tournament.starts_at is not None
    due = timing.due(tournament, timing.uptime()) if is_timed else None
    head = {
        "name": str(tournament),
        "status": tournament.status,
        "ending": tournament.ending,
        "reason": tournament.reason,
        "round": tournament.round,
        "rounds": tournament.rounds,
        "in_round": tournament.in_round,
        "due": due and round(due.timestamp(), 1),
    }
    return {"head": head, "board": listing.kept(tournament, board.lay_out)}


def for_viewer(shared: Json, viewer: pages.Viewer) -> Json:
    laid_out: board.Board = shared["board"]
    return laid_out.excerpt(shared["head"], board.View.of(viewer.view), viewer.user_id)


def table_of(tournament: Tournament, user: User) -> Table | None:
    playing = Table.objects.filter(seats__user=user, status=Status.PLAYING)
    return playing.filter(pairing__tournament=tournament).order_by("pk").last()


@Prepared
def _in_play(user: Any) -> QuerySet[Pairing]:
    return Pairing.objects.filter(table__seats__user=user, table__status=Status.PLAYING)


def call(user: User) -> Json | None:
    """The tournament game that waits for the player, if one does."""
    by_table = {pairing.table_id: pairing for pairing in _in_play(user.pk)}
    own = unfinished(user) if by_table else []
    calls = [(s, seat) for s in own if s.table.pk in by_table and (seat := s.own_seat(user))]
    if not calls:
        return None
    called, seat = min(calls, key=lambda at: at[1].seen_at is not None)
    pairing = by_table[called.table.pk]
    return {
        "table": called.table.get_absolute_url(),
        "name": str(pairing.tournament),
        "round": pairing.round,
        "has_come": seat.seen_at is not None,
        "live_games": [s.table.get_absolute_url() for s in own if _cannot_wait(s)],
    }


@Prepared
def _in_round() -> QuerySet[Tournament, int]:
    return Tournament.objects.filter(in_round=True).values_list("pk", flat=True)


def call_again() -> None:
    """A worker may die between opening a table and telling its players."""
    # Asked first and apart, or the planner may start from every table in play.
    if not (rounds := _in_round()):
        return
    awaited = Seat.objects.filter(
        table__pairing__tournament__in=rounds, table__status=Status.PLAYING, seen_at=None
    )
    for user_id in awaited.values_list("user", flat=True):
        pages.state_changed(user_id, STATE)


def _cannot_wait(game: Snapshot) -> bool:
    clock = game.table.time_control
    has_company = len(game.people) > 1 and not clock.is_slow
    return game.playing and (has_company or game.policy.on_days_table)
