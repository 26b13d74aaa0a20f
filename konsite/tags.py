"""Template tags that every page may use."""

import gettext
import posixpath
import re
from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils import translation
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import mark_safe

from accounts.faces import Avatar, Robot
from accounts.looks import in_force
from accounts.models import CardBack, Deck, Felt, Hand, User
from games.engine.game import Game
from games.engine.options import Preset
from games.models import Table
from games.tables.characters import Look, looks_of
from konsite.environment import ASSETS, PACKAGE

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def face(of: User | str, lazy: bool = False) -> str:
    return format_html(
        '<span class="face{}"><img src="{}" alt=""{}></span>',
        " robot" if of in Robot.values else "",
        static(f"img/faces/{of if isinstance(of, str) else of.face}.svg"),
        mark_safe(' loading="lazy"' if lazy else ""),
    )


@register.inclusion_tag("parts/faces.html")
def avatar_choice(user: User) -> dict[str, Any]:
    return {"avatars": Avatar.choices, "chosen": user.face}


@register.simple_tag(takes_context=True)
def look_attributes(context: template.Context) -> str:
    request, user = context.get("request"), context.get("user")
    chosen = in_force(request.COOKIES if request else {}, user if isinstance(user, User) else None)
    return format_html_join(" ", 'data-{}="{}"', chosen.items())


@register.inclusion_tag("parts/looks.html")
def look_choice(game: Game | None = None) -> dict[str, Any]:
    """The looks that show in this game, or all of them."""
    return {
        "felts": Felt.choices,
        "backs": CardBack.choices if not game or game.has_secrets else [],
        "decks": Deck.choices,
        "hands": Hand.choices[::-1] if not game or game.solo else [],
    }


@register.filter
def looks(table: Table) -> list[Look]:
    return looks_of(table.seats.all())


@register.filter
def preset(table: Table) -> Preset | None:
    return table.engine.preset_of(table.options)


@register.simple_tag
def game_static(game: str, name: str) -> str:
    return static(f"games/{game}/{name}")


@register.simple_tag
def script_catalogue(game: str = "", *others: str) -> str:
    """The translations that the site's scripts, and these games' boards, need."""
    messages: dict[str, Any] = {}
    for name in (game, *others):
        messages |= _script_messages(translation.get_language(), name)
    return json_script(messages, "catalogue")


@cache
def _script_messages(language: str, game: str) -> dict[str, Any]:
    messages: dict[str, Any] = {}
    for package in (PACKAGE, PACKAGE.parent / "games/rules" / game):
        found = gettext.translation("djangojs", package / "locale", [language], fallback=True)
        for key, text in getattr(found, "_catalog", {}).items():
            if isinstance(key, tuple):
                messages.setdefault(key[0], ["", "", ""])[key[1]] = text
            elif key:
                messages[key] = text
    return messages


@register.simple_tag
def preload_modules(entry: str) -> str:
    """Fetch a module's imports at once, and not a round trip for each level of them."""
    urls = [(static(name),) for name in sorted(_imports(entry))]
    return format_html_join("", '<link rel="modulepreload" href="{}">', urls)


@cache
def _imports(entry: str) -> set[str]:
    found, waiting = set(), [entry]
    while waiting:
        name = waiting.pop()
        path = ASSETS / "static" / name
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
