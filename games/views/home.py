"""The front page."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.callers import visitor
from accounts.models import User
from games.engine import registry
from games.models import OPEN, Seat, Status, Table

HOST_AWAY = timedelta(minutes=2)


def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    mine = Table.objects.filter(seats__user=user, status__in=OPEN) if user else Table.objects.none()
    main, *others = registry.every()
    context = {
        "main": main,
        "others": others,
        "unfinished": [
            table
            for table in mine.prefetch_related("seats__user").order_by("-created_at")[:30]
            if not _has_left(table, user)
        ],
        "tables": _listed(user),
    }
    return render(request, "games/home.html", context)


def open_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "games/open_tables.html", {"tables": _listed(visitor(request))})


def _has_left(table: Table, user: User | None) -> bool:
    leavers = table.position["leavers"] if table.position else ()
    return any(seat.user == user and seat.index in leavers for seat in table.seats.all())


def _listed(user: User | None) -> QuerySet[Table]:
    seats = Seat.objects.filter(table=OuterRef("pk"))
    attended = seats.filter(user__isnull=False, seen_at__gte=timezone.now() - HOST_AWAY)
    tables = Table.objects.filter(Exists(attended), status=Status.WAITING, listed=True)
    if user:
        unwanted = Q(user=user) | Q(user__blocks__blocked=user) | Q(user__blocked_by__blocker=user)
        tables = tables.exclude(Exists(seats.filter(unwanted)))
    return tables.prefetch_related("seats__user").order_by("-created_at")[:20]
