"""Keeping the ladder: entering games in order, counting each once, and rebuilding it all."""

import contextlib
import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from background import processes, writers
from core.prepared import Prepared
from core.types import Json
from games.models import Kind, Table
from games.tables import history
from ladder import facts
from ladder.awards import podium
from ladder.ladders import month_of
from ladder.ledger import Ledger
from ladder.models import ALL_TIME, Entry, LadderState
from ladder.storage import (
    ACQUAINTANCES,
    AWARD_PROGRESS,
    AWARDS,
    COMPUTER_RATINGS,
    RATINGS,
    RESULTS,
    ROW_STORES,
    TALLIES,
)

LEASE = timedelta(seconds=30)
BATCH = 10
"""So many games are counted in one transaction, for which every move on SQLite waits."""
REBUILT_IN_PLACE, READ_IN_PLACE = 3000, 100
"""Above so many games, or so many new logs, a worker leaves the rebuild to a process of its own."""
FROM_RATINGS = ("ace", *podium.PLACES)
"""Awards that depend on the games of other people too."""

annulment_changed = Signal()
"""Games were annulled or restored. Sent with the ids of their `tables`, in that transaction."""


class RebuildRunningError(Exception):
    pass


@Prepared
def _state() -> QuerySet[LadderState]:
    return LadderState.objects.all()


@Prepared
def _after(entry: Any, most: int) -> QuerySet[Entry, int]:
    return Entry.objects.filter(pk__gt=entry).order_by("pk").values_list("pk", flat=True)[:most]


def enter(table: Table, result: Json) -> None:
    """Give an ended game its place in the order. Call it in a transaction."""
    given_up = table.seat_count == 1 and result["moves"][0] and result["ending"] != "abort"
    is_left_out = table.one_device and table.kind != Kind.DEVICE
    if is_left_out or not (result["places"] or given_up):
        return
    state = LadderState.locked()
    closing = {"closing_index": history.last_move(table).index, "feats": None}
    _entry, is_new = Entry.objects.update_or_create(table=table, defaults=closing)
    if not is_new and table.seat_count == 1:
        # It was given up on one device, and won on another.
        for player in User.objects.filter(seats__table=table):
            recount_unranked(player, player)
    _count_waiting(state)


def keep_up() -> None:
    """Finish a rebuild that is wanted or was cut short, count what waited, and close the month."""
    state = _state.first()
    if state is None or (state.rebuilding_until and state.rebuilding_until > timezone.now()):
        return
    if not state.settled and _is_long_rebuild(state):
        processes.run_command("rebuild_ladder", "--if-wanted")
    elif not state.settled:
        with contextlib.suppress(RebuildRunningError):
            rebuild()
    elif _after(state.counted_through, most=1):
        _catch_up()
    elif state.open_month != month_of(timezone.now()):
        _close_months()


def _catch_up() -> None:
    while True:
        with writers.last(), transaction.atomic():
            if not _count_waiting(LadderState.locked()):
                return


def _is_long_rebuild(state: LadderState) -> bool:
    unread = Entry.objects.filter(feats__isnull=True)
    return state.counted_through > REBUILT_IN_PLACE or unread[READ_IN_PLACE:].exists()


@transaction.atomic
def _close_months() -> None:
    state = LadderState.locked()
    if not state.settled:
        return
    state.open_month = month_of(timezone.now())
    ratings = RATINGS.load(provisional=False, period__gt=ALL_TIME)
    winners = podium.winners(ratings, state.open_month, _erased())
    for write in AWARDS.writes(AWARDS.load(key__in=podium.PLACES), winners):
        write()
    state.save()


def _erased() -> set[int]:
    return set(User.objects.filter(is_active=False).values_list("pk", flat=True))


def erase_awards(user: User) -> None:
    """Call it in the transaction that deletes the account. No rebuild brings them back."""
    if not LadderState.locked().settled:
        # The rebuild that is running may have read the account as it was.
        LadderState.objects.update(rebuilds_wanted=F("rebuilds_wanted") + 1)
    for store in (AWARDS, AWARD_PROGRESS):
        store.model._default_manager.filter(user=user).delete()


def set_annulled(tables: Iterable[int], annulled: bool) -> None:
    """Ratings follow with the next rebuild, which `keep_up` starts."""
    tables = list(tables)
    with transaction.atomic():
        LadderState.locked()
        if (
            Entry.objects.filter(table__in=tables)
            .exclude(annulled=annulled)
            .update(annulled=annulled)
        ):
            LadderState.objects.update(rebuilds_wanted=F("rebuilds_wanted") + 1)
            annulment_changed.send(None, tables=tables)


