"""Finding rows: by words in any case, by any name of a player, or by one exact player."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import CharField, Lookup, Q, QuerySet, TextField
from django.db.models.functions import Length
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.lookalikes import fold
from accounts.models import User
from moderation.models import Report, Sanction

LONGEST_TERM = 200
MOST_WORDS = 6
MOST_PLAYERS = 200


@CharField.register_lookup
@TextField.register_lookup
class Mentions(Lookup):
    """`icontains` for any alphabet, with «ё» as «е».

    SQLite folds only ASCII, and so does PostgreSQL in the C locale, so the pattern spells out
    both cases of each letter.
    """

    lookup_name = "mentions"
    prepare_rhs = False

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        column, arguments = self.process_lhs(compiler, connection)
        pattern = "".join(_cases(c) or (f"[{c}]" if c in "*?[" else c) for c in self.rhs)
        return f"{column} GLOB %s", [*arguments, f"*{pattern}*"]

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        column, arguments = self.process_lhs(compiler, connection)
        return f"{column} ~ %s", [*arguments, "".join(_cases(c) or re.escape(c) for c in self.rhs)]


def _cases(letter: str) -> str:
    if letter in "еЕёЁ":
        return "[еЕёЁ]"
    forms = {form for form in (letter, letter.lower(), letter.upper()) if len(form) == 1}
    return f"[{''.join(sorted(forms))}]" if len(forms) > 1 else ""


def cleaned(typed: str) -> str:
    term = typed.replace("\0", "").strip()[:LONGEST_TERM]
    # A pasted link to a table stands for its code.
    return term.split("/t/")[-1].split("/")[0] if "/t/" in term else term


def players_named(term: str) -> list[int]:
    """Those whose name has the term in it, or had when they were reported or renamed."""
    key = fold(term) or "?"
    # The user name of a guest or a deleted account is a random placeholder.
    now = Q(name_key__contains=key, is_guest=False, is_active=True) | Q(name_key=key)
    renamed = Sanction.objects.filter(former_name__mentions=term).values("target")
    reported = Report.objects.filter(target_name__mentions=term).values("target")
    found = User.objects.filter(
        now | Q(nickname__mentions=term) | Q(pk__in=renamed) | Q(pk__in=reported)
    )
    return list(found.order_by(Length("name_key")).values_list("pk", flat=True)[:MOST_PLAYERS])


def involving(model: Any, relations: tuple[str, ...], players: list[int]) -> Q:
    rows = model._default_manager
    each = (Q(pk__in=rows.filter(**{f"{to}__in": players}).values("pk")) for to in relations)
    return Q(*each, _connector=Q.OR)


def player_by_id(given: str | None) -> User | None:
    is_id = given is not None and re.fullmatch(r"[0-9]{1,18}", given)
    return User.objects.filter(pk=given).first() if given and is_id else None


class PlayerFilter(admin.SimpleListFilter):
    """One player's rows. It shows only when a link has named the player."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.relations, self.player = model_admin.search_players[:1], player_by_id(self.value())
        chosen = self.value()
        return [(chosen, self.player.name if self.player else "?")] if chosen else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.player is None:
            return queryset.none()
        return queryset.filter(involving(queryset.model, self.relations, [self.player.pk]))


class RivalFilter(PlayerFilter):
    title = _("Rival")
    parameter_name = "rival"
