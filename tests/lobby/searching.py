"""Searches for tests that run the matcher by hand."""

from games.engine import registry
from ladder import matcher, queue
from ladder.models import Ticket


def search(on_site, *players, game="kon", **terms):
    for player in players:
        on_site.add(player.user.pk)
        queue.enter(player, registry.find(game), registry.find(game).presets[0], **terms)


def status(player):
    state = queue.state_of(player.user)
    return state and state["status"]


def say_yes(*players):
    for player in players:
        queue.accept(player.user, queue.state_of(player.user)["call"])
    matcher.run()


def join_path(seeker):
    return f"/lobby/seeks/{Ticket.objects.get(user=seeker.user).pk}/join/"