def recount_unranked(guest: User, user: User) -> None:
    """A guest's games have moved to an account. None was ranked, so no rival is affected."""
    state = LadderState.locked()
    waiting = Entry.objects.filter(pk__gt=state.counted_through, table__seats__user=user)
    if not guest.results.exists() and not waiting.exists():
        return
    if not state.settled:
        LadderState.objects.update(rebuilds_wanted=F("rebuilds_wanted") + 1)
        return
    owners, ledger = [guest.pk, user.pk], Ledger()
    theirs = Entry.objects.filter(table__seats__user__in=owners, pk__lte=state.counted_through)
    for game in facts.read(theirs.values_list("pk", flat=True)):
        ledger.count(game)
    stored = RESULTS.load(user__in=owners, ladder="")
    wanted = {
        key: row for key, row in ledger.results.items() if key[1] in owners and not row.ladder
    }
    tallies = {key: row for key, row in ledger.tallies.items() if key[0] in owners}
    ratings = {key: row for key, row in ledger.computer_ratings.items() if key[2] in owners}
    progress = {key: row for key, row in ledger.award_progress.items() if key[0] in owners}
    awards = AWARDS.load(user__in=owners)
    due = {key: row for key, row in awards.items() if key[1] in FROM_RATINGS} | {
        key: row
        for key, row in ledger.awards.items()
        if key[0] in owners and key[1] not in FROM_RATINGS
    }
    for write in (
        *AWARDS.writes(awards, due),
        *AWARD_PROGRESS.writes(AWARD_PROGRESS.load(user__in=owners), progress),
        *RESULTS.writes(stored, wanted),
        *COMPUTER_RATINGS.writes(COMPUTER_RATINGS.load(user__in=owners), ratings),
        *TALLIES.writes(TALLIES.load(user__in=owners), tallies),
    ):
        write()


def _count_waiting(state: LadderState) -> bool:
    """Count one batch, and say whether there was any."""
    if not state.settled:
        return False
    games = list(facts.read(_after(state.counted_through, most=BATCH)))
    if not games:
        return False
    users = {user for game in games for user in game.users.values()}
    periods = {ALL_TIME, *(month_of(game.ended_at) for game in games)}
    stored = {
        RESULTS: {},
        RATINGS: RATINGS.load(user__in=users, period__in=periods),
        COMPUTER_RATINGS: COMPUTER_RATINGS.load(user__in=users, period__in=periods),
        TALLIES: TALLIES.load(user__in=users),
        ACQUAINTANCES: ACQUAINTANCES.load(first__in=users, second__in=users),
        AWARDS: AWARDS.load(user__in=users),
        AWARD_PROGRESS: AWARD_PROGRESS.load(user__in=users),
    }
    ledger = Ledger()
    for store, rows in stored.items():
        getattr(ledger, store.name).update(rows)
    for game in games:
        ledger.count(game)
    for store, rows in stored.items():
        for write in store.writes(rows, getattr(ledger, store.name)):
            write()
    state.counted_through = games[-1].entry
    if any(game.ladder and month_of(game.ended_at) < state.open_month for game in games):
        # It ended just before its month was closed, so `keep_up` must award the podium again.
        state.open_month = ""
    state.save()
    return True


def rebuild() -> tuple[int, int]:
    """Recompute everything from the logs; returns how many games, and how many rows differed.

    It writes in short transactions, so play goes on. Games that end meanwhile wait their turn.
    """
    name = secrets.token_hex(8)
    with transaction.atomic():
        state = LadderState.locked()
        if state.rebuilding_until and state.rebuilding_until > timezone.now():
            raise RebuildRunningError
        state.rebuilds_wanted += state.settled
        state.rebuilder, state.rebuilding_until = name, timezone.now() + LEASE
        state.save()
        last = Entry.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    ledger, games, differed = Ledger(), 0, 0
    entries = Entry.objects.filter(pk__lte=last).values_list("pk", flat=True)
    for game in facts.read(entries, lambda: _hold(name)):
        ledger.count(game)
        games += 1
        if games % facts.CHUNK == 0:
            _hold(name)
    open_month = month_of(timezone.now())
    ledger.awards |= podium.winners(ledger.ratings, open_month, _erased())
    for store in ROW_STORES:
        for write in store.writes(store.load(), getattr(ledger, store.name)):
            with writers.last(), transaction.atomic():
                _hold(name)
                differed += write()
    with transaction.atomic():
        _hold(name)
        LadderState.objects.update(
            counted_through=last,
            rebuilds_done=state.rebuilds_wanted,
            rebuilding_until=None,
            open_month=open_month,
        )
    _catch_up()
    return games, differed


def _hold(name: str) -> None:
    if not LadderState.objects.filter(rebuilder=name).update(
        rebuilding_until=timezone.now() + LEASE
    ):
        raise RebuildRunningError
