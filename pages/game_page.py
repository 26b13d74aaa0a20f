"""A game's one page: what it is, every way to start it, and its options."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods

from accounts.callers import visitor
from games.views import new_table
from games.views.catalogue import game_or_404
from ladder import ladders, profiles
from ladder.models import ALL_TIME
from pages import landings

LEADERS = 3


@require_http_methods(["GET", "HEAD", "POST"])
def game_page(request: HttpRequest, name: str) -> HttpResponse:
    """`name` is a game's, or that of a variant with a page of its own."""
    game_name, preset_key = landings.VARIANTS.get(name, (name, ""))
    game, user = game_or_404(game_name), visitor(request)
    preset = next((each for each in game.presets if each.key == preset_key), None)
    form = new_table.form_for(request, game, {"variant": preset.key} if preset else {})
    begun = new_table.unfinished_solo(game, user)
    if opened := new_table.submit(request, form, begun):
        return opened
    ladder = ladders.key_of(game, preset) if preset else game.name
    has_ladder = ladder in ladders.ladders()
    context: dict[str, object] = {
        "game": game,
        "preset": preset,
        "form": form,
        "begun": begun,
        # A game for one has no rival to choose, and a link that names options has come for them.
        "form_leads": game.solo or form.is_bound or bool(request.GET.keys() & form.fields.keys()),
        "ladder": has_ladder and ladder,
        "leaders": ladders.page_of(ladder, ALL_TIME, 0, LEADERS) if has_ladder else [],
        "totals": profiles.totals(user, game.name) if user else [],
    }
    if name in landings.LANDINGS:
        context |= {
            "landing": landings.LANDINGS[name],
            "picture": landings.picture(game.name),
            "text": f"pages/games/{name}.{get_language()}.html",
        }
    return render(request, "pages/game.html", context, status=400 if form.errors else 200)


def old_address(request: HttpRequest, name: str) -> HttpResponse:
    """Bookmarks and home screens still hold the address that the form once had."""
    page = reverse("game", args=[game_or_404(name).name], query=request.GET)
    return redirect(page, permanent=True, preserve_request=True)
