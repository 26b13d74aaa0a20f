"""Template tags that every page may use."""

import posixpath
import re
from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.forms import BoundField
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from core.hooks import SLOTS, Hook

register = template.Library()

rewrite_link: Hook[[HttpRequest, str], str | None] = Hook()
"""Another address for a page that this request's answer links to."""


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> str:
    """What the apps above have put in this place. They see all of the page's context."""
    assert context.template
    find = context.template.engine.get_template
    parts = [find(path) for _order, path in sorted(SLOTS.get(name, ()))]
    return mark_safe("".join(part.render(context) for part in parts))


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, name: str, *arguments: object) -> str:
    """Like `url`, but from an English address it leads to an English one, if there is one."""
    path, request = reverse(name, args=arguments), context.get("request")
    return next(filter(None, rewrite_link.run(request, path) if request else ()), path)


@register.simple_tag
@cache
def icon(name: str) -> str:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def radios(field: BoundField) -> str:
    """Django draws each button through two templates, which was a third of a game's page."""
    buttons = (radio.data for radio in field.subwidgets)
    return mark_safe(
        "".join(
            _radio(field.html_name, str(data["value"]), str(data["label"]), **data["attrs"])
            for data in buttons
        )
    )


@lru_cache(2048, typed=True)
def _radio(name: str, value: str, label: str, /, **attributes: str) -> str:
    button = '<label><input type="radio" name="{}" value="{}"{}><span>{}</span></label>'
    return format_html(button, name, value, flatatt(attributes), label)


@register.simple_tag
@cache
def preload_modules(entry: str) -> str:
    """Fetch a module's imports at once, and not a round trip for each level of them."""
    urls = [(static(name),) for name in sorted(_imports(entry))]
    return format_html_join("", '<link rel="modulepreload" href="{}">', urls)


def _imports(entry: str) -> set[str]:
    found, waiting = set(), [entry]
    while waiting:
        name = waiting.pop()
        path = settings.STATICFILES_DIRS[0] / name
        if name not in found and path.exists():
            found.add(name)
            for relative in re.findall(r'from "(\.[^"]+)"', path.read_text("utf-8")):
                waiting.append(posixpath.normpath(posixpath.join(name, "..", relative)))
    return found


@register.filter
def signed(number: float) -> str:
    return f"{round(number):+d}".replace("-", "−") if round(number) else "0"


@register.filter
def duration(seconds: int) -> str:
    minutes, seconds = divmod(abs(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes > 59
        else f"{minutes}:{seconds:02}"
    )
