"""The lobby's two switches."""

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
from games.engine import registry
from lobby import call_me
from lobby.models import SpectatorConsent
from realtime import pages


@require_POST
def ask_to_be_called(request: HttpRequest) -> HttpResponse:
    game = request.POST.get("game", "")
    if game and (game not in registry.names() or registry.find(game).solo):
        raise Problem("bad_request", _("There is no such game for several players."))
    user = callers.player(request).user
    limits.spend("settings", user.pk)
    if "cancel" in request.POST:
        user.call_requests.filter(game=game).delete()
    else:
        call_me.ask(user, game)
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
