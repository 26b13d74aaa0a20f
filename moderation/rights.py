"""Whom a moderator may not judge."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.problems import Problem
from games.models import Table


def check_may_judge(moderator: User, target: User | None) -> None:
    if target is None:
        return
    if (
        target == moderator
        or (target.is_staff and not moderator.is_superuser)
        or target.is_superuser
    ):
        raise Problem(
            "forbidden",
            _("Nobody judges themselves or a superuser, and only a superuser judges a moderator."),
        )


def check_not_own_game(moderator: User, table: Table) -> None:
    if not moderator.is_superuser and table.seats.filter(user=moderator).exists():
        raise Problem("forbidden", _("A moderator cannot judge their own game."))
