"""What every list in the admin shares: no editing, quick paging, and export."""

import csv
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import label_for_field, lookup_field
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import format_html_join
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.lookalikes import fold
from accounts.models import User
from games.engine import registry
from moderation.models import Measure

COUNTED_UP_TO = 5000


class QuickPaginator(Paginator):
    """Counting a million rows is slow, and nobody pages that far: they search."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:COUNTED_UP_TO].count())


class Listed(admin.ModelAdmin):
    paginator = QuickPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering = ["-pk"]
    sortable_by = ()
    actions = ["export"]
    search_players: tuple[str, ...] = ()
    """Relations to players, found by name whatever its case and look-alike letters."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django's own headings decline the model's name, which Russian cannot do by itself.
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name)} | (extra_context or {})
        return super().change_view(request, object_id, form_url, context)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields or self.list_display

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Django allows a filter on any own field, which could spell out a seed or an e-mail.
        filters: Iterable[Any] = self.list_filter
        offered = [
            f if isinstance(f, str) else f[0] if isinstance(f, tuple) else f.parameter_name
            for f in filters
        ]
        field, _separator, rest = lookup.partition("__")
        return field in offered and "__" not in rest

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.replace("\0", "").strip()
        if not term:
            return queryset, False
        # A pasted link to a table stands for its code.
        term = term.split("/t/")[-1].split("/")[0] if "/t/" in term else term
        players = User.objects.filter(
            Q(name_key__contains=fold(term) or "?") | Q(nickname__icontains=term)
        )
        wanted = Q(*(Q(**{field: term}) for field in self.search_fields), _connector=Q.OR)
        if self.search_players and (found := list(players.values_list("pk", flat=True)[:200])):
            for relation in self.search_players:
                wanted |= Q(
                    pk__in=self.model._default_manager.filter(**{f"{relation}__in": found}).values(
                        "pk"
                    )
                )
        return queryset.filter(wanted), False

    @admin.action(description=_("Download as a spreadsheet (CSV)"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        columns: list[Any] = [name for name in self.get_list_display(request) if name != "measures"]
        response = HttpResponse("\ufeff", "text/csv; charset=utf-8")
        response["Content-Disposition"] = f'attachment; filename="{self.opts.model_name}.csv"'
        sheet = csv.writer(response, quoting=csv.QUOTE_ALL)
        sheet.writerow(label_for_field(name, self.model, self) for name in columns)
        for row in queryset[:COUNTED_UP_TO]:
            sheet.writerow(_as_text(lookup_field(name, row, self)[2]) for name in columns)
        return response


def _as_text(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads."""
    text = "" if value is None else str(value)
    return (
        f"'{text}"
        if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
        else text
    )


def measure_links(measures: Iterable[Measure], **objects: int | None) -> str:
    """Links to the sanction form, filled in."""
    form = reverse("admin:moderation_sanction_add")
    given = {name: str(pk) for name, pk in objects.items() if pk}
    links = ((f"{form}?{urlencode({'measure': m.value, **given})}", m.label) for m in measures)
    return format_html_join(" ", '<a class="measure" href="{}">{}</a>', links)


ON_PLAYERS = (
    Measure.WARN,
    Measure.MUTE,
    Measure.RENAME,
    Measure.BAR,
    Measure.BAN,
    Measure.ANNUL_ALL,
)


def choice_filter(field: str, label: Any, choices: Any) -> type[admin.SimpleListFilter]:
    """A filter with known choices. Django's own would scan the whole table for them."""

    class Filter(admin.SimpleListFilter):
        title = label
        parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return list(choices())

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{field: self.value()}) if self.value() else queryset

    return Filter


def games() -> list[tuple[str, str]]:
    return [(game.name, gettext(game.title)) for game in registry.every()]
