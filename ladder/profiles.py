"""Reading a player's standing: ratings, totals, rivals and history."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext as _

from accounts.lookalikes import fold
from accounts.models import User, users_by_id
from core.prepared import Prepared
from core.problems import Problem
from core.types import Json
from games.charts import Chart
from games.engine import registry
from games.tables import privacy
from games.tables.rows import with_seats
from ladder import ladders
from ladder.ladders import options_of
from ladder.models import ALL_TIME, Result, Tally

RECENT_GAMES = 200
SHOWN_RIVALS = 8


@Prepared
def _named(key: Any) -> QuerySet[User]:
    return User.objects.registered().filter(name_key=key, must_rename=False)


def find(name: str) -> User:
    user = _named.first(fold(name))
    if user is None:
        raise Problem("not_found", _("There is no such player."))
    return user


@Prepared
def _ratings(user: Any, computer: bool) -> QuerySet[Any]:
    return ladders.ratings(computer).filter(user=user, period=ALL_TIME).order_by("-games", "ladder")


def ratings(user: User, computer: bool = False) -> list[Json]:
    known, rows = ladders.ladders(), _ratings(user.pk, computer=computer)
    return [{"ladder": known[row.ladder], "row": row} for row in rows if row.ladder in known]


@Prepared
def _rating_steps(user: Any, ladder: Any, prefix: str) -> QuerySet[Result, Any]:
    rated = {f"{prefix}ladder": ladder, f"{prefix}rating__isnull": False}
    latest = Result.objects.filter(user=user, **rated).order_by("-entry")
    return latest.values_list(f"{prefix}rating", f"{prefix}change")[:RECENT_GAMES]


def chart(user: User, ladder: str, computer: bool = False) -> Chart | None:
    steps = _rating_steps(user.pk, ladder, prefix="computer_" if computer else "")[::-1]
    if not steps:
        return None
    values = [(steps[0][0] or 0) - (steps[0][1] or 0), *(rating or 0 for rating, _change in steps)]
    return Chart(list(enumerate(values)), min(values) // 50 * 50, max(values) // 50 * 50 + 50)


@Prepared
def _tallies(user: Any) -> QuerySet[Tally]:
    return Tally.objects.filter(user=user)


def totals(user: User, game: str = "") -> list[Json]:
    rows = [row for row in _tallies(user.pk) if game in ("", row.game)]
    return [_described(row) for row in sorted(rows, key=_order)]


def _order(tally: Tally) -> tuple[int, str]:
    options = options_of(registry.find(tally.game), tally.variant)
    return registry.CATALOGUE.index(tally.game), str(options)


def _described(tally: Tally) -> Json:
    game = registry.find(tally.game)
    chosen = options_of(game, tally.variant) if game.solo else {}
    terms = [
        gettext(option.choices.get(chosen[option.name], option.label))
        for option in game.options
        if chosen.get(option.name)
    ]
    figures = [
        (gettext(label), tally.figures.get(name, 0)) for name, label in game.figure_labels.items()
    ]
    return {"tally": tally, "game": game, "terms": terms, "figures": [] if game.solo else figures}


@Prepared
def _meetings(user: Any) -> QuerySet[Result, Any]:
    own = Result.objects.filter(user=user, entry__annulled=False, place__isnull=False)
    recent = own.order_by("-entry").values("entry")[:RECENT_GAMES]
    met = Result.objects.filter(entry__in=recent)
    return met.values_list("entry", "user", "place", "team", "entry__table__club")


def head_to_head(user: User, viewer: User | None = None) -> list[Json]:
    """Against the rivals met most in the player's recent games: who finished higher."""
    seen = privacy.visible_clubs(viewer)
    results = [row[:4] for row in _meetings(user.pk) if not row[4] or row[4] in seen]
    own = {entry: (place, team) for entry, player, place, team in results if player == user.pk}
    scores: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for entry, rival, place, team in results:
        own_place, own_team = own[entry]
        if rival == user.pk or (team is not None and team == own_team):
            continue
        gap = (place or 0) - (own_place or 0)
        scores[rival]["ahead" if gap > 0 else "behind" if gap else "level"] += 1
    usual = sorted(scores, key=lambda rival: (-scores[rival].total(), rival))[:SHOWN_RIVALS]
    users = users_by_id(usual)
    return [
        {"user": users[rival], "ahead": 0, "behind": 0, "level": 0, **scores[rival]}
        for rival in usual
    ]


@Prepared
def _history(clubs: Any, *values: Any, fields: tuple[str, ...], most: int) -> QuerySet[Result]:
    rows = Result.objects.filter(
        privacy.among(clubs, "entry__table__club"), **dict(zip(fields, values, strict=True))
    )
    return (
        rows.select_related("entry__table")
        .defer("entry__table__position")
        .order_by("-entry")[:most]
    )


def history(user: User, viewer: User | None, most: int, **filters: Any) -> list[Result]:
    filters["user"] = user.pk
    # A shared phone's game names the player's family, and its outcome is not the player's alone.
    if viewer != user or "outcome" in filters:
        filters["entry__table__one_device"] = False
    clubs = privacy.visible_clubs(viewer)
    rows = _history(clubs, *filters.values(), fields=tuple(filters), most=most)
    with_seats(row.entry.table for row in rows)
    return rows


def shown_change(result: Result) -> int | None:
    """What the game did to a rating that had settled before it."""
    seats = result.entry.table.seat_list
    if any(seat.provisional for seat in seats if seat.user_id == result.user_id):
        return None
    return result.computer_change if result.change is None else result.change
