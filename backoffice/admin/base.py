"""What every list in the admin shares: no editing, quick paging, and export."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import display_for_field, label_for_field, lookup_field
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property
from django.utils.html import format_html_join, strip_tags
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import spreadsheets
from backoffice.admin import search, words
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
    list_per_page = 25
    ordering = ["-pk"]
    sortable_by = ()
    actions = ["export"]
    change_list_template = "admin/moderation/list.html"
    change_form_template = "admin/moderation/case.html"
    search_players: tuple[str, ...] = ()
    """Relations to players, found by any of their names. The first is whom a row is about."""

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        # The only action takes all that was found, so rows need no check boxes.
        listing.list_display = self.get_list_display(request)
        self.complete(listing.result_list)
        return listing

    def complete(self, rows: Iterable[Any]) -> None:
        """Read, for all these rows at once, what their columns would read one by one."""

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **named: Any
    ) -> HttpResponse:
        if row := context["original"]:
            context |= {"subtitle": None} | self.evidence(request, row)
        return super().render_change_form(request, context, *arguments, **named)

    def evidence(self, request: HttpRequest, case: Any) -> dict[str, Any]:
        """What a row's page shows below its fields: sections of `case.html`."""
        return {}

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
        term = search.cleaned(search_term)
        if not term:
            return queryset, False
        wanted, parts = self.matching(term), term.replace(",", " ").split()
        if 1 < len(parts) <= search.MOST_WORDS and not search.players_named(term):
            wanted |= Q(*map(self.matching, parts))
            # No row of one player's is about two, so such a list shows the rows of each.
            is_one_players = len(self.search_players) == 1 and "__" not in self.search_players[0]
            if is_one_players and all(named := list(map(search.players_named, parts))):
                everybody = [player for found in named for player in found]
                wanted |= search.involving(self.model, self.search_players, everybody)
        return queryset.filter(wanted), False

    def matching(self, term: str) -> Q:
        wanted = Q(pk__in=[]) | Q(
            *(Q(**{field: term}) for field in self.search_fields), _connector=Q.OR
        )
        if self.search_players and (found := search.players_named(term)):
            wanted |= search.involving(self.model, self.search_players, found)
        return wanted

    @admin.action(description=_("Download as a spreadsheet"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        columns: list[Any] = [name for name in self.get_list_display(request) if name != "measures"]
        heads = [label_for_field(name, self.model, self) for name in columns]
        self.complete(found := list(queryset[:COUNTED_UP_TO]))
        rows = ([self._cell(row, name) for name in columns] for row in found)
        return spreadsheets.as_xlsx(str(self.opts.model_name), [heads, *rows])

    def _cell(self, row: Any, name: str) -> object:
        field, _method, value = lookup_field(name, row, self)
        if isinstance(value, bool):
            return gettext("yes") if value else gettext("no")
        if isinstance(value, SafeString):
            return html.unescape(strip_tags(value))
        return display_for_field(value, field, "") if field else value


def column(label: Any, read: Callable[[Any], object], **options: Any) -> Any:
    """A column of a list, or a line of a row's page, that shows what `read` makes of the row."""
    return admin.display(description=label, **options)(lambda self, row: read(row))


def linked(field: str, label: Any) -> Any:
    """A column that leads to the page of the row in that field."""
    return column(label, lambda row: words.link(getattr(row, field)))


def measure_url(measure: Measure, **objects: int | None) -> str:
    """The sanction form, filled in."""
    given = {name: str(pk) for name, pk in objects.items() if pk}
    query = urlencode({"measure": measure.value, **given})
    return f"{words.address('moderation_sanction_add')}?{query}"


def measure_links(measures: Iterable[Measure], **objects: int | None) -> str:
    links = ((measure_url(measure, **objects), str(measure.label)) for measure in measures)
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


class UnlistedEmptyFilter(admin.EmptyFieldListFilter):
    """Keeps saved links with `FIELD__isempty` working, and shows only on their pages."""

    def has_output(self) -> bool:
        return bool(self.used_parameters)
