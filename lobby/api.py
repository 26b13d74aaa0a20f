"""The lobby in the HTTP API."""

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.api import ERRORS, identify
from accounts.callers import origin_of
from core.types import Json
from games.models import Table
from lobby import lists
from lobby.models import Search
from lobby.search import terms
from realtime import online

router = Router(tags=["lobby"])
MOST = 100


class Timed(Schema):
    turn_seconds: int | None
    bank_seconds: int | None
    increment_seconds: int
    turn_days: int | None


class Seek(Timed):
    game: str
    name: str
    rating: int
    preset: str
    seats: int | None


class ListedTable(Timed):
    id: str
    url: str
    game: str
    kind: str
    status: str
    seats: int
    names: list[str]


class Lobby(Schema):
    online: int
    seeks: list[Seek]
    tables: list[ListedTable]
    watch: list[ListedTable]


@router.get(
    "/lobby",
    response={200: Lobby, **ERRORS},
    auth=None,
    summary="Who is online and searching, open tables, and games to watch",
)
def get_lobby(request: HttpRequest) -> Json:
    caller = identify(request)
    viewer, origin = lists.viewer_of(caller.user if caller else None), origin_of(request)

    def shown(rows: list[Json]) -> list[Json]:
        return [row for row in rows if not any(map(viewer.is_apart_from, row["users"]))]

    seeks = lists.seeks(MOST)
    # A player who polls has no page socket, and is here all the same.
    seekers = {row["ticket"].user_id for row in seeks}
    return {
        "online": online.online_count() + len(seekers - online.online_among(seekers)),
        "seeks": [_seek(row["ticket"]) for row in shown(seeks)],
        "tables": [_table(row["table"], origin) for row in shown(lists.open_tables(MOST))],
        "watch": [_table(row["table"], origin) for row in shown(lists.games_to_watch(MOST))],
    }


def _seek(ticket: Search) -> Json:
    return vars(terms.wish_of(ticket)[2]) | {
        "game": ticket.game,
        "name": ticket.user.name,
        "rating": ticket.rating,
        "preset": ticket.preset,
        "seats": ticket.seats or None,
    }


def _table(table: Table, origin: str) -> Json:
    return vars(table.time_control) | {
        "id": table.code,
        "url": origin + table.get_absolute_url(),
        "game": table.game,
        "kind": table.kind,
        "status": table.status,
        "seats": table.seat_count,
        "names": [seat.name for seat in table.seats.all()],
    }
