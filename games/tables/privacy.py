"""Who may see and sit at what belongs to a club. Every route asks here.

A table or a tournament holds only its club's code. What belongs to no club costs no query.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.hooks import Hook
from core.problems import Problem


class Membership(NamedTuple):
    name: str
    """The club's."""
    manages: bool
    is_closed: bool


class MayBeAClubs(Protocol):
    @property
    def club(self) -> str | None: ...


T = TypeVar("T", bound=MayBeAClubs)

memberships_of: Hook[[User], dict[str, Membership]] = Hook()
"""The player's clubs, by their codes."""


class ForMembers(Problem):
    suggests_signing_in = True

    def __init__(self) -> None:
        message = _("This is for the members of a club. To join, ask them for the invitation link.")
        super().__init__("forbidden", message)


def memberships(user: User | None) -> dict[str, Membership]:
    answers = memberships_of.run(user) if user else []
    return {code: found for answer in answers for code, found in answer.items()}


def check_viewer(club: str | None, user: User | None) -> None:
    """Moderators may look too, as they must judge reports."""
    if not club or club in memberships(user):
        return
    if not (user and user.is_staff and user.has_perm("clubs.view_club")):
        raise ForMembers


def check_player(club: str, user: User | None) -> Membership:
    """For whoever is about to begin something in the club."""
    if (found := memberships(user).get(club)) is None:
        raise ForMembers
    if found.is_closed:
        raise Problem("forbidden", _("A moderator has closed this club."))
    return found


def refuse_ranked(ranked: bool) -> None:
    if ranked:
        raise Problem("bad_request", _("A club's games are private, so they cannot be ranked."))


def visible_clubs(user: User | None) -> list[str]:
    return list(memberships(user)) if user and user.has_clubs else []


def among(clubs: object, path: str) -> Q:
    """For a list, whose rows hold their club's code at `path`. Give it the `visible_clubs`."""
    return Q(**{path: None}) | Q(**{f"{path}__in": clubs})


def visible_among(rows: Sequence[T], user: User | None) -> list[T]:
    own = visible_clubs(user) if any(row.club for row in rows) else []
    return [row for row in rows if not row.club or row.club in own]
