"""What a player does with their search, and what their pages show of it."""

import contextlib
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import blocks
from accounts.callers import Caller
from accounts.models import User
from core.prepared import Prepared
from core.problems import Problem
from core.types import Json
from games.actions.create import check_quota
from games.engine import registry
from games.models import Kind, Status, Table
from games.tables.denials import refuse
from games.tables.editing import Edit
from games.tables.policy import AMONG_STRANGERS, POLICIES
from ladder import ladders, ledger
from ladder.models import ALL_TIME
from lobby.models import Ending, Search
from lobby.search import matcher, questions, terms
from lobby.search.terms import Terms
from notifications.inbox import notify
from realtime import pages

BOTS_AFTER = timedelta(seconds=20)


def start(caller: Caller, wanted: Terms, rival: User | None = None) -> None:
    """Each write is a statement of its own: a crowd in transactions would hold up moves."""
    user, now = caller.user, timezone.now()
    policy = POLICIES[Kind.RANKED] if wanted.ranked_only else AMONG_STRANGERS
    refuse(policy.deny_sitter(user, caller.by_token))
    check_quota(caller)
    if own := Search.objects.filter(user=user).first():
        # Asking again, as from a second tab, keeps the time already waited.
        is_same = terms.of(own) == wanted and own.rival == rival
        if is_same and _unseated(user).update(seen_at=now):
            return
        stop(user, Ending.SWITCHED)
        Search.objects.filter(pk=own.pk).delete()
    fields = wanted._asdict() | {"ratings": _ratings(user, wanted), "rival": rival}
    # Another tab may have got in first.
    with contextlib.suppress(IntegrityError):
        Search.objects.create(user=user, created_at=now, seen_at=now, **fields)
    pages.state_changed(user.pk, questions.STATE)


def _ratings(user: User, wanted: Terms) -> dict[str, int]:
    known = dict(user.ratings.filter(period=ALL_TIME).values_list("ladder", "shown"))
    return {
        game.name: known.get(
            ladders.key_of(game, terms.preset_of(game, wanted.preset)), ledger.START
        )
        for game in map(registry.find, wanted.games)
    }


def join(caller: Caller, other: Search, game: str) -> None:
    """Search for one of another's games on their terms, whatever the ratings."""
    start(caller, terms.of(other)._replace(games=[game], ranked_only=False), other.user)


def stop(user: User, why: Ending = Ending.GAVE_UP) -> Table | None:
    """If it is too late, this is the table at which the player sits, and they are told of it."""
    questions.drop(list(_unseated(user)), why)
    own = Search.objects.filter(user=user).first()
    if table := _unseen_table(own) if own else None:
        path, said = table.get_absolute_url(), {"game": table.game}
        notify(user, questions.GAME_BEGAN, path, f"began:{table.code}", arguments=said)
        pages.state_changed(user.pk, questions.STATE)
    return table


def take_bots(user: User) -> None:
    ripe = _unseated(user).filter(created_at__lte=timezone.now() - BOTS_AFTER)
    if not ripe.update(with_bots=True):
        raise Problem("stale", _("Bots are offered after 20 seconds of searching."))
    pages.state_changed(user.pk, questions.STATE)


def decline(user: User) -> None:
    """The search goes on, and is asked to no more tables of that kind: with bots, or unranked."""
    for own in _unseated(user):
        if own.question and own.proposal["host"]:
            _unseated(user).update(with_bots=False, question="")
        elif not user.is_guest:
            _unseated(user).update(ranked_only=True, question="")
        questions.tell([own])


def hand_over(guest: User, user: User) -> None:
    """The search goes on. Its question does not, since that table may now be a ranked one."""
    with transaction.atomic():
        for own in Search.objects.select_for_update().filter(user=guest):
            questions.end([own])
            stop(user, Ending.SWITCHED)
            Search.objects.filter(user=user).delete()
            ratings = _ratings(user, terms.of(own))
            moved = Search.objects.filter(pk=own.pk)
            moved.update(user=user, ratings=ratings, seen_at=timezone.now())
            pages.state_changed(user.pk, questions.STATE)
        Search.objects.filter(rival=guest).update(rival=user)


def end_for(edit: Edit) -> None:
    """A player who begins a live game with people is no longer looking for one."""
    table = edit.table
    if len(edit.people) > 1 and not table.time_control.is_slow and not table.from_search:
        users = [seat.user_id for seat in edit.people]
        questions.drop(list(Search.objects.filter(user__in=users, table=None)), Ending.SWITCHED)


def waiting() -> QuerySet[Search]:
    """The searches of those who are on the site now, the oldest first."""
    unseated = Search.objects.filter(table=None)
    here = matcher.here(dict(unseated.values_list("user", "seen_at")))
    return unseated.filter(user__in=here).select_related("user").order_by("created_at", "pk")


def joinable() -> QuerySet[Search]:
    return waiting().filter(question="")


def find(number: int, viewer: User | None) -> Search | None:
    """Another's search that is still open. A block makes it look like one that has ended."""
    other = joinable().filter(pk=number).exclude(user=viewer).first()
    return None if other and viewer and blocks.kept_apart([viewer.pk, other.user_id]) else other


@Prepared
def _own(user: Any, seen_since: Any) -> QuerySet[Search]:
    return Search.objects.filter(user=user, seen_at__gte=seen_since)


def state_of(user: User) -> Json | None:
    now = timezone.now()
    own = _own.first(user.pk, now - matcher.LAPSED)
    table = own and _unseen_table(own)
    if own is None or (own.table_id and not table):
        return None
    state: Json = {
        "status": "searching",
        "call": own.question,
        "title": terms.titles(own.games),
        "terms": terms.search_in_words(own),
        "page": reverse("search"),
        "request": terms.of(own)._asdict(),
        "waited": (now - own.created_at).total_seconds(),
        "bots_after": None if own.with_bots else BOTS_AFTER.total_seconds(),
    }
    if own.question and own.asked_at:
        proposal = own.proposal
        state |= {
            "status": "accepted" if questions.accepted([own]) else "asked",
            "game": proposal["game"],
            "ranked": proposal["ranked"],
            "bots": proposal["bots"],
            "title": terms.titles([proposal["game"]]),
            "terms": terms.proposal_in_words(proposal),
            "left": (own.asked_at + questions.ANSWER_WITHIN - now).total_seconds(),
            "needs_tap": _needs_tap(own, user),
        }
    return state | {"status": "seated", "table": table.get_absolute_url()} if table else state


def _needs_tap(own: Search, user: User) -> bool:
    """Whether the table differs from what the player must expect, so that no page may say yes."""
    if own.proposal["host"]:
        return True
    return not (own.proposal["ranked"] or user.is_guest or (own.rival and own.rival.is_guest))


def _unseated(user: User) -> QuerySet[Search]:
    return Search.objects.filter(user=user, table=None)


def _unseen_table(own: Search) -> Table | None:
    """The search's table, while it is in play and no page of the player's has opened it."""
    if not own.table_id or any(yes.arrived for yes in questions.accepted([own]).values()):
        return None
    playing = Table.objects.filter(pk=own.table_id, status=Status.PLAYING)
    return next(iter(playing.only("code", "game")), None)
