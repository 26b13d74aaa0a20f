"""The figures on the admin's front page."""

from django import template
from django.utils import timezone

from games.models import OPEN, Seat, Status, Table
from games.sitting import ABSENT_AFTER
from ladder import queue
from moderation.models import Appeal, Report, Verdict

register = template.Library()


@register.simple_tag
def site_now() -> dict[str, int]:
    since = timezone.now() - ABSENT_AFTER
    seated = Seat.objects.filter(table__status__in=OPEN, seen_at__gte=since, user__isnull=False)
    return {
        "reports": Report.objects.filter(verdict=Verdict.OPEN).count(),
        "appeals": Appeal.objects.filter(verdict=Verdict.OPEN).count(),
        "tables": Table.objects.filter(
            status=Status.PLAYING, pk__in=seated.values("table")
        ).count(),
        "online": seated.order_by()
        .values("user")
        .union(queue.waiting().order_by().values("user"))
        .count(),
    }
