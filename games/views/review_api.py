"""Reviews in the HTTP API."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from accounts import callers
from accounts.api import ERRORS, identify
from core.problems import Problem
from games.analysis import reading, reviews, subjects
from games.api import Extensible
from games.tables.snapshot import table_for

router = Router(tags=["reviews"])


class JudgedMove(Extensible):
    at: int = Field(description="The index in the record's log.")
    move: str
    best: str
    cost: float = Field(ge=0, le=1, description="The winning chance given up.")


class SeatReview(Extensible):
    accuracy: int | None = Field(description="In per cent; null if the seat never had a choice.")
    moves: list[JudgedMove]
    chances: list[tuple[int, float]] = Field(description="Log indices, with the chance after each.")


class ReviewProgress(Schema):
    done: int
    total: int


@router.get(
    "/tables/{id}/review",
    response={200: SeatReview, 202: ReviewProgress, **ERRORS},
    summary="The review of a finished game; 202 while it is being made",
)
def get_review(request: HttpRequest, id: str, seat: int | None = None) -> HttpResponse:
    """Without `seat` it is the caller's, or the first."""
    caller = identify(request)
    user = caller.user if caller else None
    table = table_for(id, user)
    subject = subjects.of_table(table)
    if seat is None:
        own = table.seats.filter(user=user).first() if user else None
        seat = own.index if own else 0
    if seat not in range(table.seat_count):
        raise Problem("bad_request", _("The table has no such seat."))
    analysis = reviews.ask_for(subject, user.pk if user else callers.address(request))
    if found := reading.review_of(subject, analysis, seat, user):
        return JsonResponse(found, headers={"Cache-Control": "no-store"})
    if analysis.failed:
        raise Problem("unavailable", _("The review could not be made. Try again in a minute."), 60)
    headers = {"Cache-Control": "no-store", "Retry-After": "1"}
    return JsonResponse(
        {"done": analysis.done, "total": analysis.total}, status=202, headers=headers
    )
