"""The first lesson. It is no table, so it enters no log, list or statistics."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.faces import Robot
from coach.newcomers import stop_offering
from coach.views.stage import stage_context
from games.actions.create import Order, create
from games.models import Status, Table, bot_name
from games.rules.kon import GAME
from games.rules.kon.coach.lesson import LEARNER, steps
from games.rules.kon.game import QUICK

LEVEL = "easy"


def lesson(request: HttpRequest) -> HttpResponse:
    """The learner is led back to `?table=CODE`, or to the offer to play `?cards=CODE`."""
    rival = {
        "face": Robot.KETTLE.value,
        "character": str(Robot.KETTLE.label),
        "bot": LEVEL,
        "name": bot_name(GAME, LEVEL),
    }
    told = [
        step | {"words": gettext(step["words"])} if "asks" in step else step for step in steps()
    ]
    context = {
        "came_from": _table(request.GET.get("table", ""), Status.WAITING, Status.PLAYING),
        "cards": _table(request.GET.get("cards", ""), Status.FINISHED),
    }
    context |= stage_context(request, LEARNER, [rival], steps=told)
    return render(request, "coach/lesson.html", context)


def _table(code: str, *statuses: Status) -> Table | None:
    is_code = code.isascii() and code.isalnum()
    return Table.objects.filter(code=code, status__in=statuses).first() if is_code else None


@require_POST
def done(request: HttpRequest) -> HttpResponse:
    return stop_offering(request, HttpResponse(status=204))


@require_POST
def first_game(request: HttpRequest) -> HttpResponse:
    table = create(callers.player(request), Order(GAME.name, 2, QUICK, [LEVEL])).table
    return stop_offering(request, redirect(table))
