"""Players, tables, moves, chat and ratings, as a moderator may see them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import formats, timezone
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.admin import staff, words
from backoffice.admin.base import (
    ON_PLAYERS,
    Listed,
    UnlistedEmptyFilter,
    choice_filter,
    column,
    linked,
    measure_links,
    measure_url,
)
from backoffice.admin.search import PlayerFilter, RivalFilter
from games.engine import registry
from games.models import OPEN, ChatLine, Move, Seat, Status, Table, site_date
from games.tables.rows import with_seats
from ladder.ladders import ladders as known_ladders
from ladder.models import Rating, Result
from moderation import rights
from moderation.models import Measure, Sanction

SHOWN = 15
SHOWN_LINES = 200


def player_record(user: User, reader: Any) -> str:
    reports = rights.readable_reports(reader)
    former = user.sanctions.exclude(former_name="").values_list("former_name", flat=True)
    context = {
        "player": user,
        "former_names": sorted(set(former) - {user.name}),
        "ratings": [(words.ladder(r.ladder), r) for r in user.ratings.filter(period="")],
        "sanctions": user.sanctions.order_by("-pk")[:SHOWN],
        "reports": reports.filter(target=user).select_related("reporter").order_by("-pk")[:SHOWN],
    }
    return render_to_string("admin/moderation/player_record.html", context)


def game_record(table: Table) -> dict[str, Any]:
    """Who sat at the table, and how it ended for each."""
    results = {result.user_id: result for result in Result.objects.filter(entry__table=table)}
    seats = sorted(table.seats.select_related("user"), key=lambda seat: seat.place or 0)
    return {
        "table": table,
        "game": game_link(table),
        "ending": words.ending(table),
        "annulled": _is_annulled(table),
        "seats": [(seat, words.sitter(seat), results.get(seat.user_id or 0)) for seat in seats],
    }


def chat_record(lines: QuerySet[ChatLine], report: int | None = None) -> list[Any]:
    latest = lines.select_related("user").order_by("-pk")[:SHOWN_LINES]
    return [
        (line, words.said(line), measure_url(Measure.HIDE, line=line.pk, report=report))
        for line in reversed(latest)
    ]


def readable_chat(moderator: Any) -> QuerySet[ChatLine]:
    """A moderator who sits at a live table does not read its spectators."""
    playing = Seat.objects.filter(user=moderator, table__status__in=OPEN).values("table")
    return ChatLine.objects.exclude(by_spectator=True, table__in=playing)


def game_link(table: Table) -> str:
    page, label = ("", _("Watch")) if table.is_open else ("replay/", _("Replay"))
    if not table.is_open and not table.started_at:
        return ""
    return format_html(
        '<a class="measure" href="{}{}">{}</a>', table.get_absolute_url(), page, label
    )


def table_measures(table: Table) -> list[Measure]:
    if table.is_open:
        return [Measure.ABORT]
    return [Measure.ANNUL] if table.status == Status.FINISHED and not _is_annulled(table) else []


def _is_annulled(table: Table) -> bool:
    return hasattr(table, "entry") and table.entry.annulled


class RestrictionFilter(admin.SimpleListFilter):
    title = _("restrictions")
    parameter_name = "under"
    TERMS = {"ban": "banned_until", "mute": "muted_until", "bar": "barred_until"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(measure, Measure(measure).label) for measure in self.TERMS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        field = self.TERMS.get(self.value() or "")
        return queryset.filter(**{f"{field}__gt": timezone.now()}) if field else queryset


@admin.register(User)
class UserAdmin(Listed):
    list_display = ["shown_name", "account", "restrictions", "date_joined"]
    list_filter = [
        "is_guest",
        "is_staff",
        "is_active",
        RestrictionFilter,
        ("banned_until", UnlistedEmptyFilter),
        "date_joined",
    ]
    search_fields = ["username"]
    search_players = ("pk",)
    readonly_fields = ["shown_name", "account", "restrictions", "date_joined", "measures"]
    filter_horizontal = ()
    form = staff.MembershipForm
    measures = column(_("measures"), lambda user: measure_links(ON_PLAYERS, target=user.pk))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.readonly_fields, *["groups"] * self.has_change_permission(request, obj)]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Only the groups are edited, and saving the row could undo a sanction just imposed."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        user, names = form.instance, form.instance.groups.values_list("name", flat=True)
        before = list(names.all())
        super().save_related(request, form, formsets, change)
        staff.log_changes(request.user, user, before, names.all())

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The action log has it."""

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        messages.success(request, _("Saved."))
        return redirect(request.path)

    def evidence(self, request: HttpRequest, case: User) -> dict[str, Any]:
        return {"record": player_record(case, request.user)}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        can_sign_in = obj is None or (obj.is_active and not obj.is_guest)
        return isinstance(request.user, User) and request.user.is_superuser and can_sign_in

    @admin.display(description=_("name"))
    def shown_name(self, user: User) -> str:
        is_hidden = user.must_rename and user.is_active
        return f"{user.name} ({user.chosen_name})" if is_hidden else user.name

    @admin.display(description=_("account"))
    def account(self, user: User) -> str:
        kinds = (
            (not user.is_active, _("Deleted player")),
            (user.is_superuser, _("Superuser")),
            (user.is_staff, _("Moderator")),
            (user.is_guest, _("Guest")),
        )
        return str(next((kind for holds, kind in kinds if holds), _("Player")))

    @admin.display(description=_("restrictions"))
    def restrictions(self, user: User) -> str:
        held = {
            Measure.BAN: user.is_banned,
            Measure.MUTE: user.is_muted,
            Measure.BAR: user.is_barred,
            Measure.RENAME: user.must_rename,
        }
        return ", ".join(str(m.label) for m, holds in held.items() if holds) or words.NOTHING


