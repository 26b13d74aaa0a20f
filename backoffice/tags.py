"""The owner's parts of the admin's front page."""

from typing import Any

from django import template

from backoffice import announcements, charts

register = template.Library()


@register.inclusion_tag("admin/owner/figures.html")
def site_figures(period: str) -> dict[str, Any]:
    return charts.overview(period)


@register.inclusion_tag("admin/owner/announcements.html")
def site_announcements(perms: Any) -> dict[str, Any]:
    shown = announcements.on_show()
    return {"perms": perms, "restart": announcements.restart_due(), "announcements": shown}
