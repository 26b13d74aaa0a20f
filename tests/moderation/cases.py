from datetime import timedelta

from django.utils import timezone

from moderation import sanctions
from moderation.models import Sanction


def impose(moderator, measure, target=None, hours=24, **objects):
    until = timezone.now() + timedelta(hours=hours)
    user = target and target.user
    return sanctions.impose(
        Sanction(
            measure=measure,
            moderator=moderator.user,
            target=user,
            reason="Причина",
            until=until,
            **objects,
        )
    )