def games() -> list[tuple[str, str]]:
    return [(game.name, gettext(game.title)) for game in registry.every()]


@admin.register(Table)
class TableAdmin(Listed):
    """The seed and the position hold hidden cards, and are never shown."""

    list_display = ["title", "players", "kind", "state", "created_at", "code", "measures"]
    list_filter = [
        PlayerFilter,
        RivalFilter,
        "status",
        "kind",
        choice_filter("game", _("game"), games),
    ]
    search_fields = ["code"]
    search_players = ("seats__user",)
    fields = ["code", "terms", "created_at", "ended_at"]
    title = column(_("game"), lambda table: table.title)
    terms = column(_("options"), words.terms)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("position", "seed").select_related("entry")

    def complete(self, rows: Iterable[Table]) -> None:
        with_seats(rows)

    def evidence(self, request: HttpRequest, case: Table) -> dict[str, Any]:
        named = Q(table=case) | Q(pk__in=case.annulments.values("pk"))
        return game_record(case) | {
            "chat": chat_record(readable_chat(request.user).filter(table=case)),
            "sanctions": Sanction.objects.filter(named).select_related("target").order_by("-pk"),
            "measures": measure_links(table_measures(case), table=case.pk),
        }

    @admin.display(description=_("status"))
    def state(self, table: Table) -> str:
        return str(_("Annulled") if _is_annulled(table) else Status(table.status).label)

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return format_html_join(", ", "{}", ((words.sitter(seat),) for seat in table.seat_list))

    @admin.display(description=_("measures"))
    def measures(self, table: Table) -> str:
        return format_html(
            "{} {}", game_link(table), measure_links(table_measures(table), table=table.pk)
        )


@admin.register(Move)
class MoveAdmin(Listed):
    list_display = ["what", "at_table", "index", "actor", "created_at"]
    list_filter = ["actor"]
    search_fields = ["table__code"]
    at_table = linked("table", _("table"))
    what = column(
        _("log entry"), lambda move: conditional_escape(words.entry(move.entry, move.table))
    )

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
            .prefetch_related("table__seats__user")
        )


@admin.register(ChatLine)
class ChatAdmin(Listed):
    list_display = ["created_at", "author", "said", "at_table", "marks", "measures"]
    list_filter = [PlayerFilter, "hidden", "by_spectator", "created_at"]
    search_fields = ["text__mentions", "table__code"]
    search_players = ("user",)
    author = linked("user", _("player"))
    at_table = linked("table", _("table"))
    said = column(_("text"), words.said)

    @admin.display(description=_("marks"))
    def marks(self, line: ChatLine) -> str:
        marks = [_("hidden")] * line.hidden + [_("by a spectator")] * line.by_spectator
        return ", ".join(map(str, marks)) or words.NOTHING

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatLine]:
        return readable_chat(request.user).select_related("user", "table").defer("table__position")

    @admin.display(description=_("measures"))
    def measures(self, line: ChatLine) -> str:
        return measure_links(
            [Measure.MUTE] if line.hidden else [Measure.HIDE, Measure.MUTE],
            line=line.pk,
            target=line.user_id,
        )


def ladders() -> list[tuple[str, str]]:
    return [(key, ladder.title) for key, ladder in known_ladders().items()]


@admin.register(Rating)
class RatingAdmin(Listed):
    list_display = ["user", "title", "month", "points", "games", "wins"]
    list_filter = [PlayerFilter, choice_filter("ladder", _("game"), ladders), "provisional"]
    list_select_related = ["user"]
    search_fields = ["period"]
    search_players = ("user",)
    title = column(_("game"), lambda rating: words.ladder(rating.ladder))
    points = column(_("Rating"), str)

    def evidence(self, request: HttpRequest, case: Rating) -> dict[str, Any]:
        return {"record": player_record(case.user, request.user)}

    @admin.display(description=_("period"))
    def month(self, rating: Rating) -> str:
        if not rating.period:
            return str(_("All time"))
        return formats.date_format(datetime.strptime(rating.period, "%Y-%m"), "YEAR_MONTH_FORMAT")
