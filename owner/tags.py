"""The owner's parts of the admin's front page."""

from typing import Any

from django import template

from owner import charts, notices

register = template.Library()


@register.inclusion_tag("admin/owner/figures.html")
def site_figures(period: str) -> dict[str, Any]:
    return charts.overview(period)


@register.inclusion_tag("admin/owner/notices.html")
def site_notices(perms: Any) -> dict[str, Any]:
    return {"perms": perms, "restart": notices.restart_due(), "announcements": notices.on_show()}
