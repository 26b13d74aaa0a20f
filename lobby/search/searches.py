"""A player's search for a ranked game. `matcher` pairs the searches. See docs/lobby.md."""

import contextlib
from typing import Any

from django.db import IntegrityError
from django.db.models import QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext as _

from accounts import blocks, personal_data
from accounts.callers import Caller
from accounts.models import User
from background import periodic
from core.problems import Problem
from core.types import Json
from games.actions.create import check_quota
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Preset
from games.models import Kind, Status
from games.signals import table_saving
from games.tables.denials import refuse
from games.tables.editing import Edit
from games.tables.policy import FOR_PEOPLE, POLICIES
from ladder import ladders, ledger
from ladder.models import ALL_TIME, Rating
from lobby.models import Ending, Search
from lobby.search import answers, matcher, questions, terms
from realtime import pages


def start(
    caller: Caller,
    game: Game[Any],
    preset: Preset,
    seats: int = terms.ANY_SIZE,
    clock: str = terms.USUAL_CLOCK,
) -> None:
    refuse(POLICIES[Kind.RANKED].deny_sitter(caller.user, caller.by_token))
    if clock not in terms.clocks_of(game):
        raise Problem("bad_request", _("A search for this game offers no such clock."))
    if seats != terms.ANY_SIZE and seats not in game.seat_counts:
        raise Problem("bad_request", _("This game has no table of that size."))
    _issue(caller, game, preset, seats=seats, clock=clock, rival_id=None)


def find(number: int, viewer: User | None) -> Search | None:
    """Another's search that is still open. A block makes it look like one that has ended."""
    seek = seeks().filter(pk=number).exclude(user=viewer).first()
    return None if seek and viewer and blocks.kept_apart([viewer.pk, seek.user_id]) else seek


def takes_guest(seek: Search) -> bool:
    return seek.open_to_guests and seek.seats in (terms.ANY_SIZE, 2)


def join(caller: Caller, seek: Search) -> None:
    """Search on another's terms, whatever the ratings. A guest offers them an unranked game."""
    if not (caller.user.is_guest and takes_guest(seek)):
        refuse(POLICIES[Kind.RANKED].deny_sitter(caller.user, caller.by_token))
    game, preset, _clock = terms.wish_of(seek)
    _issue(caller, game, preset, seats=seek.seats, clock=seek.clock, rival_id=seek.user_id)


def _issue(caller: Caller, game: Game[Any], preset: Preset, **terms: Any) -> None:
    """Each write is a statement of its own: a crowd in transactions would hold up moves."""
    check_quota(caller)
    user, now = caller.user, timezone.now()
    wish = {"game": game.name, "preset": preset.key, **terms}
    if own := Search.objects.filter(user=user).first():
        # Asking again, as from a second tab, keeps the place in the queue.
        if Search.objects.filter(pk=own.pk, table=None, **wish).update(seen_at=now):
            return
        questions.drop([own], Ending.SWITCHED)
        if own.table_id:
            own.delete()
    ratings = Rating.objects.filter(user=user, ladder=ladders.key_of(game, preset), period=ALL_TIME)
    rating = next(iter(ratings.values_list("shown", flat=True)), ledger.START)
    # Another tab may have got in first.
    with contextlib.suppress(IntegrityError):
        Search.objects.create(user=user, rating=rating, created_at=now, seen_at=now, **wish)
    pages.state_changed(user.pk, questions.STATE)


def stop(user: User) -> None:
    questions.drop(list(Search.objects.filter(user=user, table=None)))


def ticket_of(user: User) -> Search | None:
    own = Search.objects.filter(user=user, seen_at__gte=timezone.now() - matcher.LAPSED)
    return next(iter(own), None)


def waiting() -> QuerySet[Search]:
    """The searches of those who are on the site now, the oldest first."""
    unseated = Search.objects.filter(table=None)
    here = answers.here(dict(unseated.values_list("user", "seen_at")))
    return unseated.filter(user__in=here).select_related("user").order_by("created_at")


