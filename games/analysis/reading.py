"""Reading what reviews have found: a seat's review, and a player's accuracy over time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from core.prepared import Prepared
from games.analysis import glance, report, story, wording
from games.analysis.subjects import Subject
from games.engine.game import Json
from games.engine.texts import N_
from games.models import Accuracy, Analysis, Review
from games.tables.policy import POLICIES

RECENT_GAMES = 300
FIRST_JUDGE = {"name": "expert", "title": N_("the expert"), "version": 0}


def review_of(
    subject: Subject,
    analysis: Analysis | None,
    seat: int,
    user: User | None,
    names: Sequence[str] = (),
) -> Json | None:
    """None until there is one to show. A file's record holds no `names`, so they are given."""
    if analysis and analysis.ready and analysis.judge:
        found = report.of_seat(analysis.marks, analysis.judge, seat, subject.record["seats"])
    elif not (found := _as_first_released(subject, seat)):
        return None
    table = subject.table
    is_own = bool(user and table and table.seats.filter(index=seat, user=user).exists())
    if table:
        found |= story.of_review(table, subject.record["log"], found)
    return wording.worded(found, names or subject.record["players"], is_own)


def story_of(subject: Subject, analysis: Analysis | None, seat: int) -> Json | None:
    """From the review or a glance. None until one of them is made."""
    if analysis and analysis.ready and glance.is_glance(analysis.key):
        assert analysis.judge and subject.table
        log = subject.record["log"]
        found = glance.of_seat(analysis.marks, analysis.judge, log, seat)
        found |= story.of_review(subject.table, log, found)
    elif not (found := review_of(subject, analysis, seat, None) or {}):
        return None
    return {name: found[name] for name in ("sentence", "moment", "chances", "seat")}


@Prepared
def _accuracies(user: Any) -> QuerySet[Accuracy, Any]:
    kinds = [kind for kind, policy in POLICIES.items() if policy.in_statistics]
    rows = Accuracy.objects.filter(
        seat__user=user, seat__table__kind__in=kinds, seat__table__one_device=False
    )
    latest = rows.order_by("-seat__table__ended_at").values_list("seat__table__game", "percent")
    return latest[:RECENT_GAMES]


def accuracies(user: User) -> dict[str, list[int]]:
    """By game, the most reviewed first: the accuracy in each reviewed game, the oldest first."""
    by_game = defaultdict(list)
    for game, percent in reversed(_accuracies(user.pk)):
        by_game[game].append(percent)
    return dict(sorted(by_game.items(), key=lambda pair: -len(pair[1])))


def _as_first_released(subject: Subject, seat: int) -> Json:
    """A review that the first release stored serves until today's, with its reasons, is made."""
    stored = Review.objects.filter(seat__table=subject.table, seat__index=seat).first()
    result = stored and stored.result
    # That release took a stand-in's moves for the player's own.
    if not result or any("by" in subject.record["log"][move["at"]] for move in result["moves"]):
        return {}
    moves = [
        {name: move[name] for name in ("at", "move", "best", "cost")}
        | {"grade": "best" if move["move"] == move["best"] else "ungraded"}
        | {"move_words": move["move_text"], "best_words": move["best_text"]}
        for move in result["moves"]
    ]
    split = {name: result[name] for name in ("start", "result", "luck", "skill", "rivals")}
    kept = {name: result[name] for name in ("accuracy", "chances")}
    return kept | {"seat": seat, "judge": FIRST_JUDGE, "moves": moves, "split": split}
