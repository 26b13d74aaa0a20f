"""Filing a report, and deciding it."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.problems import Problem
from moderation import rights
from moderation.models import Action, Deed, Notice, Report, Verdict

MOST_OPEN = 5


@transaction.atomic
def file(report: Report) -> None:
    """A second report on the same player adds to the first."""
    User.objects.select_for_update(no_key=True).get(pk=report.reporter_id)
    own = Report.objects.filter(reporter=report.reporter, verdict=Verdict.OPEN)
    earlier = own.filter(target=report.target).first()
    if earlier is None and own.count() >= MOST_OPEN:
        raise Problem(
            "rate_limited",
            _("Several of your reports await a decision. You may file more once they are decided."),
            3600,
        )
    limits.spend("reports", report.reporter_id)
    if earlier:
        game = report.table.code if report.table and report.table != earlier.table else ""
        earlier.comment = f"{earlier.comment}\n{game} {report.comment}".strip()[:5000]
        earlier.table = earlier.table or report.table
    (earlier or report).save()


@transaction.atomic
def decide(report: Report, moderator: User, verdict: Verdict, reason: str) -> None:
    if not moderator.is_superuser:
        rights.check_may_judge(moderator, report.target)
    if not Report.objects.filter(pk=report.pk, verdict=Verdict.OPEN).update(verdict=verdict):
        raise Problem("stale", _("It has already been decided."))
    report.verdict = verdict
    deed = Deed.UPHOLD_REPORT if verdict == Verdict.UPHELD else Deed.DISMISS_REPORT
    code = report.table.code if report.table else ""
    Action.objects.create(
        moderator=moderator, deed=deed, target=report.target, table_code=code, reason=reason
    )
    Notice.give(report.reporter_id, deed, player=report.target_id)