def seeks() -> QuerySet[Search]:
    """Those of them that another player may join."""
    return waiting().filter(call="", user__is_guest=False)


def accept(user: User, call: str) -> None:
    """A yes to a call that has ended meanwhile does nothing."""
    answers.give(user.pk, call)


def decline_guests(user: User) -> None:
    """The search goes on, for a ranked game only."""
    Search.objects.filter(user=user, table=None).update(open_to_guests=False)


def state_of(user: User) -> Json | None:
    """What the player's pages show of their search."""
    own = ticket_of(user)
    if own is None:
        return None
    now, answer = timezone.now(), answers.of([user.pk] if own.call else []).get(user.pk)
    accepted = answer is not None and answer.call == own.call
    state: Json = {
        "status": "accepted" if accepted else "asked" if own.call else "searching",
        "title": gettext(registry.find(own.game).title),
        "terms": terms.terms_of(own),
        "page": reverse("queue", args=[own.game]),
        "wish": {"preset": own.preset, "seats": own.seats, "clock": own.clock},
        "waited": (now - own.created_at).total_seconds(),
        "call": own.call,
    }
    if own.table:
        if (accepted and answer and answer.arrived) or own.table.status != Status.PLAYING:
            return None
        return state | {"status": "seated", "table": own.table.get_absolute_url()}
    if own.called_at:
        state["left"] = (own.called_at + questions.ANSWER_WITHIN - now).total_seconds()
        state["from_guest"] = not own.call_is_ranked and not user.is_guest
    return state


def attach() -> None:
    periodic.register(matcher.run, matcher.ROUND_SECONDS)
    periodic.register(matcher.clear_seated, 60)
    pages.register_state(questions.STATE, state_of)
    pages.register_handler(
        "search-accept", lambda caller, frame: _answer(caller, frame, arrived=False), call=str
    )
    pages.register_handler(
        "search-arrive", lambda caller, frame: _answer(caller, frame, arrived=True), call=str
    )
    pages.register_handler("search-start", _start, game=str, preset=str, seats=int, clock=str)
    pages.register_handler("search-decline", lambda caller, frame: decline_guests(caller.user))
    pages.register_handler("search-stop", lambda caller, frame: stop(caller.user))


def _start(caller: Caller, frame: Json) -> None:
    games = {game.name: game for game in registry.every() if terms.has_ranked_play(game)}
    if (game := games.get(frame["game"])) is None:
        raise Problem("not_found", _("This game has no ranked play."))
    presets = {preset.key: preset for preset in game.presets}
    if (preset := presets.get(frame["preset"] or game.presets[0].key)) is None:
        message = _("The preset must be one of: %(presets)s.") % {"presets": ", ".join(presets)}
        raise Problem("bad_request", message)
    # A socket's user is as old as the socket, and a bar may have come since.
    caller.user.refresh_from_db(fields=["barred_until"])
    start(caller, game, preset, frame["seats"], frame["clock"])


def _answer(caller: Caller, frame: Json, arrived: bool) -> None:
    if caller.by_token:
        refuse(FOR_PEOPLE)
    answers.give(caller.user.pk, frame["call"], arrived)


@receiver(table_saving)
def end_searches(edit: Edit, **signal: Any) -> None:
    """A player who begins a live game with people is no longer looking for one."""
    starts = edit.playing and edit.status_before == Status.WAITING
    if starts and len(edit.people) > 1 and not edit.table.time_control.is_slow:
        users = [seat.user_id for seat in edit.people if seat.user_id]
        tickets = list(Search.objects.filter(user__in=users, table=None))
        # The matcher is seating a whole company, and goes on to mark its tickets.
        names = {ticket.call for ticket in tickets}
        if not (len(names) == 1 and all(t.call and t.call_size == len(tickets) for t in tickets)):
            questions.drop(tickets, Ending.SWITCHED)


@personal_data.on_export.register()
def own_search(user: User) -> Json:
    own = Search.objects.filter(user=user, table=None)
    return {"search": own.values("game", "preset", "seats", "clock", "created_at").first()}
