"""Blocking a player. Nothing tells the blocked player of it."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.signals import blocks_changed
from core import limits
from core.problems import Problem


def set_block(user: User, other: User, blocked: bool) -> None:
    if user == other:
        raise Problem("bad_request", _("You cannot block yourself."))
    limits.spend("settings", user.pk)
    if blocked:
        Block.objects.get_or_create(blocker=user, blocked=other)
    else:
        user.blocks.filter(blocked=other).delete()
    blocks_changed.send(User, user=user)


def kept_apart(users: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these users of which one blocks the other."""
    among = Block.objects.filter(blocker__in=users, blocked__in=users)
    return {frozenset(pair) for pair in among.values_list("blocker", "blocked")}
