"""Players, tables, moves, chat and ratings, as a moderator may see them."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import OPEN, ChatLine, Move, Seat, Status, Table, site_date
from ladder import boards
from ladder.models import Rating
from moderation.admin.base import ON_PLAYERS, Listed, choice_filter, games, measure_links
from moderation.models import Measure

SHOWN = 15


def player_record(user: User) -> str:
    context = {
        "player": user,
        "ratings": user.ratings.filter(period=""),
        "sanctions": user.sanctions.order_by("-pk")[:SHOWN],
        "reports": user.reports.select_related("reporter").order_by("-pk")[:SHOWN],
    }
    return render_to_string("admin/moderation/player_record.html", context)


def readable_chat(moderator: Any) -> QuerySet[ChatLine]:
    """A moderator who sits at a live table does not read its spectators."""
    playing = Seat.objects.filter(user=moderator, table__status__in=OPEN).values("table")
    return ChatLine.objects.exclude(by_spectator=True, table__in=playing)


def game_link(table: Table) -> str:
    if table.is_open:
        return format_html('<a href="{}">{}</a>', table.get_absolute_url(), _("Watch"))
    return format_html('<a href="{}replay/">{}</a>', table.get_absolute_url(), _("Replay"))


def table_measures(table: Table) -> list[Measure]:
    return [Measure.ABORT] if table.is_open else [Measure.ANNUL] * (table.status == Status.FINISHED)


@admin.register(User)
class UserAdmin(Listed):
    list_display = [
        "shown_name",
        "is_guest",
        "date_joined",
        "banned_until",
        "muted_until",
        "barred_until",
    ]
    list_filter = [
        "is_guest",
        "is_staff",
        "is_active",
        ("banned_until", admin.EmptyFieldListFilter),
        "date_joined",
    ]
    search_fields = ["username"]
    search_players = ("pk",)
    readonly_fields = ["username", "nickname", "date_joined", "measures", "record"]
    filter_horizontal = ["groups"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        rights = ["groups", "is_staff"] if self.has_change_permission(request) else []
        return [*self.readonly_fields, *rights]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return isinstance(request.user, User) and request.user.is_superuser

    @admin.display(description=_("name"))
    def shown_name(self, user: User) -> str:
        return user.name

    @admin.display(description=_("measures"))
    def measures(self, user: User) -> str:
        return measure_links(ON_PLAYERS, target=user.pk)

    @admin.display(description=_("the player's record"))
    def record(self, user: User) -> str:
        return player_record(user)


@admin.register(Table)
class TableAdmin(Listed):
    """The seed and the position hold hidden cards, and are never shown."""

    list_display = ["code", "game", "kind", "status", "players", "created_at", "measures"]
    list_filter = ["status", "kind", choice_filter("game", _("game"), games)]
    search_fields = ["code"]
    search_players = ("seats__user",)
    fields = [
        "code",
        "game",
        "kind",
        "status",
        "options",
        "players",
        "created_at",
        "ended_at",
        "measures",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("position", "seed").prefetch_related("seats__user")

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return ", ".join(seat.name for seat in table.seats.all())

    @admin.display(description=_("measures"))
    def measures(self, table: Table) -> str:
        return format_html(
            "{} {}", game_link(table), measure_links(table_measures(table), table=table.pk)
        )


@admin.register(Move)
class MoveAdmin(Listed):
    list_display = ["table", "index", "actor", "entry", "created_at"]
    list_filter = ["actor"]
    search_fields = ["table__code"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        closed = (
            Q(table__status__in=OPEN)
            | Q(table__day__gte=site_date())
            | Q(table__sealed_until__gt=timezone.now())
        )
        return (
            Move.objects.exclude(closed)
            .defer("delta", "events", "table__position")
            .select_related("table")
        )


@admin.register(ChatLine)
class ChatAdmin(Listed):
    list_display = [
        "created_at",
        "user",
        "text",
        "phrase",
        "table",
        "by_spectator",
        "hidden",
        "measures",
    ]
    list_filter = ["hidden", "by_spectator", "created_at"]
    search_fields = ["text__icontains", "table__code"]
    search_players = ("user",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatLine]:
        return readable_chat(request.user).select_related("user", "table").defer("table__position")

    @admin.display(description=_("measures"))
    def measures(self, line: ChatLine) -> str:
        return measure_links([Measure.HIDE, Measure.MUTE], line=line.pk, target=line.user_id)


def ladders() -> list[tuple[str, str]]:
    return [(key, ladder.title) for key, ladder in boards.ladders().items()]


@admin.register(Rating)
class RatingAdmin(Listed):
    list_display = ["user", "ladder", "period", "shown", "provisional", "games", "wins"]
    list_filter = [choice_filter("ladder", _("ladder"), ladders), "provisional"]
    list_select_related = ["user"]
    search_fields = ["period"]
    search_players = ("user",)
