"""The lobby's live lists. A row is drawn once for all viewers, and blocks only leave rows out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.template.loader import get_template
from django.utils import timezone

from core.prepared import Prepared
from core.types import Json
from games.engine import registry
from games.models import Kind, Seat, Status, Table
from games.tables.policy import policy_of
from games.tables.rows import with_seats
from games.tables.terms import terms_of
from ladder import ladders
from ladder.models import ALL_TIME, Rating
from lobby.models import Search, SpectatorConsent
from lobby.search import matcher, searches, terms
from realtime.pages import Viewer

HOST_AWAY = timedelta(minutes=2)
READ = 30
"""More than a page shows, so that a viewer's blocks leave no telling gap."""


def open_searches(most: int = READ) -> list[Json]:
    if not matcher.anybody.exists():
        return []
    shown = searches.joinable()[:most]
    ratings = Rating.objects.filter(user__in=[search.user_id for search in shown], period=ALL_TIME)
    settled = set(ratings.filter(provisional=False).values_list("user", "ladder"))
    return [
        {
            "key": f"search-{search.pk}",
            "users": [search.user_id],
            "search": search,
            "games": [registry.find(name) for name in search.games],
            "rating": _settled_rating(search, settled),
            "terms": terms.search_in_words(search),
        }
        for search in shown
    ]


def _settled_rating(search: Search, settled: set[tuple[int, str]]) -> int | None:
    game = registry.find(search.games[0])
    key = ladders.key_of(game, terms.preset_of(game, search.preset))
    return search.ratings[game.name] if (search.user_id, key) in settled else None


def _attended(since: Any) -> QuerySet[Table]:
    seen = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False, seen_at__gte=since)
    return Table.objects.filter(Exists(seen), club=None).defer("position").order_by("-created_at")


@Prepared
def _open(since: Any, most: int) -> QuerySet[Table]:
    return _attended(since).filter(status=Status.WAITING, listed=True, invited_only=False)[:most]


@Prepared
def _watched(since: Any, most: int) -> QuerySet[Table]:
    agreed = SpectatorConsent.objects.values("user")
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    live = _attended(since).filter(status=Status.PLAYING, paused=False, day=None)
    return live.filter(~Exists(people.exclude(user__in=agreed))).exclude(kind=Kind.DEVICE)[:most]


def open_tables(most: int = READ) -> list[Json]:
    return _table_rows(_open(timezone.now() - HOST_AWAY, most=most))


def games_to_watch(most: int = READ) -> list[Json]:
    """Games whose people have all agreed to be listed."""
    tables = _watched(timezone.now() - HOST_AWAY, most=most)
    return _table_rows([table for table in tables if policy_of(table).admits_spectators])


def _table_rows(tables: list[Table]) -> list[Json]:
    return [
        {
            "key": f"table-{table.code}",
            "users": [seat.user_id for seat in table.seat_list if seat.user_id],
            "table": table,
            "terms": terms_of(table),
        }
        for table in with_seats(tables)
    ]


def may_see(viewer: Viewer, users: Sequence[int]) -> bool:
    """A row of one's own is shown elsewhere. One with a block between would give it away."""
    return not any(user == viewer.user_id or viewer.is_apart_from(user) for user in users)


@dataclass(frozen=True)
class LiveList:
    read: Callable[[], list[Json]]
    template: str
    shown: int

    def snapshot(self, key: str = "") -> Json:
        return {"shown": self.shown, "rows": self._drawn(self.read())}

    def rows_for(self, viewer: Viewer) -> list[Json]:
        """As a page is first drawn."""
        visible = [row for row in self.read() if may_see(viewer, row["users"])]
        return self._drawn(visible[: self.shown])

    def _drawn(self, rows: list[Json]) -> list[Json]:
        draw = get_template(self.template).render
        return [{"key": row["key"], "users": row["users"], "html": draw(row)} for row in rows]


def for_viewer(snapshot: Json, viewer: Viewer) -> Json:
    visible = [row for row in snapshot["rows"] if may_see(viewer, row["users"])]
    return {"rows": [[row["key"], str(row["html"])] for row in visible[: snapshot["shown"]]]}


SEARCHES = LiveList(open_searches, "lobby/search_row.html", 12)
OPEN_TABLES = LiveList(open_tables, "lobby/open_table.html", 20)
GAMES_TO_WATCH = LiveList(games_to_watch, "lobby/game_to_watch.html", 5)
LISTS = {matcher.TOPIC: SEARCHES, "open-tables": OPEN_TABLES, "games-to-watch": GAMES_TO_WATCH}
"""By their topics."""
