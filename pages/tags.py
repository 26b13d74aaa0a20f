"""Template tags for a page's head, and for links that keep to its language."""

from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language, ngettext, npgettext

from accounts.callers import origin_of
from accounts.models import User
from pages import landings, previews, public, sections

register = template.Library()
register.simple_tag(previews.of_table, name="table_preview")


@register.inclusion_tag("pages/head.html", takes_context=True)
def search_head(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if not request or not (page := public.page_of(request)):
        return {}
    origin = origin_of(request)
    addresses = {code: origin + public.address(page.path, code) for code, _ in settings.LANGUAGES}
    return {
        "page": page,
        "title": context["landing"].title if "landing" in context else "",
        "canonical": origin + public.address(page.path, get_language()),
        "alternates": addresses | {"x-default": origin + page.path},
        "picture": origin + landings.picture(page.game),
    }


@register.simple_tag(takes_context=True)
def site_sections(context: template.Context, user: User | None) -> list[sections.Section]:
    return sections.for_page(context.get("request"), user)


@register.simple_tag
def in_other_language(request: HttpRequest) -> str:
    """Where the language switch leads."""
    if request.path_info not in public.by_path():
        return request.get_full_path()
    return public.address(request.get_full_path_info(), "ru" if get_language() == "en" else "en")


@register.filter
def period(length: timedelta) -> str:
    """In the largest unit that states it exactly."""
    minutes = round(length.total_seconds() / 60)
    if minutes % 60:
        return npgettext("after", "%(n)s minute", "%(n)s minutes", minutes) % {"n": minutes}
    if (hours := minutes // 60) % 24:
        return ngettext("%(n)s hour", "%(n)s hours", hours) % {"n": hours}
    return ngettext("%(n)s day", "%(n)s days", length.days) % {"n": length.days}
