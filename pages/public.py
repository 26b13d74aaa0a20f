"""The pages that search engines may list, and their addresses in each language.

A page that is not here is marked `noindex`, and has no English address.
"""

from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import registry
from ladder import ladders
from pages import landings

ENGLISH = "/en"


@dataclass(frozen=True)
class Page:
    path: str
    description: object
    game: str = ""
    """Whose picture a link to it shows."""
    has_own_preview: bool = False


def address(path: str, language: str | None) -> str:
    return ENGLISH + path if language == "en" else path


def is_at_english_address(request: HttpRequest) -> bool:
    return request.path == ENGLISH + request.path_info


def page_of(request: HttpRequest) -> Page | None:
    return None if "is_withheld" in vars(request) else by_path().get(request.path_info)


def withhold(request: HttpRequest) -> None:
    """Keep this answer from search engines, though its page is public."""
    vars(request)["is_withheld"] = True


@cache
def by_path() -> dict[str, Page]:
    return {page.path: page for page in (*_of_the_site(), *_of_games())}


def _of_the_site() -> list[Page]:
    return [
        Page(
            reverse("home"),
            _("A new card game for 2–6 players, and eight classics. Free, with no sign-up."),
        ),
        Page(
            reverse("lesson"),
            _("Learn Kon by playing it: a three-minute lesson at a real table."),
            has_own_preview=True,
        ),
        Page(
            reverse("rules-sheet"),
            _("The rules of Kon on one sheet to print, for playing with a real deck of 36 cards."),
            "kon",
        ),
        Page(
            reverse("tournaments"),
            _("Hold a free online tournament for a family, an office or a club, or join one."),
        ),
        Page(
            reverse("fair-play"),
            _("The site's rules, and how to check that a deal or a roll was fair."),
        ),
        Page(
            reverse("bots"),
            _("Write a bot for Kon, Durak, chess or nardy: an open API, and an example in Python."),
        ),
        Page(
            reverse("privacy"),
            _("What the site stores about you, who sees it, for how long, and how to delete it."),
        ),
        Page(reverse("terms"), _("The terms on which you may use the site.")),
        Page(reverse("contact"), _("How to reach the owner of the site.")),
    ]


def _of_games() -> list[Page]:
    pages = [
        Page(reverse("game", args=[name]), landing.description, landings.game_of(name))
        for name, landing in landings.LANDINGS.items()
    ]
    rules = _("{game}: the rules in plain words, and how to play on the site.")
    daily = _("{game}: the same for everybody, with one attempt and a table of the day's best.")
    ladder = _("{game}: the best players of the month and of all time, and their ratings.")
    for game in registry.every():
        said = format_lazy(rules, game=_(game.title))
        pages.append(Page(reverse("rules", args=[game.name]), said, game.name))
        if game.daily:
            said = format_lazy(daily, game=_(game.daily.title))
            pages.append(Page(reverse("daily", args=[game.name]), said, game.name))
    for key, each in ladders.ladders().items():
        said = format_lazy(ladder, game=lazy(getattr, str)(each, "title"))
        pages.append(Page(reverse("ladder", args=[key]), said, each.game.name))
    return pages
