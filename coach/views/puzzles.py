"""The puzzle's page, which holds no answer, and the answer to a move."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.faces import Avatar
from accounts.models import User
from coach import progress, stock, wording
from coach.stock import Puzzle
from coach.views.stage import stage_context
from core import limits
from core.problems import Problem, refused
from games.engine.texts import Refusal
from games.rules.kon.coach import solving
from games.tables.wording import sentences

RIVALS = (Avatar.FOX, Avatar.BEAR, Avatar.OWL, Avatar.WOLF, Avatar.HARE, Avatar.CAT)


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect(_next_for(callers.visitor(request)))


@never_cache
def puzzle_page(request: HttpRequest, code: str) -> HttpResponse:
    puzzle, user = _find(code), callers.visitor(request)
    view, learner = puzzle.view, progress.of(user)
    faces = [face for face in RIVALS if not user or face != user.face][: len(view["sums"]) - 1]
    rivals = [{"name": str(face.label), "face": face.value} for face in faces]
    context = stage_context(request, view["seat"], rivals, view=view, legal=solving.legal(view))
    context |= {
        "code": code,
        "level": wording.level(puzzle.rating),
        "position": wording.position(view),
        "notes": wording.notes(view, [player["name"] for player in context["setup"]["players"]]),
        "standing": wording.standing(learner),
        "has_tried": learner.tried > 0,
        "is_repeat": user is not None and user.puzzle_attempts.filter(puzzle=code).exists(),
    }
    return render(request, "coach/puzzle.html", context)


@require_POST
def answer(request: HttpRequest, code: str) -> HttpResponse:
    puzzle, move = _find(code), request.POST.get("move", "")
    limits.spend("puzzles", callers.counted_as(request))
    try:
        verdict = solving.judge(puzzle.view, puzzle.best, move)
    except Refusal as refusal:
        raise refused("illegal_move", refusal) from refusal
    user = callers.player(request).user
    learner, change = progress.record(user, puzzle, move, verdict.solved)
    return JsonResponse(
        {
            "solved": verdict.solved,
            "best": puzzle.best,
            "title": _("That is the best move!") if verdict.solved else wording.better(puzzle),
            "reason": sentences(verdict.reasons),
            "after": verdict.after,
            "rating": learner.rating,
            "change": change,
            "streak": learner.streak,
            "standing": wording.standing(learner, change),
            "next": _next_for(user, but=code),
        }
    )


def _find(code: str) -> Puzzle:
    puzzle = stock.find(code)
    if puzzle is None:
        raise Problem("not_found", _("There is no such puzzle."))
    return puzzle


def _next_for(user: User | None, but: str = "") -> str:
    tried = set(user.puzzle_attempts.values_list("puzzle", flat=True)) if user else set()
    return reverse("puzzle", args=[stock.near(progress.of(user).rating, tried, but)])
