"""Reviewing a finished game. Each call judges a few more rounds and stores them."""

import time
from typing import Any

from django.db import transaction

from games.engine.game import Json
from games.jobs import pool, pool_jobs
from games.jobs.pool import Priority
from games.models import Review, Seat, Table
from games.tables import history

SECONDS_A_CALL = 0.8
Step = tuple[int, Any, Json]


def advance(table: Table, seat: Seat) -> Review:
    review = Review.objects.filter(seat=seat).first()
    if review and review.result:
        return review
    rounds, reviewer = _rounds(table), table.engine.reviewer
    assert reviewer is not None
    review, _new = Review.objects.get_or_create(seat=seat, defaults={"round_count": len(rounds)})
    judged, deadline = list(review.rounds), time.monotonic() + SECONDS_A_CALL
    while len(judged) < len(rounds) and time.monotonic() < deadline:
        arguments = (table.game, table.rules, rounds[len(judged)], seat.index)
        judged.append(pool.result(Priority.BACKGROUND, "", pool_jobs.judge_round, *arguments))
    with transaction.atomic():
        review = Review.objects.select_for_update().get(pk=review.pk)
        if not review.result and len(judged) >= len(review.rounds):
            review.rounds = judged
            if len(judged) == len(rounds):
                places = [other.place or 0 for other in table.seats.all()]
                review.result, review.rounds = reviewer.sum_up(judged, places, seat.index), []
            review.save()
    return review


def _rounds(table: Table) -> list[list[Step]]:
    rounds: dict[int, list[Step]] = {}
    game, before = table.engine, None
    for move, position in history.walk(table):
        if move and "table" not in move.entry:
            rounds.setdefault(game.round(position["game"]), []).append(
                (move.index, before, move.entry)
            )
        before = position["game"]
    return list(rounds.values())
