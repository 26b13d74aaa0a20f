"""What a player may ask of the lobby: a call, a reminder, and spectators."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from accounts.callers import signed_in
from accounts.models import User
from accounts.preferences import back
from core import limits
from core.problems import Problem
from lobby import call_me, gatherings
from lobby.models import GatheringReminder, SpectatorConsent
from lobby.search import terms
from realtime import pages


@require_POST
def ask_to_be_called(request: HttpRequest) -> HttpResponse:
    game = request.POST.get("game", "")
    if game and game not in terms.searchable():
        raise Problem("bad_request", _("There is no such game for several players."))
    user = callers.player(request).user
    limits.spend("settings", user.pk)
    if "cancel" in request.POST:
        call_me.cancel(user, game)
    else:
        call_me.ask(user, game)
    return back(request)


@require_POST
def ask_for_reminder(request: HttpRequest) -> HttpResponse:
    user = callers.player(request).user
    limits.spend("settings", user.pk)
    if "cancel" in request.POST:
        GatheringReminder.objects.filter(user=user).delete()
    else:
        gatherings.ask(user)
    return back(request)


@require_POST
@signed_in
def admit_spectators(request: HttpRequest, user: User) -> HttpResponse:
    limits.spend("settings", user.pk)
    if request.POST.get("listed") == "on":
        SpectatorConsent.objects.get_or_create(user=user)
    else:
        SpectatorConsent.objects.filter(user=user).delete()
    pages.topic_changed("games-to-watch")
    messages.success(request, _("Saved."))
    return back(request)
