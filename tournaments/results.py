"""A tournament's games and standings, read from the closing entries of the games' logs."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from games.models import Move, Status
from tournaments import scoring
from tournaments.models import Entrant, State, Tournament
from tournaments.scoring import Line, Outcome


@dataclass(frozen=True)
class Meeting:
    outcome: Outcome
    number: int
    table: str | None
    status: str
    """A table's, or "annulled" or "bye"."""


@dataclass(frozen=True)
class Results:
    entrants: dict[int, Entrant]
    meetings: list[Meeting]
    lines: list[Line]


def read(tournament: Tournament) -> Results:
    # Meetings come first: whoever is in one has joined by the time that entrants are read.
    meetings = _meetings(tournament)
    outcomes = [meeting.outcome for meeting in meetings]
    paired = {player for outcome in outcomes for player in outcome.players}
    entrants = {
        entrant.pk: entrant
        for entrant in tournament.entrants.select_related("user").order_by("pk")
        if entrant.pk in paired or not (entrant.state == State.REMOVED or entrant.suspended)
    }
    return Results(entrants, meetings, scoring.standings(entrants, outcomes))


def _meetings(tournament: Tournament) -> list[Meeting]:
    closing = Move.objects.filter(table=OuterRef("table")).order_by("-index").values("entry")[:1]
    rows = tournament.pairings.order_by("round", "number").values_list(
        *("round", "number", "players", "table__code", "table__status", "table__entry__annulled"),
        Subquery(closing),
    )
    meetings = []
    for of_round, number, players, code, status, annulled, entry in rows:
        status = "bye" if len(players) == 1 else "annulled" if annulled else status
        result = entry if status == Status.FINISHED else {}
        outcome = Outcome(of_round, players, result.get("places"), result.get("no_shows", ()))
        meetings.append(Meeting(outcome, number, code, status or Status.WAITING))
    return meetings


def copy_to_profiles(tournament: Tournament) -> None:
    """Under the tournament's lock, once it has ended, and again if a result changes."""
    results, changed = read(tournament), []
    for line in results.lines:
        entrant = results.entrants[line.player]
        final = (line.place, line.points) if line.seats or line.byes else (None, None)
        if (entrant.place, entrant.points) != final:
            entrant.place, entrant.points = final
            changed.append(entrant)
    Entrant.objects.bulk_update(changed, ["place", "points"], batch_size=100)
