"""Finding and following players, and the caller's challenges, in the HTTP API."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router, Schema

from accounts import callers
from accounts.api import ERRORS, Player, caller_of, identify
from core.types import Json
from friends import challenges, players
from ladder import profiles

router = Router(tags=["friends"], auth=Player())


class HeadToHead(Schema):
    ahead: int
    level: int
    behind: int


class PlayerCard(Schema):
    name: str
    followed: bool
    online: bool
    score: HeadToHead | None


class PlayerCards(Schema):
    results: list[PlayerCard]
    next: None


class OpenChallenge(Schema):
    id: str
    url: str
    game: str
    direction: Literal["in", "out"]
    sender: str
    invited: list[str]
    expires_at: datetime


class OpenChallenges(Schema):
    results: list[OpenChallenge]
    next: None


def _listed(cards: Sequence[players.Card]) -> Json:
    results = [
        {
            "name": card.user.name,
            "followed": card.followed,
            "online": card.online,
            "score": card.score and card.score._asdict(),
        }
        for card in cards
    ]
    return {"results": results, "next": None}


@router.get("/players", response={200: PlayerCards, **ERRORS}, auth=None, summary="Find players")
def find_players(request: HttpRequest, q: str) -> Json:
    viewer = caller.user if (caller := identify(request)) else None
    found = players.search(q, viewer.pk if viewer else callers.address(request))
    return _listed(players.cards(viewer, found))


@router.get("/me/following", response={200: PlayerCards, **ERRORS}, summary="Whom I follow")
def following(request: HttpRequest) -> Json:
    user = caller_of(request).user
    return _listed(players.cards_by_id(user, players.followed_in_order(user)))


@router.put("/me/following/{name}", response={204: None, **ERRORS}, summary="Follow a player")
def follow(request: HttpRequest, name: str) -> HttpResponse:
    players.set_follow(caller_of(request).user, profiles.find(name), True)
    return HttpResponse(status=204)


@router.delete("/me/following/{name}", response={204: None, **ERRORS}, summary="Stop following")
def unfollow(request: HttpRequest, name: str) -> HttpResponse:
    players.set_follow(caller_of(request).user, profiles.find(name), False)
    return HttpResponse(status=204)


@router.get("/me/challenges", response={200: OpenChallenges, **ERRORS}, summary="Open challenges")
def open_challenges(request: HttpRequest) -> Json:
    user = caller_of(request).user
    waiting = {"in": challenges.open_to(user), "out": challenges.open_from(user)}
    results = [
        {
            "id": challenge.table.code,
            "url": callers.origin_of(request) + challenge.table.get_absolute_url(),
            "game": challenge.table.game,
            "direction": direction,
            "sender": challenge.invitations[0].sender.name,
            "invited": [invitation.user.name for invitation in challenge.invitations],
            "expires_at": challenge.invitations[-1].expires_at,
        }
        for direction, invitations in waiting.items()
        for challenge in challenges.by_table(invitations)
    ]
    return {"results": results, "next": None}
