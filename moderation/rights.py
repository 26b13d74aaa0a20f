"""Who is a moderator, and what they may not judge or read."""

import contextlib
from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import Problem
from games.models import Status, Table
from moderation.models import ON_TABLES, Appeal, Report, Sanction

MODERATORS = "Moderators"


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
    check_not_own_games(moderator, Table.objects.filter(pk=table.pk))


def check_not_own_games(moderator: User, tables: QuerySet[Table]) -> None:
    if not moderator.is_superuser and tables.filter(seats__user=moderator).exists():
        raise Problem(
            "forbidden", _("This touches a game of your own, so another moderator must decide.")
        )


def check_not_playing(moderator: User, target: User) -> None:
    """A ban resigns the player's live games, which would hand one to the moderator."""
    check_not_own_games(moderator, Table.objects.filter(status=Status.PLAYING, seats__user=target))


def check_may_handle(moderator: User, sanction: Sanction) -> None:
    """To impose it, reverse it, or answer an appeal against it."""
    check_may_judge(moderator, sanction.target)
    if sanction.table and (sanction.measure in ON_TABLES or sanction.moderator_id is None):
        check_not_own_game(moderator, sanction.table)
    if sanction.pk:
        check_not_own_games(moderator, sanction.annulled_tables.all())
        check_not_own_games(moderator, sanction.forfeited())
    elif sanction.report:
        check_may_decide(moderator, sanction.report)


def check_may_hear(moderator: User, appeal: Appeal) -> None:
    """The sanction's author decides an appeal against it only if nobody else can."""
    sanction = appeal.sanction
    check_may_handle(moderator, sanction)
    if sanction.moderator_id != moderator.pk:
        return
    for other in User.objects.filter(is_staff=True, is_active=True).exclude(pk=moderator.pk):
        with contextlib.suppress(Problem):
            check_may_handle(other, sanction)
            if other.has_perm("moderation.reverse_sanction") and not other.is_banned:
                break
    else:
        return
    raise Problem("forbidden", _("You imposed this sanction, so another moderator must decide."))


def check_may_decide(moderator: User, report: Report) -> None:
    if moderator.is_superuser:
        return
    check_may_judge(moderator, report.target)
    if report.reporter_id == moderator.pk:
        raise Problem("forbidden", _("You filed this report, so another moderator must decide."))
    if report.table:
        check_not_own_game(moderator, report.table)


def readable_reports(moderator: Any) -> QuerySet[Report]:
    """Nobody learns who reported them, except a superuser, above whom there is no judge."""
    if moderator.is_superuser:
        return Report.objects.all()
    return Report.objects.exclude(target=moderator)


def update_staff(users: Iterable[int]) -> None:
    """The admin and the badge go with having any right in it."""
    entitled = User.objects.filter(
        Q(is_superuser=True)
        | Q(groups__name=MODERATORS)
        | Q(groups__permissions__isnull=False)
        | Q(user_permissions__isnull=False)
    ).values("pk")
    changed = User.objects.filter(pk__in=list(users))
    changed.filter(pk__in=entitled).update(is_staff=True)
    changed.exclude(pk__in=entitled).update(is_staff=False)
