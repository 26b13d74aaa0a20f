"""The lobby in the HTTP API."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.api import ERRORS, identify
from accounts.callers import origin_of
from core.types import Json
from games.engine.game import Game
from games.models import Table
from lobby import lists
from lobby.models import Search
from lobby.search import terms
from realtime import online
from realtime.pages import viewer_of

router = Router(tags=["lobby"])
MOST = 100


class Timed(Schema):
    turn_seconds: int | None
    bank_seconds: int | None
    increment_seconds: int
    turn_days: int | None


class ListedSearch(Timed):
    game: str
    name: str
    rating: int
    preset: str
    seats: int | None
    any_clock: bool
    guest: bool
    ranked_only: bool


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
    seeks: list[ListedSearch]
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
    viewer, origin = viewer_of(caller.user if caller else None), origin_of(request)

    def shown(rows: list[Json]) -> list[Json]:
        return [row for row in rows if not any(map(viewer.is_apart_from, row["users"]))]

    found = lists.open_searches(MOST)
    # A player whose page is still connecting is here all the same.
    searching = {row["search"].user_id for row in found}
    listed = [_search(row["search"], game) for row in shown(found) for game in row["games"]]
    return {
        "online": online.online_count() + len(searching - online.online_among(searching)),
        "seeks": listed[:MOST],
        "tables": [_table(row["table"], origin) for row in shown(lists.open_tables(MOST))],
        "watch": [_table(row["table"], origin) for row in shown(lists.games_to_watch(MOST))],
    }


def _search(search: Search, game: Game[Any]) -> Json:
    return vars(terms.clock_of(game, search.clock)) | {
        "game": game.name,
        "name": search.user.name,
        "rating": search.ratings[game.name],
        "preset": terms.preset_of(game, search.preset).key,
        "seats": search.seats or None,
        "any_clock": not search.clock,
        "guest": search.user.is_guest,
        "ranked_only": search.ranked_only,
    }


def _table(table: Table, origin: str) -> Json:
    return vars(table.time_control) | {
        "id": table.code,
        "url": origin + table.get_absolute_url(),
        "game": table.game,
        "kind": table.kind,
        "status": table.status,
        "seats": table.seat_count,
        "names": [seat.name for seat in table.seat_list],
    }
