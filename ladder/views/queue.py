"""Waiting for a ranked game."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts import callers
from accounts.callers import signed_in
from accounts.models import User
from accounts.problems import Problem
from games.catalogue import game_or_404
from games.engine import registry
from games.engine.game import Json
from ladder import queue
from ladder.models import Ticket

SHOWN = 20


def queue_page(request: HttpRequest, name: str) -> HttpResponse:
    game, user = game_or_404(name), callers.visitor(request)
    if user is None or user.is_guest:
        return redirect_to_login(request.path, reverse("account_signup"))
    sizes = [size for size in queue.TABLE_SIZES if size in game.seat_counts]
    presets = {preset.key: preset for preset in game.presets}
    if not sizes or not presets:
        raise Problem("not_found", _("This game has no ranked play."))
    if request.method == "POST":
        preset = presets.get(request.POST.get("preset", ""), game.presets[0])
        seats = next((size for size in sizes if str(size) == request.POST.get("seats")), sizes[0])
        queue.enter(callers.player(request), game, preset, seats)
        return redirect("queue", name)
    ticket = queue.ticket_of(user)
    if ticket and (ticket.game != name or ticket.table_id):
        ticket = None
    return render(
        request, "ladder/queue.html", {"game": game, "sizes": sizes} | _state(user, ticket)
    )


@require_POST
@signed_in
def poll(request: HttpRequest, user: User) -> HttpResponse:
    ticket = queue.poll(user)
    if ticket and ticket.table:
        return HttpResponseClientRedirect(ticket.table.get_absolute_url())
    return render(
        request,
        "ladder/queue_state.html",
        _state(user, ticket),
        status=200 if ticket else HTMX_STOP_POLLING,
    )


@require_POST
@signed_in
def leave(request: HttpRequest, user: User) -> HttpResponse:
    queue.leave(user)
    return redirect("home")


def _state(user: User, ticket: Ticket | None) -> Json:
    waiting = []
    # Seeing somebody wait and never being paired with them would give a block away.
    apart = Q(user__blocks__blocked=user) | Q(user__blocked_by__blocker=user)
    for other in queue.waiting().exclude(apart)[:SHOWN]:
        game = registry.find(other.game)
        label = next(preset.label for preset in game.presets if preset.key == other.preset)
        same = ticket and (other.game, other.preset, other.seats) == (
            ticket.game,
            ticket.preset,
            ticket.seats,
        )
        waiting.append(
            {"ticket": other, "title": gettext(game.title), "preset": gettext(label), "same": same}
        )
    return {
        "ticket": ticket,
        "reach": ticket and queue.reach(ticket, timezone.now()),
        "waiting": waiting,
    }
