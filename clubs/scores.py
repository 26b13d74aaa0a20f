"""A season's table, from the closing entries of the logs of the club's games.

`Score` only keeps the sums, so that a page reads no log. `recount` makes them again.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery

from accounts.models import User
from clubs import seasons
from clubs.lookup import changing
from clubs.models import Club, Removal, Score, Season
from core.prepared import Prepared
from core.types import Json
from games.models import Move, Seat, Status, Table
from tournaments.scoring import scores_by_place


class Line(NamedTuple):
    place: int
    row: Score


def games_of(season: Season) -> QuerySet[Table]:
    ended = season.club.tables.filter(status=Status.FINISHED, ended_at__gte=season.starts_at)
    return ended.filter(ended_at__lt=season.ends_at) if season.ends_at else ended


def _teams(result: Json) -> Sequence[int]:
    return result.get("teams") or range(len(result["places"]))


def _score(result: Json, seat: int) -> int:
    """As in a tournament. A partner is no rival."""
    places, teams = result["places"], _teams(result)
    rivals = [place for place, team in zip(places, teams, strict=True) if team != teams[seat]]
    return 0 if seat in result.get("no_shows", ()) else scores_by_place([places[seat], *rivals])[0]


def _sums(tables: QuerySet[Table]) -> tuple[Counter[int], Counter[int]]:
    """By user, the scores and the numbers of games."""
    # One that is not counted yet will be added when it is.
    tables = tables.filter(counted=True).exclude(entry__annulled=True)
    people: defaultdict[int, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(table__in=tables, user__isnull=False).order_by()
    for table, seat, user in seats.values_list("table", "index", "user"):
        people[table][seat] = user
    closing = Move.objects.filter(table=OuterRef("pk")).order_by("-index").values("entry")[:1]
    scores, games = Counter[int](), Counter[int]()
    for table, result in tables.values_list("pk", Subquery(closing)):
        # Nobody climbs the table by beating bots alone, even with a partner.
        if len({_teams(result)[seat] for seat in people[table]}) > 1:
            for seat, user in people[table].items():
                scores[user] += _score(result, seat)
                games[user] += 1
    return scores, games


def add(table: Table) -> None:
    """Once for each game of a club, as it is counted."""
    assert table.club and table.ended_at
    with changing(table.club) as club:
        season = seasons.at(club, table.ended_at)
        scores, games = _sums(games_of(season).filter(pk=table.pk))
        for user in games:
            row = season.scores.filter(user=user).first() or Score(season=season, user_id=user)
            row.score, row.games = row.score + scores[user], row.games + 1
            row.save()


def recount(season: Season, users: Collection[int] | None = None) -> None:
    """Under the club's lock: these players' lines, or all."""
    tables, stored = games_of(season), season.scores.all()
    if users is not None:
        tables = tables.filter(pk__in=Seat.objects.filter(user__in=users).values("table"))
        stored = stored.filter(user__in=users)
    scores, games = _sums(tables)
    stored.delete()
    Score.objects.bulk_create(
        Score(season=season, user_id=user, score=scores[user], games=count)
        for user, count in games.items()
        if users is None or user in users
    )


def follow_annulment(tables: Collection[int]) -> None:
    for table in Table.objects.filter(pk__in=tables, club__isnull=False).order_by("club"):
        assert table.club and table.ended_at
        with changing(table.club) as club:
            users = table.seats.exclude(user=None).values_list("user", flat=True)
            recount(seasons.at(club, table.ended_at), set(users))


def rebuild(code: str) -> None:
    with changing(code) as club:
        seasons.current(club)
        for season in club.seasons.all():
            recount(season)


def _listed(club: Any) -> QuerySet[Score]:
    return Score.objects.exclude(user__in=Removal.objects.filter(club=club).values("user"))


@Prepared
def _above(club: Any, season: Any, score: Any) -> QuerySet[Score, Any]:
    above = _listed(club).filter(season=season, score__gt=score)
    return above.values("season").annotate(count=Count("pk")).values_list("count")


def count_above(season: Season, score: int) -> int:
    return sum(count for (count,) in _above(season.club_id, season.pk, score))


@Prepared
def _own(season: Any, user: Any) -> QuerySet[Score]:
    return Score.objects.filter(season=season, user=user)


def standings(season: Season, start: int = 0, count: int | None = None) -> list[Line]:
    """The best first. Those who are level share a place."""
    every = _listed(season.club_id).filter(season=season)
    ordered = every.select_related("user").order_by("-score", "games", "user")
    lines: list[Line] = []
    for place, row in enumerate(ordered[start : count and start + count], start + 1):
        if lines and lines[-1].row.score == row.score:
            lines.append(Line(lines[-1].place, row))
        else:
            lines.append(Line(place if lines or not start else _place(season, row), row))
    return lines


def line_of(season: Season, user: User) -> Line | None:
    if (row := _own.first(season.pk, user.pk)) is None:
        return None
    row.user = user
    return Line(_place(season, row), row)


def _place(season: Season, row: Score) -> int:
    return 1 + count_above(season, row.score)


def winners(club: Club, most: int) -> list[tuple[Season, list[Score]]]:
    """Of the latest past seasons in which anybody scored."""
    best = _listed(club).filter(season=OuterRef("pk")).order_by("-score").values("score")[:1]
    past = club.seasons.filter(number__lt=seasons.current(club).number)
    scored = past.annotate(best=Subquery(best)).filter(best__gt=0).order_by("-number")[:most]
    rows = _listed(club).select_related("user").order_by("games", "user")
    return [(each, list(rows.filter(season=each, score=each.best))) for each in scored]
