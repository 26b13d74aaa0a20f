"""Who is in a day's table, and where a result stands in it."""

from django.db.models import QuerySet

from ladder.models import Result


def listed(game: str, day: int | None) -> QuerySet[Result]:
    """`day` is an ordinal. Guests are not listed."""
    return Result.objects.filter(game=game, day=day, user__is_active=True, user__is_guest=False)


def standing(result: Result) -> tuple[int, int]:
    """Its place, and among how many. A guest is told the place that an account would give them."""
    others = listed(result.game, result.day).exclude(pk=result.pk)
    return 1 + others.filter(score__gt=result.score).count(), 1 + others.count()
