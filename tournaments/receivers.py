"""What tournaments do when something happens to a game or an account."""

from collections.abc import Collection, Sequence
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import access_changed, account_erased, data_requested, guest_absorbed
from core.types import Json
from games.engine.entries import Act, act_of
from games.models import OPEN, Move, Status, Table
from games.signals import game_ended, table_saved
from games.tables.policy import policy_of
from games.tables.snapshot import Snapshot
from ladder.updates import annulment_changed
from realtime import pages
from tournaments import entries, live, no_shows, results, rounds
from tournaments.lookup import announce, changing
from tournaments.models import STAYING, Ending, State, Tournament


@receiver(table_saved)
def withdraw_no_shows(snapshot: Snapshot, moves: Sequence[Move], **signal: Any) -> None:
    """At once, so that a latecomer can return in time for the next round."""
    table = snapshot.table
    if not snapshot.policy.forfeits_no_shows:
        return
    if any(act_of(move.entry) in (Act.NO_SHOW, Act.ABORT) for move in moves):
        for code in _codes(pairings__table=table):
            with changing(code) as tournament:
                no_shows.note(tournament, tournament.pairings.filter(table=table))
        _call_off(table)


@receiver(game_ended)
def show_result(table: Table, **signal: Any) -> None:
    if policy_of(table).forfeits_no_shows:
        follow_results([table.pk])
        _call_off(table)


@receiver(annulment_changed)
def follow_results(tables: Collection[int], **signal: Any) -> None:
    for found in Tournament.objects.filter(pairings__table__in=tables).distinct().order_by("pk"):
        announce(found.code)
        if found.due_at is None:
            with changing(found.code) as tournament:
                results.copy_to_profiles(tournament)


def _call_off(table: Table) -> None:
    for user in table.seats.values_list("user", flat=True):
        pages.state_changed(user, live.STATE)


def _codes(**having: Any) -> list[str]:
    return list(Tournament.objects.filter(**having).order_by("pk").values_list("code", flat=True))


@receiver(access_changed)
def follow_account(user: User, **signal: Any) -> None:
    for code in _codes(entrants__user=user, status__in=OPEN):
        announce(code)
        if user.is_banned or not user.is_active:
            with changing(code) as tournament:
                entries.take_out(tournament, user)


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **signal: Any) -> None:
    """Where the account is entered too, it keeps its own line and the guest's is withdrawn."""
    for code in _codes(entrants__user=guest):
        with changing(code) as tournament:
            entrant = tournament.entrants.get(user=guest)
            if not tournament.entrants.filter(user=user).exists():
                entrant.user = user
                entrant.save()
            elif entrant.state in (*STAYING, State.ABSENT):
                entries.take_out(tournament, guest)


@receiver(account_erased)
def erase_own(user: User, **signal: Any) -> None:
    """The name that they gave may be their own. One that nobody could start is cancelled."""
    for code in _codes(organiser=user):
        with changing(code) as tournament:
            tournament.name, tournament.organiser = "", None
            if tournament.status == Status.WAITING and tournament.starts_at is None:
                rounds.end(tournament, Ending.CANCELLED)


@receiver(data_requested)
def own_tournaments(user: User, **signal: Any) -> Json:
    of_entry = ("tournament__code", "tournament__name", "joined_at", "state", "place", "points")
    of_own = ("code", "name", "game", "options", "seats", "rounds", "status", "created_at")
    return {
        "tournaments_entered": list(user.entrants.order_by("pk").values(*of_entry)),
        "tournaments_held": list(user.tournaments.order_by("pk").values(*of_own)),
    }
