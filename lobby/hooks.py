"""What the lobby does for other apps, for open pages and by the clock."""

from typing import Any

from django.dispatch import receiver

from accounts import personal_data
from accounts.models import User
from accounts.signals import access_changed
from background import periodic
from core.hooks import fill_slot
from core.types import Json
from games.models import Status
from games.signals import table_saved, table_saving
from games.tables.editing import Edit
from games.tables.snapshot import Snapshot
from lobby import call_me, lists, own_tables
from lobby.models import CallRequest, Search, SpectatorConsent
from lobby.search import searches
from lobby.search.matcher import pool_changed
from realtime import online, pages

for name, rows in lists.LISTS.items():
    pages.register_topic(name, rows.snapshot, lists.for_viewer)
pages.register_topic("online", lambda key: {"count": online.online_count()})
pages.register_state(own_tables.STATE, own_tables.version)
periodic.register(call_me.announce_arrivals, 2)
periodic.register(call_me.prune, 3600)
searches.attach()
fill_slot("signup", "lobby/at_signup.html")
fill_slot("settings", "lobby/setting.html", order=-1)


@receiver(pool_changed)
def show_seeks(**signal: Any) -> None:
    pages.topic_changed("seeks")


@receiver(online.presence_changed)
def show_count(**signal: Any) -> None:
    pages.topic_changed("online")


@receiver(access_changed)
def show_names(**signal: Any) -> None:
    for topic in lists.LISTS:
        pages.topic_changed(topic)


@receiver(table_saving)
def show_tables(edit: Edit, **signal: Any) -> None:
    if edit.status_before == Status.WAITING:
        pages.topic_changed("open-tables")
    if edit.status_before != edit.table.status:
        pages.topic_changed("games-to-watch")


@receiver(table_saved)
def show_turns(snapshot: Snapshot, changed: bool, **signal: Any) -> None:
    """Only to a front page in view, so that a move costs nothing more. Others ask on returning."""
    for seat in snapshot.seats if changed else ():
        if seat.user_id and online.is_looking(seat.user_id, "/"):
            pages.state_changed(seat.user_id, own_tables.STATE)


@personal_data.on_hand_over.register()
def hand_over(guest: User, user: User, is_new: bool) -> None:
    guest.call_requests.exclude(game__in=user.call_requests.values("game")).update(user=user)
    # An old account keeps its own choice about spectators.
    if is_new and SpectatorConsent.objects.filter(user=guest).exists():
        SpectatorConsent.objects.get_or_create(user=user)
    searches.stop(guest)
    erase(guest)


@personal_data.on_erase.register()
def erase(user: User) -> None:
    Search.objects.filter(user=user).delete()
    CallRequest.objects.filter(user=user).delete()
    SpectatorConsent.objects.filter(user=user).delete()


@personal_data.on_export.register()
def own_choices(user: User) -> Json:
    return {
        "lobby": {
            "call_me_for": list(user.call_requests.values("game", "created_at")),
            "lists_my_games": SpectatorConsent.objects.filter(user=user).exists(),
        }
    }
