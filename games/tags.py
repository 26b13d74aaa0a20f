"""What pages show of games and tables."""

import gettext
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import translation
from django.utils.html import format_html_join, json_script

from accounts.tags import face
from core.hooks import Hook
from games.engine.options import Preset
from games.models import Table
from games.tables.characters import Look, looks_of

register = template.Library()


class Event(NamedTuple):
    """What a table is a part of, such as a tournament."""

    url: str
    link_text: str
    stage: str


find_event: Hook[[Table, object], Event | None] = Hook()


@register.simple_tag
def event_of(table: Table, visitor: object) -> Event | None:
    return next(filter(None, find_event.run(table, visitor)), None)


@register.filter
def looks(table: Table) -> list[Look]:
    return looks_of(table.seat_list)


@register.filter
def sitters(looks: Iterable[Look]) -> str:
    """Faces with names."""
    parts = ((face(look.face), str(look)) for look in looks)
    return format_html_join("", '<span class="named sitter">{}{}</span> ', parts)


@register.filter
def winners(table: Table) -> list[Look]:
    seats = table.seat_list
    return [look for seat, look in zip(seats, looks_of(seats), strict=True) if seat.place == 1]


@register.filter
def preset(table: Table) -> Preset | None:
    return table.engine.preset_of(table.options)


@register.simple_tag
@cache
def game_static(game: str, name: str) -> str:
    return static(f"games/{game}/{name}")


@register.simple_tag
def script_catalogue(game: str = "", *others: str, page: str = "") -> str:
    """The translations that the site's scripts, these games' boards and the named page need."""
    return _catalogue(translation.get_language(), page, game, *others)


@cache
def _catalogue(language: str, page: str, *games: str) -> str:
    messages: dict[str, Any] = {}
    own = [Path(__file__).parent / "rules" / game / "locale" for game in games]
    domains = ["djangojs", page] if page else ["djangojs"]
    for folder, domain in product([settings.LOCALE_PATHS[0], *own], domains):
        found = gettext.translation(domain, folder, [language], fallback=True)
        for key, text in getattr(found, "_catalog", {}).items():
            if isinstance(key, tuple):
                messages.setdefault(key[0], ["", "", ""])[key[1]] = text
            elif key:
                messages[key] = text
    return json_script(messages, "catalogue")
