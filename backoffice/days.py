"""Each day's totals. A day that is over is counted once and stored, and the rest on every look."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import groupby
from operator import itemgetter

from django.core.cache import cache
from django.db import models, transaction
from django.db.models import Max, Min
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Kind, Seat, Status, Table, site_date
from lobby.models import EndedSearch
from lobby.search import durations
from owner.models import Day

ONE_DAY = timedelta(days=1)
SETTLING = timedelta(minutes=10)
"""By then whatever began before midnight has been committed."""
BUSY_DAY, REUSED_SECONDS = 200, 300
"""A count of so many games takes a while, and serves the next looks too."""


class GameType(models.TextChoices):
    """The kinds of game that the charts tell apart."""

    RANKED = "ranked", pgettext_lazy("games", "Ranked")
    TOURNAMENT = "tournament", _("In tournaments")
    FRIENDLY = "friendly", pgettext_lazy("games", "Friendly")
    COMPUTER = "computer", _("With the computer")
    ALONE = "alone", _("Solitaires and Sudoku")


def since(first: date) -> list[Day]:
    """The days from `first` on, in order. Those before the site's first game or search are not."""
    last = Day.objects.order_by("date").last()
    stored = Day.objects.filter(date__range=(first, last.date)).order_by("date") if last else []
    return [*stored, *(day for day in _open_days(last) if day.date >= first)]


def _open_days(last: Day | None) -> list[Day]:
    key = f"owner:days:{last}:{site_date()}"
    if (counted := cache.get(key)) is None:
        counted = _count_after(last)
        if sum(sum(day.games.values()) for day in counted) >= BUSY_DAY:
            cache.set(key, counted, REUSED_SECONDS)
    return list(counted)


def sum_up() -> None:
    """Store the days that are over. The first time, that is the site's whole past."""
    last, open_from = Day.objects.order_by("date").last(), _day_of(timezone.now() - SETTLING)
    if last and last.date + ONE_DAY >= open_from:
        return
    if over := [day for day in _count_after(last) if day.date < open_from]:
        with transaction.atomic():
            Day.objects.bulk_create(over, ignore_conflicts=True)
            EndedSearch.objects.filter(
                ended_at__lt=start_of(open_from) - durations.KEPT + ONE_DAY
            ).delete()


def count_again() -> None:
    """For games that were written into the past. Searches older than `durations.KEPT` are lost."""
    with transaction.atomic():
        Day.objects.all().delete()
        sum_up()


def _day_of(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())


def _count_after(last: Day | None) -> list[Day]:
    start = start_of(last.date + ONE_DAY if last else date(2000, 1, 1))
    from_table = last.later_tables_from if last else 0
    # Read before the games, so that a table which begins meanwhile is in one list or both.
    waiting = Table.objects.filter(status=Status.WAITING).aggregate(first=Min("pk"))["first"]
    begun = Table.objects.filter(pk__gte=from_table, started_at__gte=start)
    days: defaultdict[date, Day] = defaultdict(Day)
    players: defaultdict[date, set[int]] = defaultdict(set)
    tables: defaultdict[date, list[int]] = defaultdict(list)
    for table, on, game, game_type, people in _games(begun):
        _add(days[on].games, game)
        _add(days[on].kinds, game_type.value)
        players[on].update(people)
        tables[on].append(table)
    _count_players(days, players, _played_before(start, begun) if last else {})
    ended = EndedSearch.objects.filter(ended_at__gte=start).values_list(
        "ended_at", "end", "seconds"
    )
    for ended_at, end, seconds in ended.iterator():
        _add(days[_day_of(ended_at)].waits.setdefault(end, {}), _rounded(seconds))

    today = site_date()
    first = start.date() if last else min(days, default=today)
    dates = [first + ONE_DAY * number for number in range((today - first).days + 1)]
    highest = from_table
    for on in dates:
        highest = max([highest, *tables[on]])
        days[on].date, days[on].later_tables_from = on, highest
    lowest = waiting or highest
    for on in reversed(dates):
        days[on].later_tables_from = min(days[on].later_tables_from, lowest)
        lowest = min([lowest, *tables[on]])
    return [days[on] for on in dates]


def _games(begun: models.QuerySet[Table]) -> Iterator[tuple[int, date, str, GameType, list[int]]]:
    """Each with its players. A program with a token is not one."""
    rows = begun.order_by("pk").values_list(
        "pk", "started_at", "game", "kind", "seats__user", "seats__bot", "seats__by_token"
    )
    for table, group in groupby(rows.iterator(), itemgetter(0)):
        seats = list(group)
        _table, started_at, game, kind = seats[0][:4]
        assert started_at
        people = [user for *_, user, _bot, by_token in seats if user and not by_token]
        game_type = _type_of(kind, len(seats), sum(bool(bot) for *_, bot, _by_token in seats))
        yield table, _day_of(started_at), game, game_type, people


def _type_of(kind: str, seats: int, bots: int) -> GameType:
    if kind == Kind.RANKED:
        return GameType.RANKED
    if kind in (Kind.TOURNAMENT, Kind.RANKED_TOURNAMENT):
        return GameType.TOURNAMENT
    if seats == 1:
        return GameType.ALONE
    return GameType.FRIENDLY if seats - bots > 1 else GameType.COMPUTER


def _played_before(start: datetime, begun: models.QuerySet[Table]) -> dict[int, tuple[date, date]]:
    """For the players of these games, their first and their last day before `start`."""
    users = Seat.objects.filter(table__in=begun).values("user")
    earlier = Seat.objects.filter(user__in=users, by_token=False, table__started_at__lt=start)
    spans = earlier.values_list("user").annotate(Min("table__started_at"), Max("table__started_at"))
    return {user: (_day_of(first), _day_of(last)) for user, first, last in spans.order_by()}


def _count_players(
    days: dict[date, Day], players: dict[date, set[int]], known: dict[int, tuple[date, date]]
) -> None:
    for on in sorted(players):
        for user in players[on]:
            first, last = known.get(user, (on, on))
            known[user] = first, on
            if last == on:
                days[on].newcomers += 1
                continue
            _add(days[on].returns, (on - last).days)
            if first == last:
                _add(days[on].first_returns, (on - last).days)


def _rounded(seconds: int) -> int:
    """Down, and the more coarsely the longer, so that a busy day's row stays small."""
    return seconds - seconds % (1 if seconds < 60 else 10 if seconds < 600 else 60)


def _add(counts: dict[str, int], key: object) -> None:
    counts[str(key)] = counts.get(str(key), 0) + 1
