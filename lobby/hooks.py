"""What the lobby does for other apps, for open pages and by the clock."""

from typing import Any

from django.dispatch import receiver

from accounts import personal_data
from accounts.models import User
from accounts.signals import access_changed
from background import periodic
from core.hooks import fill_slot
from core.types import Json
from games.models import Status, Table
from games.signals import game_ended, table_saved, table_saving
from games.tables.editing import Edit
from games.tables.snapshot import Snapshot
from lobby import call_me, gatherings, lists, own_tables, today
from lobby.models import CallRequest, GatheringReminder, Search, SpectatorConsent
from lobby.search import frames, matcher, questions, searches, terms
from notifications import kinds
from realtime import online, pages

for name, rows in lists.LISTS.items():
    pages.register_topic(name, rows.snapshot, lists.for_viewer)
kinds.register(
    call_me.SOMEBODY_CAME, gatherings.BEGINS, questions.RIVAL_FOUND, questions.GAME_BEGAN
)
pages.register_topic("online", lambda key: {"count": online.online_count()})
pages.register_topic(today.TOPIC, today.version)
pages.register_state(own_tables.STATE, own_tables.version)
pages.register_state(questions.STATE, searches.state_of)
pages.register_state(call_me.STATE, call_me.state_of)
pages.register_handler("search-start", frames.start)
pages.register_handler("search-accept", frames.accept, call=str)
pages.register_handler("search-arrive", frames.arrive, call=str)
pages.register_handler("search-bots", frames.take_bots)
pages.register_handler("search-decline", frames.decline)
pages.register_handler("search-stop", frames.stop)
pages.register_handler("call-me-dismiss", lambda caller, frame: call_me.dismiss(caller.user))

periodic.register(matcher.run, matcher.ROUND_SECONDS)
periodic.register(matcher.clear_seated, 60)
periodic.register(gatherings.remind, 30)
periodic.register(today.announce_change, 5)
periodic.register(call_me.announce_arrivals, 2)
periodic.register(call_me.prune, 3600)
fill_slot("result", "lobby/next_rival.html", order=2)
fill_slot("settings", "lobby/setting.html", order=-1)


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


@receiver(table_saving)
def end_searches(edit: Edit, **signal: Any) -> None:
    if edit.playing and edit.status_before == Status.WAITING:
        searches.end_for(edit)


@receiver(game_ended)
def show_day(table: Table, **signal: Any) -> None:
    if table.day and table.creator_id:
        pages.tell_user(table.creator_id, {"type": today.TOPIC})


@receiver(table_saved)
def show_turns(snapshot: Snapshot, changed: bool, **signal: Any) -> None:
    """Only to a front page in view, so that a move costs nothing more. Others ask on returning."""
    for seat in snapshot.seats if changed else ():
        if seat.user_id and online.is_looking(seat.user_id, "/"):
            pages.state_changed(seat.user_id, own_tables.STATE)


# Before the seats move, so that the matcher cannot seat the guest behind them, and before the
# inbox moves, so that the question's notification can still be withdrawn.
@personal_data.on_hand_over.register(order=-3)
def hand_over(guest: User, user: User, is_new: bool) -> None:
    searches.hand_over(guest, user)
    if not GatheringReminder.objects.filter(user=user).exists():
        GatheringReminder.objects.filter(user=guest).update(user=user)
    guest.call_requests.exclude(game__in=user.call_requests.values("game")).update(user=user)
    # An old account keeps its own choice about spectators.
    if is_new and SpectatorConsent.objects.filter(user=guest).exists():
        SpectatorConsent.objects.get_or_create(user=user)
    erase(guest)


@personal_data.on_erase.register()
def erase(user: User) -> None:
    for model in (Search, CallRequest, GatheringReminder, SpectatorConsent):
        model.objects.filter(user=user).delete()


@personal_data.on_export.register()
def own_choices(user: User) -> Json:
    search = Search.objects.filter(user=user, table=None)
    reminder = GatheringReminder.objects.filter(user=user)
    return {
        "search": search.values(*terms.Terms._fields, "created_at").first(),
        "lobby": {
            "remind_me_at": reminder.values_list("starts_at", flat=True).first(),
            "call_me_for": list(user.call_requests.values("game", "created_at")),
            "lists_my_games": SpectatorConsent.objects.filter(user=user).exists(),
        },
    }
