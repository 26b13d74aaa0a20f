"""What the result dialog tells of a game that has ended, and the link that it shares."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.callers import origin_of
from accounts.models import User
from core.problems import Problem
from games.analysis import reading, reviews, story, subjects
from games.engine.game import Json
from games.models import Status, Table
from games.tables import history, rows, same_cards
from games.tables.snapshot import table_for

JUST_ENDED = timedelta(minutes=1)
"""A spectator may ask before the players do. Looking at an old game begins no work."""


@require_POST
def story_of_game(request: HttpRequest, code: str) -> HttpResponse:
    """A POST, because asking begins the work. `awaits` is its key until it is done."""
    user = callers.visitor(request)
    table = table_for(code, user)
    history.refuse_closed(table)
    if table.is_open or table.is_sealed or not table.started_at:
        raise Problem("forbidden", _("This opens when the game is over."))
    told: Json = {"sentence": "", "moment": None, "chances": [], "seat": None, "awaits": None}
    if table.engine.judge() is None:
        told |= story.without_judge(table)
    elif table.status == Status.FINISHED:
        told |= _judged(request, table, user)
    return JsonResponse(told | _shared(request, table) | {"compared": _compared(table, user)})


def _judged(request: HttpRequest, table: Table, user: User | None) -> Json:
    """The player's own story. A spectator, or two people at one device, get the winner's."""
    seats = rows.seats_of(table)
    own = next((seat for seat in seats if user and seat.user_id == user.pk), None)
    seat = own if own and not table.one_device else min(seats, key=lambda seat: seat.place or 0)
    try:
        subject = subjects.of_table(table)
        if not ((analysis := reviews.find(subject)) and analysis.ready):
            wanted, who = subjects.for_story(subject), callers.counted_as(request)
            if own or timezone.now() - (table.ended_at or table.created_at) < JUST_ENDED:
                analysis = reviews.ask_for(wanted, who, for_story=True)
            else:
                analysis = reviews.find(wanted)
    except Problem:
        # The result stands without a story, and the review's own page gives the reason.
        return {}
    told = reading.story_of(subject, analysis, seat.index)
    return told or {"awaits": analysis.key if analysis and not analysis.failed else None}


def _shared(request: HttpRequest, table: Table) -> Json:
    if same_cards.is_offered(table):
        path = reverse("same-cards", args=[table.same_cards_id or table.code])
        call = _("Can you do better with the same cards?")
    else:
        path, call = reverse("replay", args=[table.code]), _("See how the game went")
    return {"link": origin_of(request) + path, "call": call, "game": table.title}


def _compared(table: Table, user: User | None) -> Json | None:
    if not table.same_cards or table.status != Status.FINISHED:
        return None
    own, hosts = same_cards.attempt_at(table), same_cards.attempt_at(table.same_cards)
    if own.user != user:
        return None
    return {
        "path": reverse("same-cards", args=[table.same_cards.code]),
        "title": same_cards.verdict(own, hosts),
        "lines": [f"{_('You')}: {own.words}", f"{hosts.user.name}: {hosts.words}"],
    }
