"""Annulled games: the ladder recomputes without them, and their players are told."""

from django.db import transaction

from ladder import ledger, updates
from ladder.models import ALL_TIME, Entry, LadderState, Rating, Result
from moderation import news
from moderation.models import Refund, Sanction


def reconcile(sanction: Sanction) -> None:
    """A game is annulled while any annulling sanction names it."""
    LadderState.locked()
    entries = Entry.objects.filter(table__annulments=sanction)
    named = Entry.objects.filter(table__annulments__in=Sanction.objects.annulling()).values("pk")
    changing = {
        True: entries.filter(annulled=False, pk__in=named),
        False: entries.filter(annulled=True).exclude(pk__in=named),
    }
    for annulled, games in changing.items():
        results = Result.objects.filter(entry__in=games).exclude(ladder="")
        for user, ladder in set(results.values_list("user", "ladder")):
            before = {"before": _rating(user, ladder), "restored": not annulled}
            Refund.objects.get_or_create(user_id=user, ladder=ladder, defaults=before)
        updates.set_annulled(list(games.values_list("table", flat=True)), annulled)


def tell() -> None:
    if not Refund.objects.exists():
        return
    with transaction.atomic():
        if not LadderState.locked().settled:
            return
        for refund in Refund.objects.all()[:200]:
            after = _rating(refund.user_id, refund.ladder)
            kind = "restored" if refund.restored else "refund"
            ratings = Rating.objects.filter(user=refund.user_id, ladder=refund.ladder)
            settling = not ratings.filter(period=ALL_TIME, provisional=False).exists()
            moved = {"before": refund.before, "after": after, "settling": settling}
            news.tell(refund.user_id, kind, ladder=refund.ladder, **moved)
            refund.delete()


def _rating(user: int, ladder: str) -> int:
    rating = Rating.objects.filter(user=user, ladder=ladder, period=ALL_TIME).first()
    return rating.shown if rating else ledger.START
