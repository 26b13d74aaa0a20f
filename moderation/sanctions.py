"""Imposing and reversing sanctions. Each is logged, and takes effect in the same transaction."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import access_changed
from core.problems import Problem
from games.actions import chat, endings
from games.models import OPEN, Kind, Status, Table
from games.tables.editing import editing
from games.tables.policy import POLICIES
from moderation import news, refunds, reports, rights, strikes
from moderation.models import ON_TABLES, Action, Appeal, Deed, Measure, Report, Sanction, Verdict

REPEATED_WITHIN = timedelta(minutes=10)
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
    if moderator := sanction.moderator:
        rights.check_may_handle(moderator, sanction)
        if measure == Measure.BAN and sanction.target:
            rights.check_not_playing(moderator, sanction.target)
        elif measure == Measure.ANNUL_ALL:
            rights.check_not_own_games(moderator, _ranked_games(sanction.target))


def twin_of(sanction: Sanction) -> Sanction | None:
    """The same decision, if its moderator has just sent it. Call it in a transaction."""
    if sanction.moderator_id is None:
        return None
    # The two requests of a double click may reach two workers at once.
    User.objects.lock(sanction.moderator_id)
    same = ["moderator_id", "measure", "reason", "table_id", "line_id", "report_id"]
    if sanction.measure != Measure.HIDE:
        same.append("target_id")
    return (
        Sanction.objects.in_force()
        .filter(
            created_at__gte=timezone.now() - REPEATED_WITHIN,
            until__range=(sanction.until - REPEATED_WITHIN, sanction.until + REPEATED_WITHIN),
            **{field: getattr(sanction, field) for field in same},
        )
        .first()
    )


@transaction.atomic
def impose(sanction: Sanction) -> Sanction:
    """Returns the sanction in force, which for a repeated request is the earlier one."""
    if twin := twin_of(sanction):
        return twin
    check(sanction)
    target = sanction.target
    if target and sanction.measure == Measure.RENAME:
        sanction.former_name = target.chosen_name
    sanction.save()
    if sanction.measure == Measure.ANNUL and sanction.table:
        sanction.annulled_tables.add(sanction.table)
    elif sanction.measure == Measure.ANNUL_ALL:
        sanction.annulled_tables.add(*_ranked_games(target).values_list("pk", flat=True))
    elif sanction.measure == Measure.ABORT and sanction.table:
        with editing(sanction.table.code) as edit:
            edit.table.sealed_until = sanction.until if edit.playing else None
            endings.abort(edit)
    _log(sanction.moderator, Deed.IMPOSE, sanction, sanction.reason)
    _apply(sanction)
    for user in sorted(sanction.concerned()):
        news.tell_of(user, sanction)
    if sanction.report and sanction.moderator and _answers_report(sanction):
        reports.decide(sanction.report, sanction.moderator, Verdict.UPHELD, sanction.reason)
    return sanction


def _answers_report(sanction: Sanction) -> bool:
    """A measure on somebody else, such as the reporter, says nothing of the reported player."""
    report = sanction.report
    if report is None or report.target_id not in sanction.concerned():
        return False
    still_open = Report.objects.filter(pk=report.pk, verdict=Verdict.OPEN)
    return still_open.select_for_update(no_key=True).first() is not None


def _ranked_games(user: User | None) -> QuerySet[Table]:
    kinds = [
        kind for kind, rules in POLICIES.items() if rules.on_ladder or rules.on_computer_ladder
    ]
    return Table.objects.filter(seats__user=user, kind__in=kinds, entry__isnull=False)


@transaction.atomic
def reverse(sanction: Sanction, moderator: User, reason: str) -> None:
    rights.check_may_handle(moderator, sanction)
    if not Sanction.objects.filter(pk=sanction.pk, reversed_at=None).update(
        reversed_at=timezone.now()
    ):
        raise Problem("stale", _("This sanction is already reversed."))
    undone = _undo(sanction)
    _log(moderator, Deed.REVERSE, sanction, reason)
    _apply(sanction)
    sanction.appeals.filter(verdict=Verdict.OPEN).update(verdict=Verdict.UPHELD, answer=reason)
    for user in sorted(sanction.concerned()):
        news.tell(user, "reversed", measure=sanction.measure, reason=reason, undone=undone)


def _undo(sanction: Sanction) -> list[str]:
    """What does not follow from its no longer being in force. Returns keys of `news.UNDONE`."""
    target = sanction.target
    if sanction.measure == Measure.ABORT and sanction.table:
        with editing(sanction.table.code) as edit:
            endings.resume(edit)
        return ["resumed"]
    if sanction.measure == Measure.RENAME and target:
        return ["name" if _give_name_back(target, sanction.former_name) else "name_taken"]
    if sanction.measure == Measure.BAR and sanction.moderator_id is None:
        strikes.take_back(sanction)
        return ["strike"]
    if sanction.measure != Measure.BAN or target is None:
        return []
    # Annulling a friendly tournament's game would only take the rival's point away.
    games = sanction.forfeited().exclude(kind=Kind.TOURNAMENT)
    sanction.annulled_tables.add(*games)
    refunds.reconcile(sanction)
    held = target.entrants.filter(suspended=True, tournament__status__in=OPEN)
    places = not news.longest(target, Measure.BAN) and held.exists()
    return [key for key, is_undone in (("games", games), ("places", places)) if is_undone]


def uphold_appeal(appeal: Appeal, moderator: User, answer: str) -> None:
    rights.check_may_hear(moderator, appeal)
    reverse(appeal.sanction, moderator, answer)


@transaction.atomic
def dismiss_appeal(appeal: Appeal, moderator: User, answer: str) -> None:
    sanction = appeal.sanction
    rights.check_may_hear(moderator, appeal)
    if not Appeal.objects.filter(pk=appeal.pk, verdict=Verdict.OPEN).update(
        verdict=Verdict.DISMISSED, answer=answer
    ):
        raise Problem("stale", _("It has already been decided."))
    _log(moderator, Deed.DISMISS_APPEAL, sanction, answer, appeal.author)
    if appeal.author_id:
        news.tell(appeal.author_id, "appeal_dismissed", measure=sanction.measure, reason=answer)


def expire() -> None:
    over = Sanction.objects.filter(fulfilled=False, reversed_at=None, until__lte=timezone.now())
    for sanction in over[:100]:
        with transaction.atomic():
            if over.filter(pk=sanction.pk).update(fulfilled=True):
                _apply(sanction)


def refresh(user: User) -> None:
    """Set what the user is under from their sanctions, and tell their sockets and tables."""
    user = User.objects.lock(user.pk)
    in_force = Sanction.objects.in_force().filter(target=user)
    ends = dict(in_force.values_list("measure").annotate(Max("until")))
    for field, measure in TERMS_ON_USER.items():
        setattr(user, field, ends.get(measure))
    renamed = user.must_rename != (Measure.RENAME in ends)
    user.must_rename = Measure.RENAME in ends
    user.save(update_fields=[*TERMS_ON_USER, "must_rename"])
    access_changed.send(User, user=user)
    if renamed:
        chat.restate(user)


def _apply(sanction: Sanction) -> None:
    if sanction.measure == Measure.HIDE and sanction.line:
        hiding = Sanction.objects.in_force().filter(line=sanction.line, measure=Measure.HIDE)
        chat.set_hidden(sanction.line, hiding.exists() or not sanction.line.user.is_active)
    elif sanction.measure in (Measure.ANNUL, Measure.ANNUL_ALL):
        refunds.reconcile(sanction)
    elif sanction.target:
        refresh(sanction.target)


def _give_name_back(user: User, name: str) -> bool:
    if name and not User.objects.named(name).exists():
        user.rename(name)
    return user.chosen_name == name


def _log(
    moderator: User | None, deed: Deed, sanction: Sanction, reason: str, about: User | None = None
) -> None:
    Action.objects.create(
        moderator=moderator,
        deed=deed,
        measure=sanction.measure,
        target=about or sanction.target,
        table_code=sanction.table.code if sanction.table else "",
        reason=reason,
        until=sanction.until if deed == Deed.IMPOSE else None,
    )
