"""The time that searches took, for the owner's charts."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from lobby.models import EndedSearch, Ending, Search

KEPT = timedelta(days=7)
"""By then it is part of its day's totals."""
SEEN_EVERY = timedelta(seconds=30)
"""How often the matcher notes that a searcher is still on the site."""


def note(searches: Iterable[Search], end: Ending) -> None:
    now = timezone.now()
    # A search outlives its closed page by minutes, which nobody spent waiting.
    lengths = (min(now, search.seen_at + SEEN_EVERY) - search.created_at for search in searches)
    EndedSearch.objects.bulk_create(
        EndedSearch(ended_at=now, seconds=max(0, round(length.total_seconds())), end=end)
        for length in lengths
    )
