"""What open pages are told: a tournament as everybody sees it, and a player's call to a table."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from core.prepared import Prepared
from core.types import Json
from games.models import Seat, Status, Table
from games.tables.snapshot import Snapshot
from games.tables.unfinished import unfinished
from realtime import pages
from tournaments import results, timing
from tournaments.lookup import find
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.results import Meeting
from tournaments.scoring import Line, in_points

STATE = "tournament"


def snapshot(code: str) -> Json:
    return shown(find(code))


def shown(tournament: Tournament) -> Json:
    """It is the same for every viewer, so a worker encodes it once."""
    found = results.read(tournament)
    is_timed = tournament.status != Status.WAITING or tournament.starts_at is not None
    due = timing.due(tournament, timing.uptime()) if is_timed else None
    return {
        "name": str(tournament),
        "status": tournament.status,
        "ending": tournament.ending,
        "reason": tournament.reason,
        "round": tournament.round,
        "rounds": tournament.rounds,
        "in_round": tournament.in_round,
        "due": due and round(due.timestamp(), 1),
        "players": [_player(line, found.entrants[line.player]) for line in found.lines],
        "games": [_game(meeting) for meeting in found.meetings],
    }


def _player(line: Line, entrant: Entrant) -> Json:
    return {
        "id": entrant.pk,
        "name": entrant.user.name,
        "face": entrant.user.face,
        "profile": entrant.user.has_profile,
        "state": entrant.state,
        "place": line.place,
        "points": line.points,
        "tie_breaks": line.tie_breaks,
    }


def _game(meeting: Meeting) -> list[object]:
    """A list, as there may be thousands. `static/js/tournaments/facts.js` names the items."""
    outcome = meeting.outcome
    points = [in_points(score) for score in outcome.scores or ()]
    return [outcome.round, meeting.number, meeting.table, meeting.status, outcome.players, points]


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


def call_again() -> None:
    """A worker may die between opening a table and telling its players."""
    # Asked first and apart, or the planner may start from every table in play.
    rounds = list(Tournament.objects.filter(in_round=True).values_list("pk", flat=True))
    awaited = Seat.objects.filter(
        table__pairing__tournament__in=rounds, table__status=Status.PLAYING, seen_at=None
    )
    for user_id in awaited.values_list("user", flat=True):
        pages.state_changed(user_id, STATE)


def _cannot_wait(game: Snapshot) -> bool:
    clock = game.table.time_control
    has_company = len(game.people) > 1 and not clock.is_slow
    return game.playing and (has_company or game.policy.on_days_table)
