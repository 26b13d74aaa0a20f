"""Searches for tests that run the matcher by hand."""

from games.engine import registry
from lobby.models import Search
from lobby.search import matcher, searches


def search(on_site, *players, game="kon", **terms):
    for player in players:
        on_site.add(player.user.pk)
        searches.start(player, registry.find(game), registry.find(game).presets[0], **terms)


def status(player):
    state = searches.state_of(player.user)
    return state and state["status"]


def say_yes(*players):
    for player in players:
        searches.accept(player.user, searches.state_of(player.user)["call"])
    matcher.run()


def join_path(seeker):
    return f"/lobby/seeks/{Search.objects.get(user=seeker.user).pk}/join/"
