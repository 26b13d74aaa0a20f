"""The time that searches took, for the owner's charts."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from lobby.models import EndedSearch, Ending, Search

KEPT = timedelta(days=7)
"""By then it is part of its day's totals."""
SEEN_EVERY = timedelta(seconds=30)
"""How often the matcher notes that a searcher is still on the site."""


def note(tickets: Iterable[Search], end: Ending) -> None:
    """A guest's offer to one player is no search."""
    now = timezone.now()
    EndedSearch.objects.bulk_create(
        EndedSearch(
            ended_at=now,
            # A ticket outlives its closed page by minutes, which nobody spent waiting.
            seconds=max(
                0, round((min(now, t.seen_at + SEEN_EVERY) - t.created_at).total_seconds())
            ),
            end=end,
        )
        for t in tickets
        if not t.table_id and not (t.rival_id and t.user.is_guest)
    )
