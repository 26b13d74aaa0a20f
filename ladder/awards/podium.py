"""The awards for the months' ladders against people."""

from collections import defaultdict
from collections.abc import Container, Mapping
from typing import Any

from ladder.ledger import AwardRow, RatingRow

PLACES = {"podium": 3, "champion": 1}
"""The lowest place that earns each."""


def winners(
    ratings: Mapping[tuple[Any, ...], RatingRow], open_month: str, erased: Container[int]
) -> dict[tuple[Any, ...], AwardRow]:
    """By user and key, the first month before the open one in which they earned it.

    A rating must have settled within its month, and games with one rival never settle one.
    """
    tables: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for (ladder, month, user), row in ratings.items():
        if month and month < open_month and not row.provisional:
            tables[month, ladder][user] = row.shown
    found: dict[tuple[Any, ...], AwardRow] = {}
    for (month, _ladder), shown in sorted(tables.items()):
        best = sorted(shown.values(), reverse=True)
        for key, place in PLACES.items():
            # Equal ratings share a place. A deleted player's place stays empty.
            least = best[:place][-1]
            for user in (user for user in shown if shown[user] >= least and user not in erased):
                found.setdefault((user, key), AwardRow(None, month))
    return found
