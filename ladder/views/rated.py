"""Starting a rated game against the computer, or going back to the unfinished one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import callers
from core.problems import Problem
from games.actions.rated import UnfinishedError, unfinished
from games.views.catalogue import game_or_404
from games.views.new_table import preset_asked
from ladder import rated


@require_POST
def play_rated(request: HttpRequest, name: str) -> HttpResponse:
    game = game_or_404(name)
    if game.solo:
        raise Problem("not_found", _("A game for one has no rating."))
    preset = preset_asked(request, game)
    caller = callers.player(request)
    # Asked first, so that going back to a game spends no limit on new tables.
    begun = unfinished(caller.user, game.name)
    if begun is None:
        try:
            return redirect(rated.start(caller, game, preset))
        except UnfinishedError as error:
            begun = error.table
    messages.info(request, _("This is your unfinished rated game. A new one starts when it ends."))
    return redirect(begun)
