"""The collusion view."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.admin import search
from backoffice.admin.base import Listed
from moderation import encounters
from moderation.models import Encounter

SHOWN = 200
KINDS = {
    "spares": _("Spares the rival when a topple is on offer"),
    "feeds": _("Finishes behind the rival too often"),
    "together": _("Sits with the rival unusually often"),
}


@admin.register(Encounter)
class CollusionAdmin(Listed):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        kind, term = request.GET.get("kind"), search.cleaned(request.GET.get("q", ""))
        signs = [sign for sign in encounters.signs() if kind in (sign.kind, None, "")]
        player = search.player_by_id(request.GET.get("player"))
        if term or "player" in request.GET:
            wanted = {player.pk} if player else set(search.players_named(term) if term else ())
            signs = [sign for sign in signs if wanted & {sign.player, sign.rival}]
        users = User.objects.in_bulk({pk for sign in signs for pk in (sign.player, sign.rival)})
        rows = [
            {
                "sign": sign,
                "kind": KINDS[sign.kind],
                "player": users[sign.player],
                "rival": users[sign.rival],
                "odds": round(1 / max(sign.chance, 1e-9)),
            }
            for sign in signs
        ]
        context = {
            "title": capfirst(self.opts.verbose_name_plural),
            "rows": rows[:SHOWN],
            "kinds": KINDS,
            "player": player,
        }
        return TemplateResponse(
            request,
            "admin/moderation/collusion.html",
            self.admin_site.each_context(request) | context,
        )
