"""Imposing and reversing sanctions. Each is logged, and takes effect in the same transaction."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lookalikes import fold
from accounts.models import User
from accounts.problems import Problem
from accounts.signals import access_changed
from games.actions import chat, endings
from games.editing import editing
from games.models import Kind, Status, Table
from moderation import refunds, reports, rights
from moderation.models import Action, Appeal, Deed, Measure, Notice, Sanction, Verdict

ON_TABLES = (Measure.ABORT, Measure.ANNUL)
TERMS_ON_USER = {
    "banned_until": Measure.BAN,
    "muted_until": Measure.MUTE,
    "barred_until": Measure.BAR,
}


def check(sanction: Sanction) -> None:
    """Refuse a sanction that lacks its object, or that its moderator may not impose."""
    measure, table = sanction.measure, sanction.table
    if measure == Measure.HIDE:
        if sanction.line is None:
            raise Problem("bad_request", _("Name the message to hide."))
        sanction.target = sanction.line.user
    elif measure == Measure.ABORT and not (table and table.is_open):
        raise Problem("bad_request", _("Name a table that is still live."))
    elif measure == Measure.ANNUL and not (
        table and table.status == Status.FINISHED and table.counted
    ):
        raise Problem("bad_request", _("Name a finished game."))
    elif measure not in ON_TABLES and sanction.target is None:
        raise Problem("bad_request", _("Name the player."))
    _check_rights(sanction.moderator, sanction)


def _check_rights(moderator: User | None, sanction: Sanction) -> None:
    if moderator is None:
        return
    rights.check_may_judge(moderator, sanction.target)
    if sanction.measure in ON_TABLES and sanction.table:
        rights.check_not_own_game(moderator, sanction.table)


@transaction.atomic
def impose(sanction: Sanction) -> Sanction:
    check(sanction)
    target = sanction.target
    if target and sanction.measure == Measure.RENAME:
        sanction.former_name = target.nickname if target.is_guest else target.username
    sanction.save()
    if sanction.measure == Measure.ANNUL and sanction.table:
        sanction.annulled_tables.add(sanction.table)
    elif sanction.measure == Measure.ANNUL_ALL:
        games = Table.objects.filter(seats__user=target, kind=Kind.RANKED, entry__isnull=False)
        sanction.annulled_tables.add(*games.values_list("pk", flat=True))
    elif sanction.measure == Measure.ABORT and sanction.table:
        with editing(sanction.table.code) as edit:
            edit.table.sealed_until = sanction.until if edit.playing else None
            endings.abort(edit)
        for seat in edit.seats:
            if seat.user_id:
                Notice.give(seat.user_id, "aborted", reason=sanction.reason)
    _log(sanction.moderator, Deed.IMPOSE, sanction, sanction.reason)
    _apply(sanction)
    if target:
        User.objects.filter(pk=target.pk).update(has_news=True)
    if sanction.report and sanction.moderator and sanction.report.verdict == Verdict.OPEN:
        reports.decide(sanction.report, sanction.moderator, Verdict.UPHELD, sanction.reason)
    return sanction


@transaction.atomic
def reverse(sanction: Sanction, moderator: User, reason: str) -> None:
    _check_rights(moderator, sanction)
    if not Sanction.objects.filter(pk=sanction.pk, reversed_at=None).update(
        reversed_at=timezone.now()
    ):
        raise Problem("stale", _("This sanction is already reversed."))
    if sanction.measure == Measure.ABORT and sanction.table:
        with editing(sanction.table.code) as edit:
            endings.resume(edit)
    elif sanction.measure == Measure.RENAME and sanction.target:
        _give_name_back(sanction.target, sanction.former_name)
    _log(moderator, Deed.REVERSE, sanction, reason)
    _apply(sanction)
    Appeal.objects.filter(sanction=sanction, verdict=Verdict.OPEN).update(
        verdict=Verdict.UPHELD, answer=reason
    )
    if sanction.target_id:
        Notice.give(sanction.target_id, "reversed", measure=sanction.measure, reason=reason)


@transaction.atomic
def dismiss_appeal(appeal: Appeal, moderator: User, answer: str) -> None:
    sanction = appeal.sanction
    _check_rights(moderator, sanction)
    if not Appeal.objects.filter(pk=appeal.pk, verdict=Verdict.OPEN).update(
        verdict=Verdict.DISMISSED, answer=answer
    ):
        raise Problem("stale", _("It has already been decided."))
    _log(moderator, Deed.DISMISS_APPEAL, sanction, answer)
    if sanction.target_id:
        Notice.give(sanction.target_id, "appeal_dismissed", measure=sanction.measure, reason=answer)


def expire() -> None:
    over = Sanction.objects.filter(fulfilled=False, reversed_at=None, until__lte=timezone.now())
    for sanction in over[:100]:
        with transaction.atomic():
            if over.filter(pk=sanction.pk).update(fulfilled=True):
                _apply(sanction)


def refresh(user: User) -> None:
    """Set what the user is under from their sanctions, and tell their sockets and tables."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    in_force = Sanction.objects.in_force().filter(target=user)
    ends = dict(in_force.values_list("measure").annotate(Max("until")))
    for field, measure in TERMS_ON_USER.items():
        setattr(user, field, ends.get(measure))
    user.must_rename = Measure.RENAME in ends
    user.save(update_fields=[*TERMS_ON_USER, "must_rename"])
    access_changed.send(User, user=user)


def _apply(sanction: Sanction) -> None:
    if sanction.measure == Measure.HIDE and sanction.line:
        hiding = Sanction.objects.in_force().filter(line=sanction.line, measure=Measure.HIDE)
        chat.set_hidden(sanction.line, hiding.exists() or not sanction.line.user.is_active)
    elif sanction.measure in (Measure.ANNUL, Measure.ANNUL_ALL):
        refunds.reconcile(sanction)
    elif sanction.target:
        refresh(sanction.target)


def _give_name_back(user: User, name: str) -> None:
    field = "nickname" if user.is_guest else "username"
    if name and not User.objects.filter(name_key=fold(name)).exists():
        setattr(user, field, name)
        user.save(update_fields=[field])


def _log(moderator: User | None, deed: Deed, sanction: Sanction, reason: str) -> None:
    Action.objects.create(
        moderator=moderator,
        deed=deed,
        measure=sanction.measure,
        target=sanction.target,
        table_code=sanction.table.code if sanction.table else "",
        reason=reason,
        until=sanction.until if deed == Deed.IMPOSE else None,
    )
