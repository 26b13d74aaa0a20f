"""The members' scores in today's games of the day."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from clubs.models import Club
from core.prepared import Prepared
from core.types import Json
from games.engine import registry
from games.models import site_date
from ladder.models import Result


class Line(NamedTuple):
    place: int
    user: User
    score: int


@Prepared
def _scores(club: Any, day: Any) -> QuerySet[Result, Any]:
    names = [game.name for game in registry.every() if game.daily]
    today = Result.objects.filter(game__in=names, day=day, user__memberships__club=club)
    scored = today.filter(score__isnull=False).order_by("-score", "entry")
    return scored.values_list("game", "user", "score")


def compare(club: Club, user: User, most: int | None = None) -> list[Json]:
    """For each game, the best members and then the viewer."""
    games = [game for game in registry.every() if game.daily]
    places: dict[str, list[tuple[int, int, int]]] = {game.name: [] for game in games}
    for name, player, score in _scores(club.pk, site_date().toordinal()):
        above = places.setdefault(name, [])
        is_level = above and above[-1][2] == score
        above.append((above[-1][0] if is_level else len(above) + 1, player, score))
    shown = {
        name: [row for at, row in enumerate(rows) if not most or at < most or row[1] == user.pk]
        for name, rows in places.items()
    }
    users = User.objects.in_bulk({row[1] for rows in shown.values() for row in rows})
    return [
        {
            "game": game,
            "lines": [Line(place, users[pk], score) for place, pk, score in shown[game.name]],
        }
        for game in games
    ]
