"""Parts of the admin's pages."""

import re
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice import announcements, charts
from games.models import ABSENT_AFTER, OPEN, Seat, Status, Table
from lobby.search import searches
from moderation import rights
from moderation.models import Appeal, Report, Verdict

register = template.Library()
SECTIONS = (
    "report", "appeal", "sanction", "user", "table", "chatline", "move", "rating", "encounter",
    "tournament", "series", "club", "action",
)  # fmt: skip
WAITING_SHOWN = 10
BLANK = re.compile(r"(?:\s|—|&nbsp;|<(?!img|input)[^>]*+>)*+")
# Its library ships no Russian for it.
TITLES = {"authenticator": _("Second factors")}


@register.inclusion_tag("admin/owner/figures.html")
def site_figures(period: str) -> dict[str, Any]:
    return charts.overview(period)


@register.inclusion_tag("admin/owner/announcements.html")
def site_announcements(perms: Any) -> dict[str, Any]:
    shown = announcements.on_show()
    return {"perms": perms, "restart": announcements.restart_due(), "announcements": shown}


@register.simple_tag
def admin_sections(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The lists that the visitor may open, in the order of a moderator's work."""
    order = {name: place for place, name in enumerate(SECTIONS)}
    lists = [
        model | {"title": _title(model["model"]._meta)}
        for app in apps or ()
        for model in app["models"]
        if model["admin_url"]
    ]
    return sorted(lists, key=lambda model: order.get(model["object_name"].lower(), len(order)))


@register.simple_tag(takes_context=True)
def admin_heading(context: template.Context) -> object:
    if listing := context.get("cl"):
        return _title(listing.opts)
    if "adminform" in context and "heading" not in context:
        return TITLES.get(context["opts"].model_name) or capfirst(context["opts"].verbose_name)
    return context.get("heading") or context.get("title", "")


def _title(model: Any) -> object:
    return TITLES.get(model.model_name) or capfirst(model.verbose_name_plural)


@register.simple_tag
def labelled_cells(headers: list[dict[str, Any]], cells: list[str]) -> str:
    """A row whose cells know their headings, so that a phone can show it as a card."""
    row = []
    for header, cell in zip(headers, cells, strict=True):
        if "label" not in header:
            header["label"] = escape(capfirst(str(header["text"])))
        label = "" if "<input" in cell else header["label"]
        marks = f' data-label="{label}"{" data-blank" * bool(BLANK.fullmatch(cell))}'
        # Each cell is Django's own markup, and starts with "<td" or "<th".
        row.append(cell[:3] + marks + cell[3:])
    return mark_safe("".join(row))


@register.simple_tag
def waiting_reports(moderator: User) -> list[Report]:
    waiting = rights.readable_reports(moderator).filter(verdict=Verdict.OPEN)
    return list(waiting.select_related("target").order_by("pk")[:WAITING_SHOWN])


@register.simple_tag
def site_now(moderator: User) -> dict[str, int]:
    since = timezone.now() - ABSENT_AFTER
    seated = Seat.objects.filter(table__status__in=OPEN, seen_at__gte=since, user__isnull=False)
    return {
        "reports": rights.readable_reports(moderator).filter(verdict=Verdict.OPEN).count(),
        "appeals": Appeal.objects.filter(verdict=Verdict.OPEN).count(),
        "tables": Table.objects.filter(
            status=Status.PLAYING, pk__in=seated.values("table")
        ).count(),
        "online": seated.order_by()
        .values("user")
        .union(searches.waiting().order_by().values("user"))
        .count(),
    }
