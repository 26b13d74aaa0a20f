"""Stored keys and JSON as a moderator reads them."""

from functools import cache
from typing import Any

from django.contrib.admin.utils import quote
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.types import Json
from games.actions.chat import PHRASES
from games.models import ChatLine, Seat, Table
from ladder.ladders import ladders
from moderation.rights import MODERATORS

NOTHING = "—"
ACTS = {
    "timeout": _("Missed a turn"),
    "standin": _("A bot stands in"),
    "return": _("Came back"),
    "resign": _("Resigned"),
    "concede": _("Conceded one game of the match"),
    "leave": _("Missed too many turns"),
    "abandon": _("Left, and the rival claimed the win"),
    "depart": _("Left after being knocked out"),
    "flag": _("Ran out of time"),
    "flag_draw": _("Ran out of time, with a draw"),
    "undo": _("Took a move back"),
    "draw": _("A draw was agreed"),
    "no_show": _("Did not make a first move"),
    "deadline": _("The time of the tournament's round ran out"),
    "close": _("No people were left in the game"),
    "abort": _("The game was aborted"),
    "resume": _("The game was resumed"),
    "result": _("The game ended"),
}
ROWS = {"mfa.Authenticator": _("keys for two-factor sign-in")}
"""Names that the library leaves untranslated."""
VERBS = {
    "view": _("viewing"),
    "add": _("adding"),
    "change": _("changing"),
    "delete": _("deleting"),
    "reverse": _("reversing"),
}


def link(row: Any) -> str:
    """A link to the row's own page in the admin."""
    if row is None:
        return NOTHING
    return format_html('<a href="{}">{}</a>', page_of(row), str(row))


def page_of(row: Any) -> str:
    listing = address(f"{row._meta.app_label}_{row._meta.model_name}_changelist")
    return f"{listing}{quote(row.pk)}/change/"


@cache
def address(name: str) -> str:
    """Finding one takes a tenth of a millisecond, and a list has hundreds of links."""
    return reverse(f"admin:{name}")


def sitter(seat: Seat) -> str:
    if seat.bot:
        return f"{seat.name} ({gettext('bot')})"
    return link(seat.user) if seat.user else seat.name


def said(line: ChatLine) -> str:
    return str(PHRASES.get(line.phrase, line.phrase)) or line.text


def ladder(key: str) -> str:
    return ladders()[key].title if key in ladders() else key


def group(name: str) -> str:
    return gettext("Moderators") if name == MODERATORS else name


def right(codename: str, model: Any) -> str:
    verb = codename.partition("_")[0]
    if model is None or verb not in VERBS:
        return codename
    return f"{ROWS.get(model._meta.label, model._meta.verbose_name_plural)}: {VERBS[verb]}"


def terms(table: Table) -> str:
    """The options and the clock, a line for each."""
    lines: list[tuple[str, object]] = []
    for option in table.engine.options:
        value = table.options.get(option.name, option.default)
        if value in option.choices:
            value = gettext(option.choices[value])
        elif isinstance(value, bool):
            value = gettext("yes") if value else gettext("no")
        if value != "":
            lines.append((gettext(option.label), value))
    if table.bank_seconds:
        bank = f"{table.bank_seconds / 60:g}+{table.increment_seconds}"
        lines.append((gettext("Minutes each + seconds a move"), bank))
    elif table.turn_seconds:
        lines.append((gettext("Seconds for a turn"), table.turn_seconds))
    return format_html_join("", "<div>{}: {}</div>", lines) or NOTHING


def entry(logged: Json, table: Table) -> str:
    """One entry of a game's log. Moves and cards stay in the game's own notation."""
    seat = logged.get("seat", logged.get("blame"))
    who = "".join(f"{other.name}: " for other in table.seats.all() if other.index == seat)
    if "move" in logged:
        return format_html("{}<code>{}</code>", who, logged["move"])
    if "chance" in logged:
        return format_html("{}: <code>{}</code>", gettext("Deal or roll"), logged["chance"])
    away = f" ({gettext('away from the table')})" if logged.get("absent") else ""
    return f"{who}{ACTS.get(logged['table'], logged['table'])}{away}"


def ending(table: Table) -> str:
    last = None if table.is_open else table.moves.order_by("index").last()
    if last is None:
        return ""
    kind = last.entry.get("ending")
    return str(ACTS.get(kind, kind)) if kind else gettext("Played to the end")
