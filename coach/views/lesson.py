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
    """`?table=CODE` is the table that the learner came from, and is led back to."""
    rival = {
        "face": Robot.KETTLE.value,
        "character": str(Robot.KETTLE.label),
        "bot": LEVEL,
        "name": bot_name(GAME, LEVEL),
    }
    told = [
        step | {"words": gettext(step["words"])} if "asks" in step else step for step in steps()
    ]
    code = request.GET.get("table", "")
    is_code = code.isascii() and code.isalnum()
    tables = Table.objects.filter(status__in=[Status.WAITING, Status.PLAYING])
    context = {"came_from": tables.filter(code=code).first() if is_code else None}
    context |= stage_context(request, LEARNER, [rival], steps=told)
    return render(request, "coach/lesson.html", context)


@require_POST
def done(request: HttpRequest) -> HttpResponse:
    return stop_offering(request, HttpResponse(status=204))


@require_POST
def first_game(request: HttpRequest) -> HttpResponse:
    table = create(callers.player(request), Order(GAME.name, 2, QUICK, [LEVEL])).table
    return stop_offering(request, redirect(table))
