"""The inbox for programs, and for the site's own scripts."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status

from accounts.api import ERRORS, Player, caller_of
from accounts.callers import origin_of
from notifications import inbox

router = Router(tags=["notifications"], auth=Player())
LARGEST_ID = 2**63 - 1


class Item(Schema):
    id: int
    kind: str
    text: str
    url: str
    read: bool
    created_at: datetime


class Items(Schema):
    results: list[Item]
    next: str | None


class Paging(Schema):
    before: int = Field(0, ge=0, le=LARGEST_ID)


class Seen(Schema):
    ids: list[Annotated[int, Field(ge=1, le=LARGEST_ID)]] = Field(max_length=inbox.MOST_ON_BELL)


@router.get("/me/notifications", response={200: Items, **ERRORS}, summary="My notifications")
def notifications(request: HttpRequest, asked: Query[Paging]) -> dict[str, Any]:
    items, older = inbox.page(caller_of(request).user, asked.before)
    origin = origin_of(request)
    return {
        "results": [
            {
                "id": item.pk,
                "kind": item.kind,
                "text": item.words,
                "url": origin + item.url,
                "read": item.read,
                "created_at": item.created_at,
            }
            for item in items
        ],
        "next": older and f"{origin}{request.path}?before={older}",
    }


@router.post("/me/notifications/read", response={204: None, **ERRORS}, summary="Mark them as read")
def mark_read(request: HttpRequest, seen: Seen) -> Status[None]:
    inbox.mark_read(caller_of(request).user, seen.ids)
    return Status(204, None)
