"""Finding a club and its member, and locking a club for a change."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from clubs.models import Club, Member, Role
from core.prepared import Prepared
from core.problems import Problem
from games.tables.privacy import ForMembers, Membership
from games.tables.snapshot import CODE
from realtime import pages

PARTS, PRESENT, TABLES = "club:", "club-present:", "club-tables:"
"""The topics of a club's page."""


@Prepared
def _club(code: Any) -> QuerySet[Club]:
    return Club.objects.filter(code=code)


def find(code: str) -> Club:
    return _one(_club.first, code)


def invited_to(code: str, secret: str) -> Club:
    club = find(code)
    if not (CODE.fullmatch(secret) and secrets.compare_digest(secret, club.secret)):
        message = _("This invitation no longer works. Ask in the club for the new link.")
        raise Problem("forbidden", message)
    return club


@Prepared
def _member(club: Any, user: Any) -> QuerySet[Member]:
    return Member.objects.filter(club=club, user=user)


def member_of(club: Club, user: User | None) -> Member:
    member = _member.first(club.pk, user.pk) if user else None
    if member is None or user is None:
        raise ForMembers
    member.club, member.user = club, user
    return member


def manager_of(club: Club, user: User | None) -> Member:
    if not (member := member_of(club, user)).manages:
        raise Problem("forbidden", _("Only the club's founder and helpers may do that."))
    return member


def founder_of(club: Club, user: User | None) -> Member:
    if not (member := member_of(club, user)).is_founder:
        raise Problem("forbidden", _("Only the club's founder may do that."))
    return member


@Prepared
def _memberships(user: Any) -> QuerySet[Member, Any]:
    own = Member.objects.filter(user=user).order_by("pk")
    return own.values_list("club__code", "club__name", "role", "club__closed_for")


def memberships(user: User) -> dict[str, Membership]:
    return {
        code: Membership(name, role != Role.MEMBER, bool(closed_for))
        for code, name, role, closed_for in _memberships(user.pk)
    }


@contextmanager
def changing(code: str) -> Iterator[Club]:
    """The row's lock orders every change of a club, its members, seasons and scores."""
    with transaction.atomic():
        club = _one(_locked, code)
        yield club
        club.revision += 1
        club.save()
        pages.topic_changed(PARTS + code)


def _locked(code: str) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(code=code).first()


def _one(read: Callable[[str], Club | None], code: str) -> Club:
    if CODE.fullmatch(code) and (found := read(code)):
        return found
    raise Problem("not_found", _("There is no such club. Check the link."))
