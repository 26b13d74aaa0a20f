"""What a club's open page is told: who is here, the open tables, and that the rest has changed."""

import zlib
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import get_template
from django.utils import timezone

from accounts.models import User
from clubs import seasons
from clubs.lookup import PRESENT, TABLES, find, member_of
from clubs.models import Club, Member, Season
from core.prepared import Prepared
from core.types import Json
from games.models import OPEN, Seat, Status, Table, site_date
from games.tables.rows import with_seats
from games.tables.terms import terms_of
from realtime import online, pages
from realtime.pages import Viewer
from tournaments import lists
from tournaments.models import Tournament

FACES = 12
TABLES_SHOWN = 8
SPARE = 4
"""So many more are read than shown, so that a viewer's blocks leave no telling gap."""
DESERTED_AFTER = timedelta(hours=1)
PORTION = 500


def check_reader(code: str, user: User | None) -> None:
    member_of(find(code), user)


@Prepared
def _member_ids(code: Any) -> QuerySet[Member, Any]:
    return Member.objects.filter(club__code=code).values_list("user")


def present(code: str, arriving: Collection[int] = ()) -> Json:
    """`arriving` is the viewer of a page whose socket is yet to connect."""
    here = online.online_among(pk for (pk,) in _member_ids(code)) | set(arriving)
    draw = get_template("clubs/present.html").render
    users = User.objects.filter(pk__in=sorted(here)[: FACES + SPARE]).order_by("pk")
    return {"all": here, "rows": [(user.pk, str(draw({"player": user}))) for user in users]}


def present_for(shared: Json, viewer: Viewer) -> Json:
    """Whoever blocks the viewer always seems to be away."""
    rows = [[f"user-{pk}", html] for pk, html in shared["rows"] if pk not in viewer.blocked_by]
    more = len(shared["all"]) - len(shared["all"] & viewer.blocked_by) - len(rows[:FACES])
    return {"rows": rows[:FACES] + [["more", f"+{more}"]] * (more > 0)}


@Prepared
def _open_tables(code: Any, since: Any) -> QuerySet[Table]:
    """Those that wait come first. A tournament shows its own tables."""
    seen = Seat.objects.filter(table=OuterRef("pk"), seen_at__gt=since)
    is_alive = Exists(seen) | Q(turn_days__isnull=False)
    found = Table.objects.filter(is_alive, club=code, status__in=OPEN, pairing=None)
    found = found.exclude(status=Status.WAITING, invited_only=True).order_by("-status", "-pk")
    return found.defer("position")[: TABLES_SHOWN + SPARE]


def tables(code: str) -> Json:
    draw = get_template("clubs/table.html").render
    rows = []
    for table in with_seats(_open_tables(code, timezone.now() - DESERTED_AFTER)):
        context = {"table": table, "terms": terms_of(table)}
        users = [seat.user_id for seat in table.seat_list if seat.user_id]
        for_sitters = str(draw(context))
        waits = table.status == Status.WAITING
        for_others = str(draw(context | {"offers_seat": True})) if waits else for_sitters
        rows.append((table.code, users, for_sitters, for_others))
    return {"rows": rows}


def tables_for(shared: Json, viewer: Viewer) -> Json:
    rows = [
        [f"table-{code}", for_sitters if viewer.user_id in users else for_others]
        for code, users, for_sitters, for_others in shared["rows"]
        if viewer.user_id in users or not any(map(viewer.is_apart_from, users))
    ]
    return {"rows": rows[:TABLES_SHOWN]}


def version(code: str) -> Json:
    club = find(code)
    return {"version": version_of(club, seasons.current(club), lists.of_club(code))}


def version_of(club: Club, season: Season, evenings: list[Tournament]) -> str:
    """It differs whenever the parts that the page fetches would."""
    coming = [
        (each.pk, each.name, each.status, each.round, each.starts_at, vars(each)["players"])
        for each in evenings
    ]
    return f"{zlib.crc32(repr((club.revision, season.pk, site_date(), coming)).encode()):x}"


def follow_presence(came: set[int], left: set[int], **signal: Any) -> None:
    moved, codes = list(came | left), set[str]()
    for start in range(0, len(moved), PORTION):
        members = Member.objects.filter(user__in=moved[start : start + PORTION])
        codes.update(members.values_list("club__code", flat=True))
    for code in codes:
        pages.topic_changed(PRESENT + code)


def announce_tables(code: str) -> None:
    pages.topic_changed(TABLES + code)
