"""Searches for tests that run the matcher by hand."""

from django.utils import translation

from lobby.models import Search
from lobby.search import matcher, searches
from realtime import pages


def send(player, kind, **fields):
    with translation.override("en"):
        pages.HANDLERS[kind].handle(player, fields)


def search(on_site, *players, game="kon", **terms):
    for player in players:
        on_site.add(player.user.pk)
        send(player, "search-start", game=game, **terms)


def state(player):
    with translation.override("en"):
        return searches.state_of(player.user)


def status(player):
    return (state(player) or {}).get("status")


def say_yes(*players):
    for player in players:
        send(player, "search-accept", call=state(player)["call"])
    matcher.run()


def seat(on_site, *players, **terms):
    """The table at which a search of these players ends."""
    search(on_site, *players, **terms)
    matcher.run()
    say_yes(*players)
    return Search.objects.get(user=players[0].user).table


def join_path(player):
    return f"/search/{Search.objects.get(user=player.user).pk}/join/"


def names_at(table):
    return {seat.name for seat in table.seats.all()}
